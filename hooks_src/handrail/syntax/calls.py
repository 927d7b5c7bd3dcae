"""The calls in a piece of Python, JavaScript or the like. This reads; it does not interpret.

A string is one token that starts with TEXT. The usual ways to spell a path are reduced to such a
string, and so is a name that was given one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..base.marks import OUTPUT, mark

TEXT = "\0"
# Every string matches even without its end, so that nothing is ever scanned twice.
TOKEN = (
    r"""\s+|COMMENT|(?P<text>[rbfRBF]{0,2}(?:'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z)"""
    r"""|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)|`(?:\\.|[^`\\])*`?)|(?P<other>[\w$]+|\S)"""
)
SLASH_COMMENT, HASH_COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)", r"#.*"
KEEP_PATH = ("Path", "join", "resolve", "abspath", "expanduser", "str", "glob", "require")
LONGEST_CALL = 80  # tokens


class Call(NamedTuple):
    name: str
    owner: str  # the token before the dot, if there is one
    arguments: list[str]  # tokens, with the closing bracket


def read_tokens(code: str, comment: str, variable: Callable[[str], str]) -> list[str]:
    """`variable` gives the value of an environment variable."""
    found = [m for m in re.finditer(TOKEN.replace("COMMENT", comment), code) if m.lastgroup]
    folded: list[str] = []
    names: dict[str, str] = {}

    def value_of(field: re.Match[str]) -> str:
        inner = read_tokens(field[1], comment, variable)
        value = names.get(inner[0], inner[0]) if len(inner) == 1 else ""
        return value[1:] if value[:1] == TEXT else mark(OUTPUT)

    for match, following in zip(found, [*(m[0] for m in found[1:]), ""]):
        token = _string(match["text"]) if match["text"] else match["other"]
        if match["text"] and match["text"][0] in "fF`":
            token = re.sub(r"\$?\{([^{}]*)\}", value_of, token)
        if following == "=" or folded[-1:] == ["for"]:
            names.pop(token, None)
        folded.append(token if folded[-1:] == ["."] else names.get(token, token))
        while (
            _join_strings(folded)
            or _reduce_variable(folded, variable)
            or _reduce_call(folded, variable)
        ):
            pass
        is_whole = following not in (".", "/", "+", "%", "[", ",", ")")
        if len(folded) > 2 and folded[-2] in ("=", "in") and folded[-1][:1] == TEXT and is_whole:
            names[folded[-3]] = folded[-1]
    return folded


def calls_in(tokens: list[str]) -> Iterator[Call]:
    for at, name in enumerate(tokens[:-1]):
        if tokens[at + 1] == "(" and tokens[at - 1] not in ("def", "function"):
            depth, arguments = 1, []
            for token in tokens[at + 2 : at + LONGEST_CALL]:
                arguments.append(token)
                if token == "(":
                    depth += 1
                elif token == ")":
                    depth -= 1
                if not depth:
                    break
            yield Call(name, tokens[at - 2] if at > 1 and tokens[at - 1] == "." else "", arguments)


def _string(literal: str) -> str:
    body = literal.lstrip("rbfRBF")
    quotes = 3 if body[:3] in ('"' * 3, "'" * 3) else 1
    return TEXT + re.sub(r"\\([\\'\"])", r"\1", body[quotes:-quotes])


def _join_strings(tokens: list[str]) -> bool:
    left, operator, right = ["", "", *tokens[-3:]][-3:]
    if left[:1] != TEXT or right[:1] != TEXT or operator not in ("/", "+"):
        return False
    separator = "/" if operator == "/" else ""
    tokens[-3:] = [left + separator + right[1:]]
    return True


def _reduce_variable(tokens: list[str], variable: Callable[[str], str]) -> bool:
    """`process.env.NAME`, `process.env["NAME"]` and `os.environ["NAME"]`."""
    if tokens[-5:-1] == ["process", ".", "env", "."]:
        tokens[-5:] = [TEXT + variable(tokens[-1])]
    elif tokens[-4:-2] in (["environ", "["], ["env", "["]) and tokens[-1] == "]":
        start = -6 if tokens[-5:-4] == ["."] else -4  # with its owner, if it has one
        tokens[start:] = [TEXT + variable(tokens[-2].lstrip(TEXT))]
    else:
        return False
    return True


def _reduce_call(tokens: list[str], variable: Callable[[str], str]) -> bool:
    """`os.path.join("a", "b")`, `Path.home()` and `Path("~").expanduser()`, once closed."""
    if tokens[-1] != ")":
        return False
    start = len(tokens) - 2
    while start > 0 and (tokens[start][:1] == TEXT or tokens[start] == ","):
        start -= 1
    if start < 1 or tokens[start] != "(":
        return False
    name, parts = tokens[start - 1], [token[1:] for token in tokens[start + 1 : -1] if token != ","]
    reads_variable = name == "getenv" or tokens[start - 3 : start] == ["environ", ".", "get"]
    start -= 1
    while start > 1 and tokens[start - 1] == ".":
        start -= 2
        if tokens[start][:1] == TEXT and name != "join":
            parts.insert(0, tokens[start][1:])
    path = "/".join(parts)
    if reads_variable and parts:
        path = variable(parts[0])
    elif name in ("home", "homedir"):
        path = variable("HOME")
    elif name == "expanduser" and path.startswith("~"):
        path = variable("HOME") + path[1:]
    elif name in ("getcwd", "cwd"):
        path = "."
    elif name not in KEEP_PATH or not parts:
        return False
    tokens[start:] = [TEXT + path]
    return True
