"""Taking a snapshot: which of a working tree's unsaved files are kept, and which are skipped."""

from __future__ import annotations

import os
import re
import stat
import time
from functools import cache
from itertools import islice
from posixpath import basename

from ..base.answers import Unknown
from ..base.calls import START, Event
from ..base.effects import UNTRACKED
from ..base.paths import inside
from ..facts.disk import Facts
from ..facts.git import REMOVED, Repository
from ..facts.secret_files import is_store
from ..sensitive.file_names import has_secret_name
from ..team.files import Team, load_team
from .audit import summary
from .env_files import secret_values
from .masking import secrets_shown
from .risk import CLOCK_GRAIN, kept_stamp, tried_stamp
from .state import start_of, timestamp, write_whole
from .store import Store, content_of, store_of
from .tidy import names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .store import Snapshot

SECONDS = 3.0
LARGEST_FILE = 10_000_000
LARGEST_SNAPSHOT = 200_000_000
MOST_FILES = 2000
MOST_SKIPS_LISTED = 200
PRIVATE_KEY = rb"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\r\n\\]"
KEY_WITHIN = 300  # bytes; a service account's file has a few fields before its key
FULL, LATE = "the snapshot is full", "out of time"


class Taken:
    """What was unsaved in a working tree, and what of that the store now holds."""

    def __init__(self, top: str) -> None:
        self.top = top
        self.unsaved: dict[str, tuple[int, int, float]] = {}  # name -> inode, mtime_ns, ctime
        self.untracked: set[str] = set()
        self.files: dict[str, list[Any]] = {}
        self.skipped: dict[str, str] = {}  # name -> why


def take(event: Event, top: str, seconds: float | None = None) -> Taken:
    facts, store, taken = Facts(event.config), store_of(top, event.config), Taken(top)
    facts.clock.deadline = time.monotonic() + (seconds or SECONDS)
    try:
        with store.locked(facts.clock.deadline):
            started = time.time()
            latest = next(store.snapshots(), {})
            _find_unsaved(taken, facts)
            _keep_all(taken, store, latest, facts, event)
            _save(taken, store, latest, event, started)
    finally:
        write_whole(tried_stamp(event, top), b"")
    if {FULL, LATE}.isdisjoint(taken.skipped.values()):
        write_whole(kept_stamp(event, top), b"")
        os.utime(kept_stamp(event, top), (started, started))
    return taken


def _find_unsaved(taken: Taken, facts: Facts) -> None:
    repository = Repository(taken.top, facts.config, facts.clock)
    status = repository.unsaved_files()
    if isinstance(status, Unknown):
        raise OSError(f"in {taken.top}, {status.why}")
    is_built = cache(facts.disposable.is_not_worth_keeping)
    for path, code in status.items():
        name = path[len(taken.top) + 1 :]
        folders = name.split("/")[:-1] if code == UNTRACKED else []
        depth = next((at for at, folder in enumerate(folders, 1) if is_built(folder)), 0)
        folder = "/".join(folders[:depth])
        if depth and (
            folder in taken.skipped or repository.tracks(f"{taken.top}/{folder}") is False
        ):
            taken.skipped[folder] = "build output"
            continue
        if code == REMOVED:
            continue  # git has it
        if found := _status_of(f"{taken.top}/{name}"):
            taken.unsaved[name] = (found.st_ino, found.st_mtime_ns, found.st_ctime)
            if code == UNTRACKED:
                taken.untracked.add(name)


def _status_of(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except OSError:
        return None  # gone since git looked


def _keep_all(taken: Taken, store: Store, latest: Snapshot, facts: Facts, event: Event) -> None:
    """Where a limit is reached, edits to tracked files and the newest files are the ones kept."""
    rules, present = load_team(facts.config), set(names_in(store.objects))
    earlier, room = latest.get("files", {}), LARGEST_SNAPSHOT
    for name in sorted(taken.unsaved, key=lambda n: (n in taken.untracked, -taken.unsaved[n][1])):
        path = f"{taken.top}/{name}"
        if len(taken.files) >= MOST_FILES:
            taken.skipped[name] = FULL
            continue
        found = _status_of(path)
        if found is None:
            continue
        entry = earlier.get(name)
        if room < found.st_size <= LARGEST_FILE:
            taken.skipped[name] = FULL
        elif why := why_not_kept(path, found, facts, rules):
            taken.skipped[name] = why
        elif entry and entry[2] == signature(found) and entry[0] in present:
            taken.files[name] = entry
        elif time.monotonic() > facts.clock.deadline:
            taken.skipped[name] = LATE
        elif why := why_not_read(path, found):
            taken.skipped[name] = why
        elif name in taken.untracked and _is_env_file(path, event):
            taken.skipped[name] = "secret"
        else:
            taken.files[name] = keep(path, found, store)
        room -= found.st_size if name in taken.files else 0


def why_not_kept(path: str, found: os.stat_result, facts: Facts, rules: Team) -> str:
    """Stricter than the guards about secrets: an edit to a tracked `.env` is one too."""
    name = basename(path).lower()
    if not (stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode)):
        return "another repository" if stat.S_ISDIR(found.st_mode) else "not a regular file"
    private = name == ".npmrc" or inside(path, facts.config.user_dir) or is_store(path, facts)
    if private or has_secret_name(name) or rules.is_zero_access(path):
        return "secret"
    return "too large" if found.st_size > LARGEST_FILE else ""


def why_not_read(path: str, found: os.stat_result) -> str:
    try:
        with content_of(path, found.st_mode) as source:
            start = source.read(KEY_WITHIN)
    except OSError:
        return "unreadable"
    return "secret" if re.search(PRIVATE_KEY, start) else ""


def _is_env_file(path: str, event: Event) -> bool:
    """Whether a file sets one of the project's secrets, as a copy named `env.old` does."""
    text = start_of(path, 20_000) or ""
    names = tuple(name for value, name in secret_values(event).items() if value in text)
    lines = (line for line in text.split("\n") if line.removeprefix("export ").startswith(names))
    return bool(names and secrets_shown("\n".join(lines), event))


def keep(path: str, found: os.stat_result, store: Store) -> list[Any]:
    with content_of(path, found.st_mode) as source:
        content = store.add_content(source)
    # A file this fresh could change again without its times changing, so it is read next time too.
    is_settled = max(found.st_mtime, found.st_ctime) < time.time() - CLOCK_GRAIN
    return [content, found.st_mode, signature(found) if is_settled else ""]


def signature(found: os.stat_result) -> str:
    return f"{found.st_ino} {found.st_mode} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def _save(taken: Taken, store: Store, latest: Snapshot, event: Event, started: float) -> None:
    """The same work is listed once, under the last call that found it so."""
    if not (taken.files or taken.skipped):
        return
    is_same = _contents(latest.get("files", {})) == _contents(taken.files)
    before = "session start" if event.kind == START else f"{event.tool} {summary(event)}"
    fields = describe(taken, before, event.session, started)
    store.add_snapshot(fields, latest.get("id", 0) if is_same else 0)
    if store.is_overdue() or (not is_same and store.is_full()):
        store.trim()


def _contents(files: dict[str, list[Any]]) -> dict[str, list[Any]]:
    return {name: entry[:2] for name, entry in files.items()}


def describe(taken: Taken, before: str, session: str, when: float) -> Snapshot:
    return {
        "time": timestamp(when),
        "project": taken.top,
        "session": session,
        "before": before,
        "files": taken.files,
        "skipped": dict(islice(taken.skipped.items(), MOST_SKIPS_LISTED)),
        "skipped_count": len(taken.skipped),
    }
