"""Saying a thing once, though each hook is a new process and two may run side by side."""

from __future__ import annotations

import os
import time

from ..base.calls import Event
from ..base.paths import ENGINE
from .state import digest, open_private, scratch_file

SAME_EVENT_SECONDS = 10


def is_first_hook(event: Event, *about: str) -> bool:
    """False if the other of a user-wide and a repository's hook already has this event.

    Events have no id, so each hook signs a list. A signature that closely follows an unpaired one
    of the other hook makes a pair with it.
    """
    mine = f"{time.time()} {digest(ENGINE)} {os.getpid()}"
    path = scratch_file(event, event.name, *about)
    try:
        with open(path, "ab", buffering=0, opener=open_private) as file:
            file.write(mine.encode() + b"\n")
        with open(path, encoding="ascii") as signed:
            lines = signed.read().splitlines()
        unpaired, since = "", 0.0
        for when, engine, _ in map(str.split, lines[: lines.index(mine) + 1]):
            pairs = unpaired not in ("", engine) and float(when) - since < SAME_EVENT_SECONDS
            unpaired, since = "" if pairs else engine, float(when)
    except (OSError, ValueError):
        return True  # twice is better than never
    return bool(unpaired)


def is_first_time(event: Event, *about: str) -> bool:
    """Whether this session has not met `about` before. The news may be that the state folder
    cannot be written, so the temp folder can hold the note instead."""
    own = scratch_file(event, *about)
    environ = event.config.environ
    temp = environ.get("TMPDIR") or environ.get("TEMP") or "/tmp"
    places = [own, f"{temp}/handrail-{digest(own)}"]
    if any(map(os.path.lexists, places)):
        return False
    for path in places:
        try:
            os.close(open_private(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY))
            return True
        except OSError:
            if os.path.lexists(path):
                return False
    return True
