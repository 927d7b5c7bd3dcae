"""Which untracked files are the session's own scratch work, and which were there before it."""

from __future__ import annotations

import json
import os
import time

from . import FORMAT, Event, write_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .snapshots import Taken


def new_files(event: Event, taken: Taken) -> set[str]:
    """The kept, untracked files that appeared after the session first looked at this tree.

    The first look sets the baseline. Compaction leaves it alone. A resumed session adds what
    changed while it was away, which is not its work.
    """
    path = event.scratch_file("baseline", taken.top, str(FORMAT))
    baseline = _read(path)
    away = event.payload.get("seconds_since_last_response") if event.name == "SessionStart" else 0
    if baseline is None or away:
        since = time.time() - away if baseline and away else 0
        found = {name: _identity(s) for name, s in taken.unsaved.items() if s.st_ctime > since}
        baseline = baseline or {"began": time.time(), "files": {}}
        baseline["files"].update(found)
        write_whole(path, json.dumps(baseline).encode())
    renamed = set(baseline["files"].values())
    # An older file that git did not list then was tracked or ignored. File times lag the clock.
    began = baseline["began"] - 0.02
    return {
        f"{taken.top}/{name}"
        for name in (taken.untracked & taken.files.keys()) - baseline["files"].keys()
        if taken.unsaved[name].st_ctime >= began and _identity(taken.unsaved[name]) not in renamed
    }


def _identity(found: os.stat_result) -> str:
    """What a rename leaves as it was."""
    return f"{found.st_ino} {found.st_mtime_ns}"


def _read(path: str) -> dict[str, Any] | None:
    try:
        with open(path, "rb") as file:
            return dict(json.load(file))
    except (FileNotFoundError, ValueError):
        return None
