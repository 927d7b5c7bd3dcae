"""The text that a regular expression cannot match without.

Compiling a team's every pattern would cost more than the rest of a call, so one is compiled only
for a command that holds its literals. In doubt this asks for less, which is only slower.
"""

from __future__ import annotations

import re

# An escape, a class, the opening of a group, a repeat, or one character.
TOKEN = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?:|\?)?|(?:[*+?]|\{[0-9,]*\})[?+]?|.", re.DOTALL
)
# Comments, verbose mode, and escapes that go on for more than one character.
UNCLEAR = re.compile(r"\(\?#|\(\?[a-zA-Z-]*x|\\[0-9xuUN]")


def required(pattern: str) -> list[list[str]]:
    """For a valid `pattern`: lists of lower-case text. A match holds one from each list."""
    return [] if UNCLEAR.search(pattern) else _group(TOKEN.findall(pattern)[::-1])


def _group(tokens: list[str]) -> list[list[str]]:
    """Takes tokens off the end of the list, as far as the group's closing bracket."""
    choices: list[list[list[str]]] = [[]]
    text = ""
    while True:
        token = tokens.pop() if tokens else ")"
        inner = _group(tokens) if token[0] == "(" else []
        repeated = token not in ")|" and bool(tokens) and tokens[-1][0] in "*+?{"
        literal = token[-1] if len(token) == 1 or token[0] == "\\" else ""
        special = token[-1].isalnum() if token[0] == "\\" else token in ".^$()|*+?{}"
        if literal and literal.isascii() and not special and not repeated:
            text += literal.lower()
            continue
        if text:
            choices[-1].append([text])
        if token in ("(", "(?:") and not repeated:
            choices[-1] += inner
        text = ""
        if token == "|":
            choices.append([])
        elif token == ")":
            break
    if len(choices) == 1:
        return sorted(choices[0], key=_shortest, reverse=True)
    best = (max(choice, key=_shortest) for choice in choices)
    return [[text for options in best for text in options]] if all(choices) else []


def _shortest(options: list[str]) -> int:
    return min(map(len, options))
