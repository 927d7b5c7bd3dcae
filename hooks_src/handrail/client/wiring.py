"""Putting our hook entries into a settings file and taking them out, and changing nothing else.

Copier cannot run Python, so template/includes/settings.jinja does the same merge for it.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from typing import Any

from . import settings

BLANK = "\ufeff \t\r\n"
MEMBER = re.compile(r'\s*,\s*(?:("(?:[^"\\]|\\.)*")\s*:\s*)?')


def read(path: str, parse: Callable[[str], object] = settings.parse) -> str:
    """The file's text with its BOM and line ends, or a ValueError if the client would drop it."""
    if not os.path.exists(path):
        return ""
    try:
        with open(path, encoding="utf-8", newline="") as file:
            text = file.read()
        parse(text)
    except ValueError as error:
        fault = "is not UTF-8 text" if isinstance(error, UnicodeError) else error
        raise ValueError(f"{path} {fault}. Correct that and run this again.") from error
    return text


def entries_in(path: str) -> dict[str, Any] | None:
    """Ours, in the form that `rewire` takes. None if the file cannot be read."""
    try:
        return _split(_parse(read(path, _parse)).get("hooks", {}))[1]
    except (OSError, ValueError):
        return None


def rewire(path: str, wiring: dict[str, Any]) -> None:
    """Make `wiring` our only entries in the file. With none, a file that was all ours goes."""
    text = read(path, _parse)
    if _split(_parse(text).get("hooks", {}))[1] == wiring:
        return
    content = with_entries(_parse(text), wiring)
    if content or os.path.islink(path):
        save(path, text, content)
    else:
        os.remove(path)


def with_entries(content: dict[str, Any], wiring: dict[str, Any]) -> dict[str, Any]:
    theirs, ours = _split(content.get("hooks", {}))
    for event, groups in wiring.items():
        theirs.setdefault(event, []).extend(groups)
    hooks = {event: groups for event, groups in theirs.items() if groups or event not in ours}
    return (
        {**content, "hooks": hooks} if hooks else {k: content[k] for k in content if k != "hooks"}
    )


def _parse(text: str) -> dict[str, Any]:
    """Only as strict as finding our entries needs: a newer client takes values that we refuse."""
    try:
        content: dict[str, Any] = json.loads(text.lstrip(BLANK) or "{}")
        _split(content.get("hooks", {}))
    except (AttributeError, LookupError, TypeError, ValueError):
        return settings.parse(text)  # which says what is wrong
    return content


def _split(hooks: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    theirs: dict[str, Any] = {event: [] for event in hooks}
    ours: dict[str, Any] = {}
    for event, groups in hooks.items():
        for group in groups:
            mine = [handler for handler in group["hooks"] if settings.is_ours(handler)]
            rest = [handler for handler in group["hooks"] if handler not in mine]
            if rest or not mine:
                theirs[event].append({**group, "hooks": rest})
            if mine:
                ours.setdefault(event, []).append({**group, "hooks": mine})
    return theirs, ours


def _members(text: str) -> Iterator[tuple[str, str, str]]:
    """Of a JSON object or list with members: what leads to each from a comma, its key, its text."""
    text, end = "," + text[1:], 0
    while lead := MEMBER.match(text, end):
        end = json.JSONDecoder().raw_decode(text, lead.end())[1]
        yield lead[0], json.loads(lead[1] or '""'), text[lead.end() : end]


def _edited(text: str, new: Any, margin: str, indent: str) -> str:
    """`text`, a JSON value, changed to `new`. Whatever stays keeps its spelling and layout.

    A margin is a line break and the indentation after it, or nothing for a value on one line.
    """

    def fresh(value: Any, margin: str) -> str:
        written = json.dumps(value, indent=indent if margin else None, ensure_ascii=False)
        return written.replace("\n", margin)

    old = json.loads(text)
    if not (old and new):
        return fresh(new, margin)
    members = list(_members(text))
    gap = members[0][0][1:].partition('"')[0]
    margin = gap if "\n" in gap else ""
    parts = []
    if isinstance(new, list):
        for item in new:
            if item in old:
                lead, _, value = members.pop(old.index(item))
                old.remove(item)
            else:
                lead, value = "," + gap, fresh(item, margin)
            parts.append(lead + value)
    else:
        for lead, key, value in members:
            if key in new:
                edit = json.loads(value) == old[key] != new[key]  # of a repeated key, the last
                parts.append(lead + (_edited(value, new[key], margin, indent) if edit else value))
        parts += [f",{gap}{json.dumps(k)}: {fresh(new[k], margin)}" for k in new if k not in old]
    return text[0] + "".join(parts).replace(",", "", 1) + text[len(text[:-1].rstrip()) :]


def save(path: str, old_text: str, content: dict[str, Any]) -> None:
    text = old_text if old_text.strip(BLANK) else "{}\n"
    value, found = text.strip(BLANK), re.search(r'\n([ \t]+)"', text)
    margin = "\r\n" if "\r\n" in text else "\n"
    indent = found[1] if found else "  "
    replace_file(path, text.replace(value, _edited(value, content, margin, indent), 1))


def replace_file(path: str, text: str) -> None:
    """In one step, as a running session reloads the file. It may hold keys, so its mode is kept."""
    path = os.path.realpath(path)
    draft = f"{path}.{os.getpid()}.tmp"
    with open(draft, "xb") as file:
        if os.path.exists(path):
            shutil.copymode(path, draft)
        file.write(text.encode(errors="backslashreplace"))
    os.replace(draft, path)
