"""The calls in a piece of Python, JavaScript or the like. This reads; it does not interpret.

A string is one token that starts with TEXT. The usual ways to spell a path are reduced to such a
string, and so is a name that was given one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..unknown import OUTPUT, mark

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


def read_tokens(code: str, comment: str, home: str) -> list[str]:
    found = re.finditer(TOKEN.replace("COMMENT", comment), code)
    tokens = [_string(m["text"]) if m["text"] else m["other"] for m in found if m.lastgroup]
    folded: list[str] = []
    names: dict[str, str] = {}
    for token, following in zip(tokens, [*tokens[1:], ""]):
        if following == "=" or folded[-1:] == ["for"]:
            names.pop(token, None)
        folded.append(token if folded[-1:] == ["."] else names.get(token, token))
        while _join_strings(folded) or _reduce_home(folded, home) or _reduce_call(folded, home):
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
                depth += (token == "(") - (token == ")")
                if not depth:
                    break
            yield Call(name, tokens[at - 2] if at > 1 and tokens[at - 1] == "." else "", arguments)


def _string(literal: str) -> str:
    body = literal.lstrip("rbfRBF")
    quotes = 3 if body[:3] in ('"""', "'''") else 1
    value = re.sub(r"\\([\\'\"])", r"\1", body[quotes:-quotes])
    return TEXT + (re.sub(r"\$?\{[^{}]*\}", mark(OUTPUT), value) if literal[0] in "fF`" else value)


def _join_strings(tokens: list[str]) -> bool:
    left, operator, right = ["", "", *tokens[-3:]][-3:]
    if left[:1] != TEXT or right[:1] != TEXT or operator not in ("/", "+"):
        return False
    tokens[-3:] = [left + "/" * (operator == "/") + right[1:]]
    return True


def _reduce_home(tokens: list[str], home: str) -> bool:
    for spelling in (
        ["process", ".", "env", ".", "HOME"],
        ["os", ".", "environ", "[", "\0HOME", "]"],
    ):
        if tokens[-len(spelling) :] == spelling:
            tokens[-len(spelling) :] = [TEXT + home]
            return True
    return False


def _reduce_call(tokens: list[str], home: str) -> bool:
    """`os.path.join("a", "b")`, `Path.home()` and `Path("~").expanduser()`, once closed."""
    if tokens[-1] != ")":
        return False
    start = len(tokens) - 2
    while start > 0 and (tokens[start][:1] == TEXT or tokens[start] == ","):
        start -= 1
    if start < 1 or tokens[start] != "(":
        return False
    name, parts = tokens[start - 1], [token[1:] for token in tokens[start + 1 : -1] if token != ","]
    start -= 1
    while start > 1 and tokens[start - 1] == ".":
        start -= 2
        if tokens[start][:1] == TEXT and name != "join":
            parts.insert(0, tokens[start][1:])
    path = "/".join(parts)
    if name in ("home", "homedir") or (name == "expanduser" and path[:1] == "~"):
        path = home + path[1:] if name == "expanduser" else home
    elif name in ("getcwd", "cwd"):
        path = "."
    elif name not in KEEP_PATH or not parts:
        return False
    tokens[start:] = [TEXT + path]
    return True
