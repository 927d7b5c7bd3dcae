"""The plain calls in inline Python and JavaScript. This reads calls; it does not interpret."""

from __future__ import annotations

import re

from ..model import Run
from ..secret_text import is_secret_name
from ..unknown import ENVIRONMENT, OUTPUT, SECRET, mark, only_marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..resolve.shell import Shell

DELETES = {"rmtree", "unlink", "rmSync", "rm", "unlinkSync", "rmdirSync", "removeSync", "rimraf"}
READS = {"open", "read_text", "read_bytes", "readFileSync", "readFile", "dotenv_values"}
WRITES = {"write_text", "write_bytes", "writeFileSync", "writeFile", "appendFileSync"}
STARTS = {"system", "popen", "run", "call", "check_call", "check_output", "Popen", "getoutput"}
STARTS |= {"exec", "execSync", "spawn", "spawnSync", "execFile", "execFileSync"}
STARTERS = ("subprocess", "os", "child_process", "cp", "")
PRINTS = ("print", "pprint", "log", "write", "error", "table")
# Every string matches even without its end, so that nothing is ever scanned twice.
TOKEN = (
    r"""\s+|COMMENT|(?P<text>[rbfRBF]{0,2}(?:'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z)"""
    r"""|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)|`(?:\\.|[^`\\])*`?)|(?P<other>[\w$]+|\S)"""
)
COMMENTS = {"python": r"#.*", "node": r"//.*|/\*[\s\S]*?(?:\*/|\Z)"}
TEXT = "\0"  # starts a token that is a string's value
LONGEST_CALL = 80


def follow(code: str, family: str, prints: bool, run: Run, shell: Shell) -> str:
    """Record the effects of the calls, and return what the code would print."""
    home = TEXT + shell.variable("HOME")[0]
    tokens = _fold(_tokens(code, family), home)
    shown = _environment(tokens) if prints else ""
    content = ""
    for at, name in enumerate(tokens[:-1]):
        if tokens[at + 1] != "(" or tokens[at - 1] in ("def", "function"):
            continue
        shell.facts.seconds_left()
        owner = tokens[at - 2] if at > 1 and tokens[at - 1] == "." else ""
        arguments = _arguments(tokens, at + 2)
        first = arguments[0] if len(arguments) > 1 and arguments[1] in (",", ")") else ""
        on_path = owner[:1] == TEXT and family == "python"  # in Node, a module's name
        path = owner[1:] if on_path else first[1:] if first[:1] == TEXT else ""
        texts = [token[1:] for token in arguments if token[:1] == TEXT]
        if name in PRINTS:
            prints, shown = True, shown + _environment(arguments)
        elif name in STARTS and owner.lstrip(TEXT).removeprefix("node:") in STARTERS:
            if path and (len(texts) < 2 or " " in path):
                content += shell.child(["sh"], "").run_text(path, run)
            elif texts and "[" in arguments[:3] and "]" in arguments:
                content += shell.call(_command(arguments[: arguments.index("]")]), run)
        elif path and (name in DELETES or (name == "remove" and owner in ("os", "Deno"))):
            shell.trace.delete(run, path)
        elif path and (name in WRITES or (name == "open" and _writes(texts[not on_path :]))):
            shell.trace.write(run, path, "edit", mark(OUTPUT) + "\n".join(texts[1:]))
        elif path and name in READS:
            content += only_marks(shell.trace.read(run, path))
    return shown + content if prints else ""


def _writes(modes: list[str]) -> bool:
    return any(mode[:1] in ("w", "a", "x") and len(mode) < 4 for mode in modes[:1])


def _command(tokens: list[str]) -> list[str]:
    items = (token for token in tokens if token not in ("[", ","))
    return [token[1:] if token[:1] == TEXT else mark(OUTPUT) for token in items]


def _tokens(code: str, family: str) -> list[str]:
    tokens = []
    for found in re.finditer(TOKEN.replace("COMMENT", COMMENTS[family]), code):
        if text := found["text"]:
            body = text.lstrip("rbfRBF")
            quotes = 3 if body[:3] in ('"""', "'''") else 1
            value = re.sub(r"\\([\\'\"])", r"\1", body[quotes:-quotes])
            filled = text[0] in "fF`" and "{" in value
            tokens.append(
                TEXT + (re.sub(r"\$?\{[^{}]*\}", mark(OUTPUT), value) if filled else value)
            )
        elif found["other"]:
            tokens.append(found["other"])
    return tokens


def _fold(tokens: list[str], home: str) -> list[str]:
    """Reduce the usual ways to spell a path, and names given a string, to that string."""
    folded: list[str] = []
    names: dict[str, str] = {}
    for at, token in enumerate(tokens):
        following = tokens[at + 1 : at + 2]
        is_use = following != ["="] and folded[-1:] != ["."]
        folded.append(names.get(token, token) if is_use else token)
        while _reduce(folded, home):
            pass
        if following == ["="] or (folded[-2:-1] == ["for"]):
            names.pop(token, None)
        ends = not following or following[0] not in (".", "/", "+", "%", "[", ",", ")")
        if len(folded) > 2 and folded[-2] == "=" and folded[-1][:1] == TEXT and ends:
            names[folded[-3]] = folded[-1]
    return folded


def _reduce(tokens: list[str], home: str) -> bool:
    """Replace one path expression at the end of `tokens` by its value."""
    tail = tokens[-3:]
    if len(tail) == 3 and tail[0][:1] == tail[2][:1] == TEXT and tail[1] in ("/", "+"):
        tokens[-3:] = [tail[0] + "/" * (tail[1] == "/") + tail[2][1:]]
        return True
    start = len(tokens) - 2
    while start > 0 and (tokens[start][:1] == TEXT or tokens[start] == ","):
        start -= 1
    if tokens[-1] != ")" or start < 1 or tokens[start] != "(":
        return False
    name, texts = tokens[start - 1], [token[1:] for token in tokens[start + 1 : -1] if token != ","]
    start -= 1
    while start > 1 and tokens[start - 1] == ".":
        start -= 2
        texts = (
            [tokens[start][1:], *texts] if tokens[start][:1] == TEXT and name != "join" else texts
        )
    if name in ("home", "homedir") and not texts:
        tokens[start:] = [home]
    elif name in ("Path", "join", "resolve", "expanduser", "require", "str") and texts:
        path = "/".join(texts[-1:] if name == "require" else texts)
        tokens[start:] = [
            home + path[1:] if name == "expanduser" and path[:1] == "~" else TEXT + path
        ]
    else:
        return False
    return True


def _arguments(tokens: list[str], start: int) -> list[str]:
    """The tokens of a call, up to and with its closing bracket."""
    depth, inside = 1, []
    for token in tokens[start : start + LONGEST_CALL]:
        inside.append(token)
        depth += (token == "(") - (token == ")")
        if not depth:
            break
    return inside


def _environment(tokens: list[str]) -> str:
    """The marks for printing `os.environ` or `process.env`, or one secret variable of them."""
    if not {"bool", "len", "in", "if", "length", "keys", "!", "?", "Boolean"}.isdisjoint(tokens):
        return ""
    shown = ""
    for at, token in enumerate(tokens):
        if token in ("environ", "getenv") or tokens[max(at - 2, 0) : at + 1] == [
            "process",
            ".",
            "env",
        ]:
            after = [
                t.lstrip(TEXT) for t in tokens[at + 1 : at + 5] if t not in (".", "[", "(", "get")
            ]
            if after[:1] in ([], [")"]):
                shown += mark(ENVIRONMENT)
            elif is_secret_name(after[0]):
                shown += mark(SECRET, after[0])
    return shown
