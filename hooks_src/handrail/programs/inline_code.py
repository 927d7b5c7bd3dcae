"""What the plain calls in inline code do, where their arguments are literal."""

from __future__ import annotations

from ..base.effects import EDIT, REPLACE, SCRIPT, Execute, Sql, first_of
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
from .context import Child
from .writes import delete, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .context import Context

DELETES = {"rmtree", "unlink", "rmSync", "rm", "unlinkSync", "rmdirSync", "removeSync", "rimraf"}
DELETES |= {"rm_rf", "rm_r", "rm_f"}
READS = {"open", "read_text", "read_bytes", "readFileSync", "readFile", "dotenv_values", "read"}
WRITES = {"write_text", "write_bytes", "writeFileSync", "writeFile", "appendFileSync"}
STARTS = {"system", "popen", "check_call", "check_output", "Popen", "getoutput", "shell_exec"}
STARTS |= {"execSync", "spawn", "spawnSync", "execFile", "execFileSync"}
# Common names, which start a command only where they belong to one of STARTERS.
MAY_START, STARTERS = {"run", "call", "exec"}, ("subprocess", "sp", "child_process", "cp", "")
CAPTURES = {"check_output", "capture_output", "stdout"}
PRINTS = {"print", "pprint", "log", "error", "table", "puts"}
SHOWS_NO_VALUE = {*"bool Boolean len length keys sorted list slice if in is typeof ! ? = [".split()}


def follow(code: str, family: str, prints: bool, context: Context) -> str:
    """Record the effects of the calls, and return what the code would print."""
    run, emptied = context.run, set[str]()
    comment = SLASH_COMMENT if family == "node" else HASH_COMMENT
    tokens = read_tokens(code, comment, context.variable)
    shown = _environment(tokens) if prints else ""
    content = ""
    if "stdin" in tokens:
        content = "".join(mark(EXTRACT, path) for _, path in marks(run.stdin, FILE))
    for call in calls_in(tokens):
        context.facts.seconds_left()
        if call.name in PRINTS or call.owner == "stdout":
            prints, shown = True, shown + _environment(call.arguments)
        elif (call.owner, call.name) == ("environ", "items") and "if" not in tokens:
            content += mark(ENVIRONMENT)
        elif call.name in ("exec", "eval") and {"urlopen", "requests"} & {*call.arguments}:
            context.emit(Execute(run, SCRIPT, mark(DOWNLOAD)))
        elif call.name in STARTS or (call.name in MAY_START and _module(call) in STARTERS):
            content += _start(call, context)
        elif call.name in ("execute", "executescript", "query") and ":memory:" not in code:
            statements = fill(_first(call), "x")
            context.emit(Sql(run, statements, _database(tokens, context)))
        else:
            content += _use_file(call, family, emptied, context)
    return shown + content if prints else ""


def _module(call: Call) -> str:
    return call.owner.lstrip(TEXT).removeprefix("node:")


def _first(call: Call) -> str:
    """The first argument, if it is a string and no more."""
    is_named = call.arguments[1:2] == ["="]
    tokens = call.arguments[2:] if is_named else call.arguments
    first, after, *_ = [*tokens, "", ""]
    return first[1:] if first[:1] == TEXT and after in (",", ")") else ""


def _start(call: Call, context: Context) -> str:
    if "[" in call.arguments[:3] and "]" in call.arguments:
        child = Child(is_captured=not CAPTURES.isdisjoint([call.name, *call.arguments]))
        items = (t for t in call.arguments[: call.arguments.index("]")] if t not in ("[", ","))
        return context.start([t[1:] if t[:1] == TEXT else mark(OUTPUT) for t in items], child)
    looks_like_code = call.name == "exec" and "(" in _first(call)
    return "" if looks_like_code else context.start(_first(call), Child(stdin=""))


def _database(tokens: list[str], context: Context) -> str:
    opened = (_first(call) for call in calls_in(tokens) if call[:2] == ("connect", "sqlite3"))
    return next((context.absolute(path) for path in opened if path), "")


def _use_file(call: Call, family: str, emptied: set[str], context: Context) -> str:
    """`emptied` are the files that have been opened for writing, and not yet written."""
    if call.name in ("write", "writelines", "dump"):
        emptied &= {token[1:] for token in call.arguments}
    on_path = call.owner[:1] == TEXT and family == "python"  # in Node that is a module's name
    path = call.owner[1:] if on_path else _first(call)
    strings = [token[1:] for token in call.arguments if token[:1] == TEXT]
    rest = strings if on_path else strings[1:]
    if not known(path[:1]) or not path:
        return ""
    if call.name in DELETES or call[:2] in (("remove", "os"), ("delete", "File")):
        delete(context, as_glob(path))
    elif call.name in WRITES or (call.name == "open" and first_of(rest)[:1] in ("w", "a", "x")):
        write(context, path, EDIT, mark(OUTPUT) + "\n".join(rest))
        emptied.update([path] if call.name == "open" and rest[0].startswith("w") else [])
    elif call.name in READS:
        if path in emptied:
            write(context, path, REPLACE, "")
        return only_marks(context.read(path))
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
