"""Programs that delete, move, overwrite or open up files."""

from __future__ import annotations

import posixpath

from ..base.marks import FILE, OUTPUT, as_glob, known, mark, marks
from ..match.options import assignments, read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

COPY = "-t= -S= -m= -o= -g= --target-directory= --suffix= --mode= --owner= --group= --no-clobber"
MOST_COPIED = 2000  # effects; past this, a folder's new files are left out
TRASH = "/.Trash"  # where a move to the trash goes: it can be brought back


def rm(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "--recursive --help abbreviates")
    if options.has("--help --version --dry-run"):
        return ""
    for word in options.operands:
        if run.name.startswith("trash"):
            shell.trace.delete(run, word, "move", shell.facts.config.home + TRASH)
        elif run.name in ("rimraf", "del-cli"):  # these match wildcards themselves
            shell.trace.delete(run, as_glob(word), "tree")
        elif run.name == "rmdir":
            shell.trace.delete(run, word, "empty")
        else:
            shell.trace.delete(run, word, "tree" if options.has("-r -R --recursive") else "file")
    return ""


def shred(run: Run, shell: Shell) -> str:
    for word in read_options(run.args, "-n= -s= --iterations= --size=").operands:
        if word.startswith("/dev/"):
            shell.trace.write(run, word, "replace", "")
        else:
            shell.trace.delete(run, word)
    return ""


def copy(run: Run, shell: Shell) -> str:
    options = read_options(run.args, COPY)
    sources, target = options.operands, options.value("-t --target-directory")
    if not target and len(sources) > 1:
        *sources, target = sources
    if not target or (run.name == "install" and options.has("-d")):
        return ""
    into = options.has("-t --target-directory") or len(sources) > 1 or target.endswith("/")
    keeps = options.has("-n --no-clobber -b --backup")
    for source, destination in pairs(sources, target, into, run, shell, options.has("-T")):
        if not (keeps and shell.trace.will_exist(destination)):
            copy_path(source, destination, run, shell)
        if run.name == "mv" and destination.startswith("/dev/null"):
            shell.trace.delete(run, source, "tree")
        elif run.name == "mv":
            shell.trace.delete(run, source, "move", destination)
    return ""


def pairs(
    sources: list[str], target: str, into: bool, run: Run, shell: Shell, onto: bool = False
) -> list[tuple[str, str]]:
    """Each source path with the path that it lands on."""
    found = []
    for folder in shell.trace.paths(run, target):
        for word in sources:
            merges = onto or word == "." or word.endswith("/.")
            named = (into or shell.trace.is_folder(folder)) and not merges
            for path in shell.trace.paths(run, word):
                found.append((path, f"{folder}/{posixpath.basename(path)}" if named else folder))
    return found


def copy_path(source: str, destination: str, run: Run, shell: Shell) -> None:
    """A folder copied onto a folder is merged into it."""
    trace, facts = shell.trace, shell.facts
    if not run.remote and facts.is_folder(source) and facts.is_folder(destination):
        present = set(facts.names_in(destination))
        for name in facts.names_in(source):
            is_followed = name in present or len(trace.effects) < MOST_COPIED
            if is_followed and not facts.is_disposable_name(name):
                copy_path(f"{source}/{name}", f"{destination}/{name}", run, shell)
        return
    trace.write(run, destination, "replace", trace.read(run, source))
    if run.remote or not known(source + destination) or destination.startswith("/dev/"):
        return
    if trace.is_folder(source):
        trace.made.add(destination)
    trace.note_copy(facts.resolve(source), facts.resolve(destination))
    if run.name != "mv":
        trace.saved += ((facts.resolve(source), False),)


def ln(run: Run, shell: Shell) -> str:
    options = read_options(run.args, COPY)
    *sources, target = options.operands or ["."]
    for source, link in pairs(sources, target, False, run, shell, options.has("-n -T -h")):
        if shell.facts.is_link(link):
            itself = shell.trace.locate(run, link, follow=False)
            shell.trace.emit("write", run, itself, "edit", mark(OUTPUT))
        elif options.has("-f --force") or not shell.trace.will_exist(link):
            shell.trace.write(run, link, "replace", mark(FILE, source))
    return ""


def dd(run: Run, shell: Shell) -> str:
    given = assignments(run.args)
    text = shell.trace.read(run, given.get("if", "-"))
    if "of" not in given:
        return text
    shell.trace.write(run, given["of"], "replace", text)
    return ""


def truncate(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-s= -r= --size= --reference=")
    how = "append" if options.value("-s --size").startswith("+") else "replace"
    for word in options.operands:
        shell.trace.write(run, word, how, "")
    return ""


def touch(run: Run, shell: Shell) -> str:
    for word in read_options(run.args, "-d= -r= -t=").operands:
        for path in shell.trace.paths(run, word, exact=False):
            if not shell.trace.will_exist(path):
                shell.trace.write(run, path, "replace", "")
    return ""


def ssh_keygen(run: Run, shell: Shell) -> str:
    """Making a new key passes. Making one over an old key loses that for good."""
    options = read_options(run.args, "-f= -t= -b= -N= -C= -P= -a= -m= -R= -F= -Y= -E=")
    makes_key = options.has("-f") and not options.has("-l -y -p -c -e -i -R -F -H -Y -L -s")
    for path in shell.trace.paths(run, options.value("-f")) if makes_key else []:
        if shell.trace.will_exist(path):
            shell.trace.write(run, path, "replace", mark(OUTPUT))
    return ""


def chmod(run: Run, shell: Shell) -> str:
    # A mode such as `-x` looks like an option.
    modes = [arg for arg in run.args if arg[:1] == "-" and arg[1:] and not arg[1:].strip("rwxX")]
    options = read_options([arg for arg in run.args if arg not in modes])
    mode, *words = [*modes[:1], *options.operands] or [""]
    how = "tree" if options.has("-R --recursive") else ""
    for typed in (path for word in words for path in shell.trace.paths(run, word, exact=False)):
        shell.trace.emit("permissions", run, shell.trace.locate(run, typed), how, mode, typed)
    return ""


def patch(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-i= -p= -d= --input=")
    if not options.has("--dry-run"):
        apply_patch(shell.trace.read(run, options.value("-i --input") or "-"), run, shell)
    return ""


def apply_patch(text: str, run: Run, shell: Shell) -> None:
    if marks(text, OUTPUT):
        return
    for line in shell.trace.contents(text).splitlines():
        if line.startswith("+++ "):
            name = line[4:].partition("\t")[0].removeprefix("b/")
            shell.trace.write(run, name, "edit", mark(OUTPUT))
