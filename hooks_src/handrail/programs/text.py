"""Programs that read and filter text. What matters is whose text comes out at the other end."""

from __future__ import annotations

from posixpath import basename

from ..base.marks import (
    ENVIRONMENT,
    EXTRACT,
    FILE,
    LISTING,
    OUTPUT,
    SECRET,
    Glob,
    known,
    mark,
    marks,
    only_marks,
)
from ..match.options import read_options
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

GREP = "-e= -f= -m= -A= -B= -C= -d= --regexp= --file= --include= --exclude= --exclude-dir= "
GREP += "--max-count= --context= --after-context= --before-context="
RIPGREP = GREP + " -g= -t= -T= -r= -j= -M= --glob= --iglob= --type= --type-not= --replace= --sort="
HIDES_LINES = "-q -l -L -c --quiet --silent --count --files-with-matches --files-without-match"
HIDES_LINES += " --files"
LINES = {"head": "-n= -c=", "tail": "-n= -c=", "sort": "-k= -t= -o= -S= -T=", "uniq": "-f= -s="}
FEW_CHARACTERS = 12  # of a secret, this many tell only what kind it is


def _input(files: list[str], run: Run, shell: Shell) -> str:
    return shell.trace.read_all(run, files or ["-"])


def _changed(text: str, run: Run) -> str:
    """After a filter that rewrites lines, a listing no longer names the paths that it did."""
    kept = only_marks(text)
    for listing in marks(kept, LISTING):
        kept = kept.replace(mark(*listing), "")
    return kept + mark(OUTPUT, run.name)


def _some_lines(text: str, run: Run) -> str:
    """After a filter that only picks lines, all of them is the safe guess."""
    whole = known(text) or len(marks(text)) == len(marks(text, LISTING))
    return text if whole else only_marks(text)


def _is_few(count: str) -> bool:
    return count.isdecimal() and len(count) < 3 and int(count) <= FEW_CHARACTERS


def cat(run: Run, shell: Shell) -> str:
    return _input(read_options(run.args).operands, run, shell)


def lines(run: Run, shell: Shell) -> str:
    options = read_options(run.args, LINES[run.name])
    text, size = _input(options.operands, run, shell), options.value("-c")
    if _is_few(size):
        return mark(OUTPUT)
    if options.has("-o"):
        shell.trace.write(run, options.value("-o"), "edit", _changed(text, run))
        return ""
    return _some_lines(text, run)


def transform(run: Run, shell: Shell) -> str:
    options = read_options(run.args)
    text = _input([] if run.name == "tr" else options.operands, run, shell)
    if run.name == "tr" and marks(text, LISTING):  # it only changes the separator
        return text
    return "" if options.has("-q --brief") else _changed(text, run)


def openssl(run: Run, shell: Shell) -> str:
    """Only the verbs that print their input again, a private key included."""
    given = dict(zip(run.args, run.args[1:]))
    copies = run.args[:1] in (["base64"], ["enc"], ["rsa"], ["pkey"], ["ec"], ["pkcs8"])
    silent = "-noout" in run.args and "-text" not in run.args
    if not copies or silent or {"-out", "-pubout", "-pubin"}.intersection(run.args):
        return printed(run)
    return _changed(shell.trace.read(run, given.get("-in", "-")), run)


def count(run: Run, shell: Shell) -> str:
    for file in read_options(run.args, "-a=").operands:
        if not isinstance(file, Glob):  # not worth a walk of the disk
            shell.trace.read(run, file)
    return mark(OUTPUT)


def grep(run: Run, shell: Shell) -> str:
    is_grep = run.name.endswith("grep")
    options = read_options(run.args, GREP if is_grep else RIPGREP)
    patterns, files = options.values("-e --regexp"), options.operands
    if not options.has("-e --regexp -f --file --files"):
        patterns, files = files[:1], files[1:]
    recursive = options.has("-r -R --recursive") if is_grep else not run.stdin
    if recursive and not files:
        files = ["."]
    text = _input(files, run, shell)
    if options.has(HIDES_LINES):
        return printed(run)
    if recursive or marks(text, ENVIRONMENT, LISTING) or _has_env_file(text):
        from .searches import narrowed

        text = narrowed(text, files if recursive else [], patterns, options, run, shell)
        if marks(text, LISTING):
            return text
    return _some_lines(text, run) + ("" if known(text) else printed(run))


def _has_env_file(text: str) -> bool:
    return any("env" in basename(path) for _, path in marks(text, FILE, EXTRACT))


def cut(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-d= -f= -c= -b= --delimiter= --fields=")
    text = _input(options.operands, run, shell)
    names_only = (options.value("-d --delimiter"), options.value("-f --fields")) == ("=", "1")
    last = options.value("-c -b").removeprefix("1").removeprefix("-")
    if names_only or (_is_few(last) and marks(text, SECRET)):
        return mark(OUTPUT)
    return _changed(text, run)


def sed(run: Run, shell: Shell) -> str:
    # `-i ''` is how macOS spells it, and `-i.bak` keeps a copy.
    args = ["-i" if arg.startswith("-i") else arg for arg in run.args if arg]
    options = read_options(args, "-e= -f= --expression= --file= --in-place")
    scripts, files = options.values("-e --expression"), options.operands
    if not options.has("-e --expression -f --file"):
        scripts, files = files[:1], files[1:]
    if options.has("-i --in-place"):
        for suffix in (arg[2:] for arg in run.args if arg.startswith("-i.")):
            for path in (shell.facts.absolute(file, run.cwd) for file in files):
                shell.trace.written[path + suffix] = mark(FILE, path)
        return edit_in_place(files, scripts, run, shell)
    text = _input(files, run, shell)
    if any("=" in script for script in scripts):
        from .searches import hides_values

        if hides_values(scripts):
            return mark(OUTPUT)
    return _changed(text, run)


def edit_in_place(files: list[str], scripts: list[str], run: Run, shell: Shell) -> str:
    for listing in [file for file in files if marks(file, LISTING)]:
        from .searches import guards_edited

        files = files + guards_edited(listing, scripts, run, shell)
    for file in files:
        shell.trace.write(run, file, "edit", mark(OUTPUT) + "\n".join(scripts))
    return ""


def awk(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-F= -v= -f= -i=")
    program, *files = ["", *options.operands] if options.has("-f") else options.operands or [""]
    if options.value("-i") == "inplace":
        return edit_in_place(files, [program], run, shell)
    text = _input(files, run, shell)
    values = program.partition("print")[2].replace("length($2)", "")
    names_only = options.value("-F") == "=" and values.count("$") == values.count("$1") > 0
    return mark(OUTPUT) if names_only else _changed(text, run)


def jq(run: Run, shell: Shell) -> str:
    args = list(run.args)
    for option in ("--arg", "--argjson", "--slurpfile", "--rawfile"):  # each takes two words
        while option in args:
            del args[args.index(option) : args.index(option) + 3]
    options = read_options(args, "--indent= -o=")
    query, *files = [word for word in options.operands if word not in ("e", "eval")] or ["."]
    if run.name == "yq" and options.has("-i --inplace"):
        return edit_in_place(files, [query], run, shell)
    text = _input(files, run, shell)
    last_step = query.rpartition("|")[2].strip().rstrip("[]")
    names_only = last_step in ("keys", "length", "type") or last_step.lower().endswith("name")
    return printed(run) if names_only else _changed(text, run)


def tee(run: Run, shell: Shell) -> str:
    options = read_options(run.args)
    how = "author" if run.stdin.strip() and known(run.stdin.strip()[:1]) else "replace"
    for file in options.operands:
        shell.trace.write(run, file, "append" if options.has("-a --append") else how, run.stdin)
    return run.stdin if run.name == "tee" else ""


def ls(run: Run, shell: Shell) -> str:
    options = read_options(run.args)
    if not shell.captured or run.remote or options.has("-l -R"):
        return mark(OUTPUT)

    def names() -> list[str]:
        found = []
        for word in shell.words(options.operands) or ["."]:
            path = shell.facts.absolute(word, run.cwd)
            listed = shell.facts.is_folder(path) and not options.has("-d")
            found += shell.facts.names_in(path) if listed else [word]
        return [name for name in found if name[0] != "." or "/" in name or options.has("-a -A")]

    return shell.trace.listing(names, options.operands or [mark(OUTPUT)]) + "\n"
