"""When a call needs a snapshot first. Calls that only read do not load this file."""

from __future__ import annotations

import os
import time

from ..base.calls import Call, EditFile, Event, Mcp
from ..base.effects import APPEND, EDIT, EMPTY_ONLY, IGNORED, Delete, Effect, Mirror, Start, Write
from ..base.limits import LimitError
from ..base.marks import known
from ..base.paths import real
from ..base.quick_start import cache
from .state import digest, scratch_file, top_of, written_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.disk import Facts

EVERY = 60  # seconds between snapshots, for calls whose effects are not fully known
CLOCK_GRAIN = 2  # seconds; some file systems round times this much
GIT_KEEPS_FILES = ("git.add", "git.push", "git.skip-hooks", "git.drop-branch")
# These overwrite files that their command lines need not name.
OVERWRITERS = ("patch", "unzip", "tar")
GIT_OVERWRITERS = {"apply", "--abort", "--skip", "--merge", "--keep"}


def trees_at_risk(
    event: Event, call: Call, effects: list[Effect], urgent: bool, facts: Facts
) -> set[str]:
    """The working trees to keep before this call runs. An `urgent` call waits for no clock.

    `effects` are those that may change a file here."""
    config = event.config
    trees: set[str] = set()
    folders = {event.cwd} if urgent or isinstance(call, Mcp) else set()
    # An edit that names the text that it replaces does not lose it.
    names_old_text = isinstance(call, EditFile) and all(old is not None for old, *_ in call.edits)

    @cache  # one command may name many thousands of files in a folder
    def top_above(folder: str) -> str:
        return top_of(folder, config)

    for effect in effects:
        folders.add(effect.by.cwd if known(effect.by.cwd) else event.cwd)
        if names_old_text or not _destroys(effect):
            continue
        if not (effect.path and known(effect.path[0])):  # it could be anything
            folders.add(event.cwd)
            urgent = True
            continue
        is_folder = os.path.isdir(effect.path)
        top = top_above(effect.path if is_folder else os.path.dirname(effect.path))
        if top and top not in trees and (urgent or _has_unkept_work(effect, top, event, facts)):
            trees.add(top)
    for folder in folders:
        top = top_of(folder if folder == event.cwd else real(folder), config)
        top = top or top_of(config.root, config)
        if top and (urgent or not 0 <= time.time() - written_at(tried_stamp(event, top)) < EVERY):
            trees.add(top)
    return trees


def tried_stamp(event: Event, top: str) -> str:
    return scratch_file(event, "tried", top)


def kept_stamp(event: Event, top: str) -> str:
    """Its time is the start of the last complete snapshot, in any session."""
    return f"{event.config.state_dir}/sessions/{digest('kept', top)}"


def _destroys(effect: Effect) -> bool:
    if isinstance(effect, Start):
        if effect.by.name == "git":
            return not GIT_OVERWRITERS.isdisjoint(effect.by.args)
        return effect.by.name in OVERWRITERS
    if isinstance(effect, Write):
        return effect.mode != APPEND
    if isinstance(effect, Delete):
        return not effect.is_new and effect.reach != EMPTY_ONLY
    is_git = effect.kind.startswith("git.") and effect.kind not in GIT_KEEPS_FILES
    return is_git or isinstance(effect, Mirror)


def _has_unkept_work(effect: Effect, top: str, event: Event, facts: Facts) -> bool:
    path = effect.path
    if not known(path) or "*" in path or path == top:
        return True
    if not os.path.lexists(path):
        # The name stands for whatever `find` will give `sed -i`.
        return isinstance(effect, Write) and effect.mode == EDIT
    if not os.path.isdir(path):
        found = os.lstat(path)
        if max(found.st_mtime, found.st_ctime) < written_at(kept_stamp(event, top)) - CLOCK_GRAIN:
            return False
    repository = facts.repository(path)
    try:  # judging has usually asked git this already
        changes = repository.changes(path) if repository else {}
    except LimitError:
        return True
    return not isinstance(changes, dict) or bool(set(changes.values()) - {IGNORED})
