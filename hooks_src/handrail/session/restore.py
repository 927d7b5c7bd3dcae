"""Bringing files back. What they replace is kept first."""

from __future__ import annotations

import hashlib
import os
import stat
import time
from typing import Any

from ..base.effects import IGNORED, UNTRACKED
from ..base.paths import real
from ..facts.disk import Facts
from ..facts.git import EDITED
from ..team.files import load_team
from .left_out import why_not_read
from .snapshots import describe, keep, why_not_named
from .store import Store
from .tidy import remove
from .versions import COMMITTED, JOURNALS, Snapshot, Versions, committed, on_disk


class RefusedError(Exception):
    """Nothing has been changed. The message says why."""


def version_of(
    name: str, kept: Snapshot, top: str, store: Store, facts: Facts
) -> tuple[bytes, int]:
    """Its content and its mode."""
    if kept is COMMITTED and (found := committed(f"{top}/{name}", facts)):
        return found
    content, mode, *_ = kept["files"][name]
    with open(f"{store.objects}/{content}", "rb") as file:
        raw = file.read()
    if hashlib.sha256(raw).hexdigest() != content:
        raise RefusedError(f"the kept copy of {name} is damaged")
    return raw, mode


def in_the_way(versions: Versions, top: str, store: Store, facts: Facts) -> dict[str, Any]:
    """The files that `versions` would replace. Refuses unless all can be brought back."""
    rules, replaced = load_team(facts.config), {}
    for name, kept in versions.items():
        path = f"{top}/{name}"
        _check_way(path, name)
        version_of(name, kept, top, store, facts)
        for journal in (name + end for end in JOURNALS if name + end not in versions):
            now, then = on_disk(f"{top}/{journal}"), kept.get("files", {}).get(journal, [])
            if now and now[:1] != then[:1] and os.path.getsize(f"{top}/{journal}"):
                raise RefusedError(
                    f"{journal} belongs to another version of {name} and would corrupt this one; "
                    "stop the program that uses it, or move it away"
                )
        if os.path.lexists(path):
            found = replaced[name] = os.lstat(path)
            why = why_not_named(path, found, facts, rules)
            kind = IGNORED if facts.is_ignored(path) else UNTRACKED
            kind = EDITED if facts.is_tracked(path) else kind
            if why := why or why_not_read(name, path, found, kind):
                raise RefusedError(
                    f"{name} cannot be kept as it is now ({why}); move it away first"
                )
    return replaced


def restore(versions: Versions, top: str, store: Store, facts: Facts, command: str) -> int:
    """All of `versions` or none. Gives the id of the snapshot of what was replaced, or 0."""
    replaced = in_the_way(versions, top, store, facts)
    files = {name: keep(f"{top}/{name}", found, store) for name, found in replaced.items()}
    number = store.add_snapshot(describe(files, {}, top, command, "", time.time())) if files else 0
    for name, kept in versions.items():
        _check_way(f"{top}/{name}", name)  # again, as a link may have come back meanwhile
        _put(f"{top}/{name}", *version_of(name, kept, top, store, facts))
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


def _put(path: str, content: bytes, mode: int) -> None:
    """The rename replaces a link at `path` instead of following it."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{os.path.dirname(path)}/.handrail-undo-{os.getpid()}"
    try:
        if stat.S_ISLNK(mode):
            os.symlink(os.fsdecode(content), draft)
        else:
            with open(draft, "xb") as target:
                os.chmod(draft, stat.S_IMODE(mode))
                target.write(content)
        os.replace(draft, path)
    finally:
        remove(draft)
