"""Taking a snapshot: which of a working tree's unsaved files are kept, and which are skipped."""

from __future__ import annotations

import os
import time
from itertools import islice

from ..base.calls import START, Event
from ..base.effects import IGNORED, UNTRACKED
from ..base.limits import LimitError
from ..facts.disk import Facts
from ..facts.keepable import SECRET, why_not_kept
from ..team.files import Team, load_team
from .audit import summary
from .env_files import secret_values
from .left_out import why_not_read
from .look import Look
from .masking import secrets_shown
from .state import signature, start_of, status_of, timestamp
from .store import Store, content_of, store_of
from .tidy import names_in
from .unsaved import Unsaved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .store import Snapshot

    Files = dict[str, list[Any]]

SECONDS = 3.0  # to wait for another hook's snapshot, and again to copy files
LARGEST_SNAPSHOT = 200_000_000
MOST_FILES = 2000
SMALL = LARGEST_SNAPSHOT // MOST_FILES  # bytes; there is always room for such a file
MOST_SKIPS_LISTED = 200
FULL, LATE = "the snapshot is full", "out of time"


def take(event: Event, look: Look) -> Unsaved:
    """Says in `event.copied` and `event.unkept` how the files fared. Those about to be overwritten
    come first, and are kept even where a snapshot would not look for them."""
    facts, store = Facts(event.config), store_of(look.top, event.config)
    facts.clock.deadline = look.clock.deadline
    started, unsaved = time.time(), Unsaved(look, facts)
    first = {unsaved.name_of(path) for path in look.overwritten}
    for path in look.overwritten:
        if unsaved.name_of(path) not in unsaved.found and _may_hold_work(path, facts):
            unsaved.add(path, "")
    with store.locked(time.monotonic() + SECONDS):
        latest, facts.clock.deadline = next(store.snapshots(), {}), time.monotonic() + SECONDS
        files = _keep_all(unsaved, first, store, latest.get("files", {}), facts, event)
        before = "session start" if event.kind == START else f"{event.tool} {summary(event)}"
        snapshot = describe(files, unsaved.skipped, look.top, before, event.session, started)
        watched = unsaved.watched
        repository = facts.repository(look.top) if os.path.exists(look.top + "/.git") else None
        if repository:
            commits = repository.git_dir + "/logs/HEAD"
            watched[commits] = signature(status_of(commits))
            snapshot["head"] = repository.head()
        number = _save(snapshot, store, latest)
        watched[store.path_of(number)] = signature(status_of(store.path_of(number)))
        if LATE in unsaved.skipped.values():
            watched[look.top] = ""  # the next call goes on with the rest
        look.remember(watched, bool(repository) and unsaved.watch_all(), number)
    event.copied.update(f"{look.top}/{name}" for name in files)
    for path in look.overwritten:
        if event.unkept.pop(path, "") and (why := unsaved.skipped.get(unsaved.name_of(path))):
            event.unkept[path] = why
    return unsaved


def _may_hold_work(path: str, facts: Facts) -> bool:
    """As an edit that is hidden from `git status` does, or a file among many ignored ones."""
    repository = facts.repository(path)
    try:
        is_committed = repository and repository.changes(path) == {}
        return not (is_committed or facts.is_disposable(path))
    except LimitError:
        return True


def _keep_all(
    unsaved: Unsaved, first: set[str], store: Store, earlier: Files, facts: Facts, event: Event
) -> Files:
    """Where a limit is reached, small files come first, then edits to tracked ones, then new."""

    def rank(name: str) -> tuple[object, ...]:
        found, kind = unsaved.found[name], unsaved.kinds[name]
        order = (found.st_size > SMALL, kind == IGNORED, kind == UNTRACKED, -found.st_mtime_ns)
        return (name not in first, *order)

    rules, present = load_team(facts.config), set(names_in(store.objects))
    files: Files = {}
    room = LARGEST_SNAPSHOT
    for name in sorted(unsaved.found, key=rank):
        path, found, kind = f"{unsaved.top}/{name}", unsaved.found[name], unsaved.kinds[name]
        entry = earlier.get(name)
        if len(files) >= MOST_FILES:
            unsaved.skipped[name] = FULL
        elif why := why_not_named(path, found, facts, rules) or FULL * (found.st_size > room):
            unsaved.skipped[name] = why
        elif entry and entry[2] == signature(found) and entry[0] in present:
            files[name] = entry
        elif time.monotonic() > facts.clock.deadline and name not in first:
            unsaved.skipped[name] = LATE
        elif why := why_not_read(name, path, found, kind):
            unsaved.skipped[name] = why
        elif kind in (UNTRACKED, IGNORED, "") and _is_env_file(path, event):
            unsaved.skipped[name] = SECRET
        else:
            files[name] = keep(path, found, store, unsaved.watched[path])
        room -= found.st_size if name in files else 0
    return files


def why_not_named(path: str, found: os.stat_result, facts: Facts, rules: Team) -> str:
    return SECRET if rules.is_zero_access(path) else why_not_kept(path, found, facts)


def _is_env_file(path: str, event: Event) -> bool:
    """Whether a file sets one of the project's secrets, as a copy named `env.old` does."""
    text = start_of(path, 20_000) or ""
    names = tuple(name for value, name in secret_values(event).items() if value in text)
    lines = (line for line in text.split("\n") if line.removeprefix("export ").startswith(names))
    return bool(names and secrets_shown("\n".join(lines), event))


def keep(path: str, found: os.stat_result, store: Store, signed: str = "") -> list[Any]:
    """With no signature, the file is read again next time."""
    with content_of(path, found.st_mode) as source:
        return [store.add_content(source), found.st_mode, signed, found.st_mtime]


def _save(snapshot: Snapshot, store: Store, latest: Snapshot) -> int:
    """The same work is listed once. Gives the snapshot's number, or 0 if it would be empty."""
    if not (snapshot["files"] or snapshot["skipped"]):
        return 0
    is_same = _contents(latest.get("files", {})) == _contents(snapshot["files"])
    number = store.add_snapshot(snapshot, latest.get("id", 0) if is_same else 0)
    if store.is_overdue() or (not is_same and store.is_full(number)):
        store.trim()
    return number


def _contents(files: Files) -> Files:
    return {name: entry[:2] for name, entry in files.items()}


def describe(
    files: Files, skipped: dict[str, str], top: str, before: str, session: str, when: float
) -> Snapshot:
    return {
        "time": timestamp(when),
        "project": top,
        "session": session,
        "before": before,
        "files": files,
        "skipped": dict(islice(skipped.items(), MOST_SKIPS_LISTED)),
        "skipped_count": len(skipped),
    }
