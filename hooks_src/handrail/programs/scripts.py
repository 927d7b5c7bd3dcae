"""Shells, `source` and `eval`: text that becomes commands."""

from __future__ import annotations

from ..base.effects import first_of
from ..base.limits import LimitError
from ..base.marks import DOWNLOAD, LISTING, OUTPUT, SECRET, VARIABLE, fill, known, mark, marks
from ..facts.disk import OUTSIDE
from ..match.commands import program_name
from .table import DESCRIBERS, printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

SHELLS = DESCRIBERS["scripts"]["sh"].split()
INSTALLED = ("/node_modules/", "venv/bin/", "/vendor/bin/")


def run_code(text: str, run: Run, shell: Shell, how: str = "script", dialect: str = "bash") -> str:
    """Run text as commands. Where a whole command in it is unknown, that is itself the effect."""
    if marks(text, LISTING) and not fill(text, "").strip():
        choices = shell.trace.values(text, run.cwd, exact=False)
        return "".join(run_code(choice, run, shell, how, dialect) for choice in choices)
    text = shell.trace.contents(text)
    if run.name == "eval" and marks(text.lstrip().partition(" ")[0], VARIABLE) and "=" not in text:
        shell.trace.emit("execute", run, how=how, text=text)
    if not known(text) and not fill(text, "").strip():
        shell.trace.emit("execute", run, how=how, text=text)
        return mark(OUTPUT)
    return shell.run_text(text, run, dialect)


def run_script(path: str, text: str, run: Run, shell: Shell, dialect: str = "bash") -> str:
    """Run the text of a file, so that each finding can name the file."""
    outer = shell.script
    # What this call has just written is not yet the file on disk, and is judged as typed.
    shell.script = outer if path in shell.trace.written else path
    depth = shell.depth
    try:
        return run_code(text, run, shell, dialect=dialect)
    except LimitError as error:
        if depth > 1 or not shell.facts.is_settled(shell.script):
            raise
        shell.facts.seconds_left()
        shell.trace.emit("unreadable", shell.new_run("", [], run.source), text=str(error))
        return mark(OUTPUT)
    finally:
        shell.script, shell.depth = outer, depth


def _run_named(word: str, run: Run, shell: Shell, dialect: str = "bash") -> str:
    paths = shell.trace.paths(run, word, exact=False)
    if not paths or not known(paths[0]):
        return printed(run)
    text = shell.trace.read(run, word)
    return run_script(shell.trace.locate(run, paths[0]), text, run, shell, dialect)


def run_file(word: str, run: Run, shell: Shell) -> str | None:
    """A program named by its path. None unless it is a shell script or a download."""
    facts = shell.facts
    path = facts.resolve(facts.absolute(word, run.cwd))
    text = shell.trace.written.get(path)
    if text is None:
        in_home = path.startswith(facts.config.home + "/")
        if any(part in path for part in INSTALLED) or (facts.zone(path) == OUTSIDE and not in_home):
            return None
        text = facts.head_of(path, 200)
    start = shell.trace.contents(text) if path.endswith(".sh") else text
    words = start[2:].partition("\n")[0].split() if start.startswith("#!") else []
    is_script = any(program_name(w) in SHELLS for w in words) if words else path.endswith(".sh")
    if path.endswith(".ps1") and text:
        return _run_named(word, run, shell.child([word], run.stdin), "powershell")
    if not is_script and not marks(text, DOWNLOAD):
        return None
    return _run_named(word, run, shell.child([word, *shell.words(run.args)], run.stdin))


def sh(run: Run, shell: Shell) -> str:
    flags, words = "", list(run.args)
    while words and words[0][:1] in ("-", "+"):
        flag = words.pop(0)
        if flag in ("--version", "--help"):
            return printed(run)
        flags += "" if flag.startswith("--") else flag[1:]
        if flag[-1] in "oO" and flag[:2] != "--":
            del words[:1]
    if "n" in flags:
        return ""
    words = shell.words(words)

    def child(args: list[str], stdin: str) -> Shell:
        started = shell.child(args, stdin)
        started.options = "".join(flag for flag in "eu" if flag in flags)
        return started

    if "c" in flags:
        return run_code(first_of(words), run, child(words[1:] or ["sh"], run.stdin), "eval")
    if "s" in flags or not words:
        return run_code(run.stdin, run, child(["sh", *words], ""), "eval")
    return _run_named(words[0], run, child(words, run.stdin))


def source(run: Run, shell: Shell) -> str:
    if not run.args:
        return ""
    path = shell.facts.absolute(run.args[0], run.cwd)
    if shell.trace.is_secret(path):
        return _load_secrets(path, run, shell)
    if any(part in path for part in INSTALLED):
        return ""
    outer = shell.args
    shell.args = [outer[0], *run.args[1:]] if run.args[1:] else outer
    output = _run_named(run.args[0], run, shell)
    shell.args, shell.stopped, shell.succeeded = outer, "", None
    return output


def _load_secrets(path: str, run: Run, shell: Shell) -> str:
    """Sourcing an env file uses it without showing it. Its values never enter the engine."""
    from ..sensitive.text import is_secret_name

    shell.trace.read(run, run.args[0])
    for line in shell.facts.head_of(path, 100_000).splitlines():
        name = line.removeprefix("export ").partition("=")[0].strip()
        if name.isidentifier():
            shell.variables[name] = [mark(SECRET, name) if is_secret_name(name) else mark(OUTPUT)]
    return ""


def evaluate(run: Run, shell: Shell) -> str:
    return run_code(" ".join(run.args), run, shell, "eval")


def windows_shell(run: Run, shell: Shell) -> str:
    child = shell.child([run.name], run.stdin)
    dialect = "cmd" if run.name == "cmd" else "powershell"
    for at, arg in enumerate(run.args):
        flag = arg.lower().lstrip("/-") if arg.startswith(("/", "-")) else ""
        rest = run.args[at + 1 :]
        if flag and rest and (flag == "k" or "command".startswith(flag)):
            code = run.stdin if rest == ["-"] else " ".join(rest)
            return run_code(code, run, child, "eval", dialect)
        if flag and rest and (flag == "ec" or "encodedcommand".startswith(flag)):
            return run_code(mark(OUTPUT, "base64"), run, child, "eval")
        if arg.lower().endswith(".ps1"):
            return _run_named(arg.replace("\\", "/"), run, child, dialect)
    words = [arg for arg in run.args if arg[:1] not in "/-"]
    return run_code(" ".join(words) or run.stdin, run, child, "eval", dialect)
