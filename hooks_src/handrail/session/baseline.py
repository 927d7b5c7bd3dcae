"""Which untracked files are the session's own scratch work, and which were there before it."""

from __future__ import annotations

import json
import time

from ..base.calls import Event
from .state import FORMAT, read_json, scratch_file, write_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .snapshots import Taken

FILE_CLOCK_LAG = 0.02  # seconds


def new_files(event: Event, taken: Taken) -> set[str]:
    """The kept, untracked files that appeared after the session first looked at this tree.

    The first look sets the baseline. Compaction leaves it alone. A resumed session adds what
    changed while it was away, which is not its work.
    """
    path = scratch_file(event, "baseline", taken.top, str(FORMAT))
    baseline = read_json(path)
    away = event.seconds_away
    if baseline is None or away:
        since = time.time() - away if baseline and away else 0
        baseline = baseline or {"began": time.time(), "files": {}}
        for name, (inode, modified, changed) in taken.unsaved.items():
            if changed > since:
                baseline["files"][name] = _identity(inode, modified)
        write_whole(path, json.dumps(baseline).encode())
    old, new = set(baseline["files"].values()), set()
    for name in taken.files:
        inode, modified, changed = taken.unsaved[name]
        is_listed = name in baseline["files"] or _identity(inode, modified) in old
        # An older file that git did not list then was tracked or ignored.
        is_recent = changed > baseline["began"] - FILE_CLOCK_LAG
        if name in taken.untracked and is_recent and not is_listed:
            new.add(f"{taken.top}/{name}")
    return new


def _identity(inode: int, modified: int) -> int:
    """What a rename leaves as it was."""
    return inode << 64 ^ modified
