"""Bringing files back from a store. What they replace is kept first."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterable
from typing import Any

from ..base.paths import inside, real
from ..facts.disk import Facts
from ..team.files import load_team
from .snapshots import Taken, describe, keep, why_not_kept, why_not_read
from .store import Store, content_of, copy
from .tidy import remove

Versions = dict[str, tuple[int, list[Any]]]  # name -> the snapshot's id, and its entry


class RefusedError(Exception):
    """Nothing has been changed. The message says why."""


def differing(snapshots: Iterable[dict[str, Any]], top: str, path: str) -> Versions:
    """What the first snapshot that differs from the disk at or below `path` has there."""
    on_disk: dict[str, list[Any]] = {}
    for snapshot in snapshots:
        found = {}
        for name, entry in snapshot["files"].items():
            if inside(f"{top}/{name}", path):
                if name not in on_disk:
                    on_disk[name] = _on_disk(f"{top}/{name}")
                if on_disk[name] != entry[:2]:
                    found[name] = (snapshot["id"], entry)
        if found:
            return found
    return {}


def _on_disk(path: str) -> list[Any]:
    if not (os.path.islink(path) or os.path.isfile(path)):
        return []
    mode = os.lstat(path).st_mode
    with content_of(path, mode) as source:
        return [copy(source), mode]


def restore(versions: Versions, top: str, store: Store, facts: Facts, command: str) -> int:
    """All of `versions` or none. Gives the id of the snapshot of what was replaced, or 0."""
    rules, replaced, in_the_way = load_team(facts.config), Taken(top), {}
    for name, (_, entry) in versions.items():
        path = f"{top}/{name}"
        _check_way(path, name)
        if _on_disk(f"{store.objects}/{entry[0]}")[:1] != entry[:1]:
            raise RefusedError(f"the kept copy of {name} is damaged")
        if os.path.lexists(path):
            found = in_the_way[name] = os.lstat(path)
            if why := why_not_kept(path, found, facts, rules) or why_not_read(path, found):
                raise RefusedError(
                    f"{name} cannot be kept as it is now ({why}); move it away first"
                )
    for name, found in in_the_way.items():
        replaced.files[name] = keep(f"{top}/{name}", found, store)
    number = 0
    if replaced.files:
        number = store.add_snapshot(describe(replaced, command, "", time.time()))
    for name, (_, entry) in versions.items():
        _check_way(f"{top}/{name}", name)  # again, as a link may have come back meanwhile
        _put(f"{top}/{name}", f"{store.objects}/{entry[0]}", entry[1])
    return number


def _check_way(path: str, name: str) -> None:
    folder = os.path.dirname(path)
    if real(folder) != folder:
        raise RefusedError(f"{name} would be written through a link, to {real(folder)}")
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder):
        raise RefusedError(f"{name} needs a folder where the file {folder} is; move it away first")
    if os.path.isdir(path) and not os.path.islink(path):
        raise RefusedError(f"{name} is a folder now; move it away first")


def _put(path: str, content: str, mode: int) -> None:
    """The rename replaces a link at `path` instead of following it."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{os.path.dirname(path)}/.handrail-undo-{os.getpid()}"
    try:
        with open(content, "rb") as source:
            if stat.S_ISLNK(mode):
                os.symlink(os.fsdecode(source.read()), draft)
            else:
                with open(draft, "xb") as target:
                    os.chmod(draft, stat.S_IMODE(mode))
                    copy(source, target)
        os.replace(draft, path)
    finally:
        remove(draft)
