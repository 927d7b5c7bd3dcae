"""Adding exceptions to the text of a rules file. Every character that was there stays."""

from __future__ import annotations

import json
import re
from typing import Any

from ..syntax import yaml
from ..syntax.tree import ParseError

Entry = dict[str, str]
KEY = "exceptions"


def lines_of(entries: list[Entry], indent: str, dash: str = "- ") -> list[str]:
    return [
        f"{indent}{' ' * len(dash) if at else dash}{field}"
        for entry in entries
        for at, field in enumerate(_fields(entry))
    ]


def _fields(entry: Entry) -> list[str]:
    return [f"{key}: {_quoted(key, value)}" for key, value in entry.items()]


def _quoted(key: str, text: str) -> str:
    """JSON's quoting is also YAML's, and so are Python's escapes for what is invisible."""
    if key == "rule" or (key == "why" and re.fullmatch(r"[A-Z][\w .-]*\.", text)):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in quoted)


def with_exceptions(text: str, entries: list[Entry]) -> str | None:
    """None if the text has them all. The result is read back, so a ParseError is the worst case."""
    before: Any = yaml.parse(text) or {}
    if not isinstance(before, dict):
        raise ParseError("line 1: start with a key, such as `exceptions:`")
    present = before.get(KEY) or []
    if not isinstance(present, list):
        present = [] if present in ("~", "null") else [present]
    bare = [{**entry, "why": ""} for entry in present if isinstance(entry, dict)]
    entries = [entry for entry in entries if {**entry, "why": ""} not in bare]
    if not entries:
        return None
    line = next((key.line for key in before if key == KEY), 0)
    edited = _inserted(text, entries, line)
    try:
        if yaml.parse(edited) == {**before, KEY: entries + present}:
            return edited
    except ParseError:
        pass
    raise ParseError(f"line {line or 1}: write `{KEY}:` as a list with a `- ` before each entry")


def _inserted(text: str, entries: list[Entry], line: int) -> str:
    """At the top of the list that is on that line, or in a new one at the end."""
    bom = text[:1] if text[:1] == "\ufeff" else ""
    lines = text[len(bom) :].splitlines(keepends=True)
    end = next((each for each in ("\r\n", "\r") if each in text), "\n")
    head, rest = "".join(lines[: max(line - 1, 0)]), "".join(lines[max(line - 1, 0) :])
    item = re.search(r"(?:\A|(?<=[\r\n]))( *)(- +)", rest) or re.search(r"\n( *)(- +)", text)
    margin = next((re.split(r"\S", each)[0] for each in lines if re.match(r" *\w", each)), "")
    block = end.join(lines_of(entries, *(item.groups() if item else [margin + "  "]))) + end

    # The key, then an empty value or the bracket of a list, then what is left of the line.
    key = re.match(r"(.*?:)( *(?:\[ *\]|~|null)|\s*\[)?([^\r\n]*)(\r\n?|\n|)", rest)
    if not (line and key):
        gap = "" if not lines else end if text.endswith(end) else end * 2
        return f"{text}{gap}{margin}{KEY}:{end}{block}"
    if (key[2] or "").endswith("["):
        flow = "".join("{" + ", ".join(_fields(entry)) + "}, " for entry in entries)
        return bom + head + rest[: key.end(2)] + flow + rest[key.end(2) :]
    return bom + head + key[1] + key[3] + end + block + rest[key.end() :]
