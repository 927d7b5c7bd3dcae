"""Putting our hook entries into a settings file and taking them out, and changing nothing else.

Copier cannot run Python, so template/includes/settings.jinja does the same merge for it.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from typing import Any

from . import settings


def read(path: str) -> str:
    """The file's text with its BOM and line ends, or a ValueError if the client would drop it."""
    if not os.path.exists(path):
        return ""
    try:
        with open(path, encoding="utf-8", newline="") as file:
            text = file.read()
        settings.parse(text)
    except ValueError as error:
        fault = "is not UTF-8 text" if isinstance(error, UnicodeError) else error
        raise ValueError(f"{path} {fault}. Correct that and run this again.") from error
    return text


def rewire(path: str, wiring: dict[str, Any]) -> None:
    """Make `wiring` our only entries in the file. With none, a file that was all ours goes."""
    text = read(path)
    content = settings.parse(text)
    theirs, ours = _split(content.get("hooks", {}))
    if ours == wiring:
        return
    for event, groups in wiring.items():
        theirs.setdefault(event, []).extend(groups)
    content["hooks"] = {e: groups for e, groups in theirs.items() if groups or e not in ours}
    if not content["hooks"]:
        del content["hooks"]
    if content or os.path.islink(path):
        save(path, text, content)
    else:
        os.remove(path)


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


def _in_the_style_of(text: str, content: dict[str, Any]) -> bytes:
    indent = re.search(r'\n([ \t]+)"', text)
    written = json.dumps(content, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    if "\r\n" in text:
        written = written.replace("\n", "\r\n")
    return written.encode("utf-8-sig" if text.startswith("\ufeff") else "utf-8", "backslashreplace")


def save(path: str, old_text: str, content: dict[str, Any]) -> None:
    """In one step, as a running client reloads the file. It may hold keys, so its mode is kept."""
    path, data = os.path.realpath(path), _in_the_style_of(old_text, content)
    draft = f"{path}.{os.getpid()}.tmp"
    with open(draft, "xb") as file:
        if os.path.exists(path):
            shutil.copymode(path, draft)
        file.write(data)
    os.replace(draft, path)
