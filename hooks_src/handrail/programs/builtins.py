"""The shell's own commands, and the small programs whose output is a path."""

from __future__ import annotations

import posixpath
from itertools import zip_longest
from posixpath import basename

from ..base.effects import Run, first_of
from ..base.marks import ENVIRONMENT, OUTPUT, VARIABLE, fill, known, mark, marks, only_marks
from ..match.options import read_options
from .table import module_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell.walk import Shell
    from ..syntax.tree import Assign

MAKE_NOTHING = ("builtins", "conditions", "text")
RECENT = 50  # effects
MOST_ROUNDS = 1000  # of printf's template
ESCAPES = {"\\n": "\n", "\\t": "\t", "\\0": "\n"}


def cd(run: Run, shell: Shell) -> str:
    words = shell.words([arg for arg in run.args if arg == "-" or not arg.startswith("-")])
    stack = shell.variables.get("DIRSTACK", [])
    if run.name == "pushd":
        shell.variables["DIRSTACK"] = [shell.cwd, *stack]
    elif run.name == "popd":
        words, shell.variables["DIRSTACK"] = stack[:1] or [shell.cwd], stack[1:]
    elif words == ["-"]:
        words = shell.variables.get("OLDPWD", [mark(OUTPUT)])
    word = words[0] if words else shell.value("HOME")
    target, trace = shell.facts.absolute(word, shell.cwd, not run.remote), shell.trace
    there = trace.is_folder(target) and target not in trace.cloned
    if there or run.remote or "e" in shell.options or not known(target):
        shell.stranded = None
    elif not shell.stranded:
        # A folder that an earlier command names is likely to be made by it, as by an unzip.
        earlier = (effect.by for effect in trace.effects[-RECENT:] if effect.kind == "run")
        makers = (by for by in earlier if module_of(by.name)[0] not in MAKE_NOTHING)
        named = any(basename(target) in arg for by in makers for arg in by.args)
        shell.stranded = shell.cwd, named
    shell.variables["OLDPWD"], shell.cwd = [shell.cwd], target
    return ""


def declare(run: Run, assigns: list[Assign], shell: Shell) -> bool:
    """`export`, `local` and their kin. False where it lists variables and sets none."""
    options = read_options(run.args)
    names = [assign.name for assign in assigns] + [w.partition("=")[0] for w in options.operands]
    if run.name == "local":
        for name in names:
            shell.shadowed.setdefault(name, shell.variables.get(name))
    for assign in assigns:
        shell.assign(assign)
    for name, equals, value in (word.partition("=") for word in options.operands):
        if equals:
            shell.variables[name] = [value]
    if run.name == "export" or options.has("-x"):
        shell.exported.update(names)
    # `export $(grep KEY .env)` sets variables, even though it has no names that we can see.
    return options.has("-f -F") or (bool(names) and not options.has("-p"))


def environment(run: Run, shell: Shell) -> str:
    names = read_options(run.args).operands
    if not names:
        return mark(ENVIRONMENT)
    return "".join(value + "\n" for name in names for value in shell.variable(name))


def set_options(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-o=")
    long_names = {"errexit": "e", "nounset": "u"}
    shell.options += "".join(flag[1:] for flag in ("-e", "-u") if options.has(flag))
    shell.options += "".join(long_names.get(name, "") for name in options.values("-o"))
    if "+e" in run.args:
        shell.options = shell.options.replace("e", "")
    elif "--" in run.args:
        shell.args = [shell.args[0], *shell.words(options.operands)]
    return "" if run.args else mark(ENVIRONMENT)


def unset(run: Run, shell: Shell) -> str:
    shell.variables.update({name: [mark(VARIABLE, name)] for name in run.args})
    return ""


def shift(run: Run, shell: Shell) -> str:
    count = first_of(run.args)
    if not known(count):  # as in `shift $((OPTIND - 1))`
        count = "".join(shell.variables.get("options read", ["1"]))
    dropped = int(count[:9]) if count.isdecimal() else 1
    shell.args = [shell.args[0], *shell.args[1 + dropped :]]
    return ""


def getopts(run: Run, shell: Shell) -> str:
    """Its progress is kept in variables with a space in their names, which no script can use."""
    letters, name, *_ = [*run.args, "", ""]
    spec = " ".join(f"-{letter}=" for letter, after in zip(letters, letters[1:]) if after == ":")
    options = read_options(shell.args[1:], spec, stop=True)
    given = shell.variables.setdefault("options given", [])
    shell.variables["options read"] = [str(len(shell.args) - 1 - len(options.operands))]
    shell.succeeded = len(given) < len(options.flags)
    if shell.succeeded:
        flag, value = options.flags[len(given)]
        shell.variables[name] = [flag[1:]]
        shell.variables["OPTARG"] = [value]
        shell.variables["options given"] = [*given, flag]
    return ""


def leave(run: Run, shell: Shell) -> str:
    shell.stopped = run.name
    return ""


def read(run: Run, shell: Shell) -> str:
    """`read` and `mapfile`: the variable stands for any line of the input."""
    spec = "-d= -n= -N= -p= -u="
    if run.name == "read":
        spec += " -t="
    names, lines = read_options(run.args, spec).operands or ["REPLY"], run.stdin.splitlines()
    if len(names) > 1 or not lines:
        lines = [only_marks(run.stdin) + mark(OUTPUT)]
    value = lines[0] if len(lines) == 1 else shell.trace.listing(lambda: lines, lines)
    shell.variables.update({name: [value] for name in names})
    return ""


def echo(run: Run, shell: Shell) -> str:
    flags, words = "", run.args
    if first_of(words) in ("-n", "-e", "-ne", "-en"):
        flags, *words = words
    text = " ".join(shell.words(words) if shell.captured else words)
    if "e" in flags:
        text = _unescaped(text)
    return text if "n" in flags else text + "\n"


def printf(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-v=", stop=True)
    template, *values = shell.words(options.operands) or [""]
    first, *slots = _unescaped(template).replace("%%", "\0").split("%")
    tails = [slot.lstrip("-+#.0123456789")[1:] for slot in slots]
    rounds = range(0, len(values) or 1, len(slots)) if slots else range(1)
    rounds = rounds[:MOST_ROUNDS]
    shell.trace.check_size(len(template) * len(rounds))
    pieces = []
    for at in rounds:  # the template is used again until the values run out
        filled = zip_longest(values[at : at + len(tails)], tails, fillvalue="")
        pieces += [first, *(value + tail for value, tail in filled)]
    text = "".join(pieces).replace("\0", "%")
    if options.has("-v"):
        shell.variables[options.value("-v")] = [text]
        return ""
    return text


def _unescaped(text: str) -> str:
    for escape, character in ESCAPES.items():
        text = text.replace(escape, character)
    return text


def path_text(run: Run, shell: Shell) -> str:
    """`pwd`, `dirname`, `basename`, `realpath` and `readlink`."""
    if run.name == "pwd":
        return run.cwd + "\n"
    word, *rest = read_options(run.args).operands or [mark(OUTPUT)]
    if not known(word) or (run.name == "readlink" and len(run.args) < 2):
        return mark(OUTPUT)
    if run.name == "dirname":
        return (posixpath.dirname(word.rstrip("/")) or ".") + "\n"
    if run.name == "basename":
        return basename(word.rstrip("/")).removesuffix(first_of(rest)) + "\n"
    return shell.trace.path_of(run, word) + "\n"


def mktemp(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-p= --suffix=")
    template = options.operand(0)
    folder = options.value("-p --tmpdir")
    if not folder and (not template or options.has("-t --tmpdir")):
        folder = "/tmp"
    name = f"{template or 'tmp'}.{len(shell.trace.effects)}"
    word = posixpath.join(folder, name)
    path = shell.facts.absolute(fill(word, "/tmp") if marks(word) else word, run.cwd)
    shell.trace.make_folder(run, path)
    return path + "\n"


def mkdir(run: Run, shell: Shell) -> str:
    for word in read_options(run.args, "-m= --mode=").operands:
        shell.trace.make_folder(run, word)
    return ""


def trap(run: Run, shell: Shell) -> str:
    """The handler is judged where it is set. A variable that is set later counts as unknown."""
    operands = read_options(run.args).operands
    if len(operands) > 1:
        handler = shell.subshell()
        handler.options += "u"
        handler.run_text(operands[0], run)
    return ""


def nothing(run: Run, shell: Shell) -> str:
    """A flag kept in a variable decides a branch. A typed `false && ...` is still judged."""
    if run.name in ("true", "false") and (run.script or "$" in run.source):
        shell.succeeded = run.name == "true"
    return ""
