"""Which of a snapshot's changed files a program has destroyed, and the words that say so."""

from __future__ import annotations

import json
import os
import shlex
import stat
import time

from ..base.calls import Event
from ..base.paths import ENGINE, ancestors, inside
from ..base.quick_start import re
from ..facts.disk import Facts
from .audit import summary
from .look import Look
from .once import is_first_time
from .state import status_of
from .store import store_of
from .unsaved import Unsaved
from .versions import Snapshot, committed_since, on_disk

MOST_NAMED = 8
PASSING = ("-journal", "-wal", "-shm", ".swp", ".lock", "~")  # a program's own, while it runs


def report(event: Event, snapshot: Snapshot, changed: list[str], meant: set[str]) -> str:
    """Empty if every file was only edited, moved, committed or stashed."""
    top, facts = snapshot["project"], Facts(event.config)
    changed = [name for name in changed if meant.isdisjoint(ancestors(f"{top}/{name}"))]
    if not changed:
        return ""
    store, unsaved = store_of(top, event.config), Unsaved(Look(top, event.config), facts)
    lost = []
    for name in changed:
        path, content = f"{top}/{name}", snapshot["files"][name][0]
        old = _bytes_of(f"{store.objects}/{content}")
        is_reverted = name not in unsaved.found and facts.is_tracked(path)
        if not old or name.endswith(PASSING) or on_disk(path)[:1] == [content]:
            continue
        if (is_reverted or _is_mostly_gone(old, path)) and not facts.is_disposable(path):
            alike = (n for n, found in unsaved.found.items() if found.st_size == len(old))
            is_moved = any(on_disk(f"{top}/{other}")[:1] == [content] for other in alike)
            if not (is_moved or path in committed_since(snapshot, path, facts, stashed_too=True)):
                lost.append(name)
    # A build that clears an ignored folder of its own each time is news only once.
    folders = {os.path.dirname(name): f"{top}/{name}" for name in lost}
    ignored = (folder for folder, path in folders.items() if folder and facts.is_ignored(path))
    told = {folder for folder in ignored if not is_first_time(event, "lost", event.target, folder)}
    lost = [name for name in lost if os.path.dirname(name) not in told]
    if not lost:
        return ""
    with store.locked(time.monotonic() + 1):  # so that `undo` lists it under this call
        store.add_snapshot({**snapshot, "before": f"{event.tool} {summary(event)}"}, snapshot["id"])
    return _message(sorted(lost), snapshot, event.cwd)


def _bytes_of(path: str) -> bytes:
    found = status_of(path)
    if not (found and stat.S_ISREG(found.st_mode) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        return file.read(20_000_000)


def _is_mostly_gone(old: bytes, path: str) -> bool:
    """A formatter leaves the words as they were, and a database in use keeps its size."""
    new = _bytes_of(path)
    if not new:
        return not os.path.islink(path)
    if b"\0" in old:
        return len(new) * 2 < len(old)
    words, left = (set(re.findall(rb"[A-Za-z\x80-\xff]+", text)) for text in (old, new))
    return len(words & left) * 2 < len(words)


def _message(lost: list[str], snapshot: Snapshot, cwd: str) -> str:
    def typed(path: str) -> str:
        path = "./" + path[len(cwd) + 1 :] if inside(path, cwd) else path
        return shlex.quote(path if path.startswith("./-") else path.removeprefix("./"))

    names = lost if len(lost) <= MOST_NAMED else sorted({n.partition("/")[0] for n in lost})
    paths = " ".join(typed(f"{snapshot['project']}/{name}") for name in names)
    guard = os.path.dirname(ENGINE) + "/guard.py"
    listed = ", ".join(json.dumps(name, ensure_ascii=False) for name in lost[:MOST_NAMED])
    more = f" and {len(lost) - MOST_NAMED} more" if len(lost) > MOST_NAMED else ""
    return (
        f"Handrail: unsaved work was deleted or overwritten while this call ran: {listed}{more}. "
        f"If that was not meant, this brings it back: {typed(guard)} undo --snapshot "
        f"{snapshot['id']} {paths}"
    )
