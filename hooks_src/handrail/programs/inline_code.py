"""What the plain calls in inline code do, where their arguments are literal."""

from __future__ import annotations

from ..base.effects import Run, first_of
from ..base.marks import (
    DOWNLOAD,
    ENVIRONMENT,
    EXTRACT,
    FILE,
    OUTPUT,
    SECRET,
    as_glob,
    fill,
    known,
    mark,
    marks,
    only_marks,
)
from ..syntax.calls import HASH_COMMENT, SLASH_COMMENT, TEXT, Call, calls_in, read_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell.walk import Shell

DELETES = {"rmtree", "unlink", "rmSync", "rm", "unlinkSync", "rmdirSync", "removeSync", "rimraf"}
DELETES |= {"rm_rf", "rm_r", "rm_f"}
READS = {"open", "read_text", "read_bytes", "readFileSync", "readFile", "dotenv_values", "read"}
WRITES = {"write_text", "write_bytes", "writeFileSync", "writeFile", "appendFileSync"}
STARTS = {"system", "popen", "check_call", "check_output", "Popen", "getoutput", "shell_exec"}
STARTS |= {"execSync", "spawn", "spawnSync", "execFile", "execFileSync"}
# Common names, which start a command only where they belong to one of STARTERS.
MAY_START, STARTERS = {"run", "call", "exec"}, ("subprocess", "sp", "child_process", "cp", "")
PRINTS = {"print", "pprint", "log", "error", "table", "puts"}
SHOWS_NO_VALUE = {*"bool Boolean len length keys sorted list slice if in is typeof ! ? = [".split()}


def follow(code: str, family: str, prints: bool, run: Run, shell: Shell) -> str:
    """Record the effects of the calls, and return what the code would print."""
    comment = SLASH_COMMENT if family == "node" else HASH_COMMENT
    tokens = read_tokens(code, comment, shell.value)
    shown = _environment(tokens) if prints else ""
    content = ""
    if "stdin" in tokens:
        content = "".join(mark(EXTRACT, path) for _, path in marks(run.stdin, FILE))
    for call in calls_in(tokens):
        shell.facts.seconds_left()
        if call.name in PRINTS or call.owner == "stdout":
            prints, shown = True, shown + _environment(call.arguments)
        elif (call.owner, call.name) == ("environ", "items") and "if" not in tokens:
            content += mark(ENVIRONMENT)
        elif call.name in ("exec", "eval") and {"urlopen", "requests"} & {*call.arguments}:
            shell.trace.emit("execute", run, how="script", text=mark(DOWNLOAD))
        elif call.name in STARTS or (call.name in MAY_START and _module(call) in STARTERS):
            content += _start(call, run, shell)
        elif call.name in ("execute", "executescript", "query") and ":memory:" not in code:
            statements = fill(_first(call), "x")
            shell.trace.emit("sql", run, _database(tokens, run, shell), text=statements)
        else:
            content += _use_file(call, family, run, shell)
    return shown + content if prints else ""


def _module(call: Call) -> str:
    return call.owner.lstrip(TEXT).removeprefix("node:")


def _first(call: Call) -> str:
    """The first argument, if it is a string and no more."""
    is_named = call.arguments[1:2] == ["="]
    tokens = call.arguments[2:] if is_named else call.arguments
    first, after, *_ = [*tokens, "", ""]
    return first[1:] if first[:1] == TEXT and after in (",", ")") else ""


def _start(call: Call, run: Run, shell: Shell) -> str:
    if "[" in call.arguments[:3] and "]" in call.arguments:
        items = (t for t in call.arguments[: call.arguments.index("]")] if t not in ("[", ","))
        return shell.call([t[1:] if t[:1] == TEXT else mark(OUTPUT) for t in items], run)
    looks_like_code = call.name == "exec" and "(" in _first(call)
    return "" if looks_like_code else shell.child(["sh"], "").run_text(_first(call), run)


def _database(tokens: list[str], run: Run, shell: Shell) -> str:
    opened = (_first(call) for call in calls_in(tokens) if call[:2] == ("connect", "sqlite3"))
    return next((shell.facts.absolute(path, run.cwd) for path in opened if path), "")


def _use_file(call: Call, family: str, run: Run, shell: Shell) -> str:
    on_path = call.owner[:1] == TEXT and family == "python"  # in Node that is a module's name
    path = call.owner[1:] if on_path else _first(call)
    strings = [token[1:] for token in call.arguments if token[:1] == TEXT]
    rest = strings if on_path else strings[1:]
    if not known(path[:1]) or not path:
        return ""
    if call.name in DELETES or call[:2] in (("remove", "os"), ("delete", "File")):
        shell.trace.delete(run, as_glob(path))
    elif call.name in WRITES or (
        call.name == "open" and first_of(rest).startswith(("w", "a", "x"))
    ):
        shell.trace.write(run, path, "edit", mark(OUTPUT) + "\n".join(rest))
    elif call.name in READS:
        return only_marks(shell.trace.read(run, path))
    return ""


def _environment(tokens: list[str]) -> str:
    """The marks for printing `os.environ` or `process.env`, or the value of a variable."""
    if not SHOWS_NO_VALUE.isdisjoint(tokens):
        return ""
    pairs = zip(tokens, [*tokens[1:], ")"])
    whole = any(token in ("environ", "env") and after == ")" for token, after in pairs)
    secrets = "".join(mark(*secret) for secret in marks("".join(tokens), SECRET))
    if whole and ("environ" in tokens or "process" in tokens):
        return mark(ENVIRONMENT) + secrets
    return secrets
