"""What would be gone for good if a path in the project were deleted or replaced."""

from __future__ import annotations

from itertools import islice

from ..base.effects import IGNORED, TRACKED, UNTRACKED, Run, first_of
from ..base.paths import inside
from ..sensitive.file_names import has_secret_name
from .disk import Facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOST_COUNTED = 2000
COMPILED = ("\x7fELF", "\ufffd\ufffd\ufffd\ufffd\x0c", "\ufffd\ufffd\ufffd\ufffd\x07", "MZ\ufffd")
DATABASES = (".db", ".sqlite", ".sqlite3", ".duckdb", ".tfstate", ".sql", ".dump")
DATA_FOLDERS = {"data", "uploads", "media", "storage", "pgdata", "backups"}
CACHE_SIGNS = ("CACHEDIR.TAG", "pyvenv.cfg")


def unsaved(path: str, run: Run, facts: Facts) -> list[str]:
    """Uncommitted edits, untracked files, and ignored files that no build remakes."""
    by_team = facts.is_settled(run.script)  # the team knows what its builds remake

    def matters(file: str, code: str) -> bool:
        if facts.is_declared_disposable(file):
            return False
        return not by_team or code != IGNORED or _is_never_built(file, facts)

    files = (pair for pair in _uncommitted(path, facts) if matters(*pair))
    lost = (file for file, code in files if not was_saved(file, code, run))
    named = list(islice(lost, MOST_COUNTED))
    # The folder stands for the rest, so that lifting each named file does not lift those too.
    return [*named, path] if next(lost, None) else named


def _is_never_built(file: str, facts: Facts) -> bool:
    *folders, name = facts.short(file).lower().split("/")
    return has_secret_name(name) or name.endswith(DATABASES) or not DATA_FOLDERS.isdisjoint(folders)


def was_saved(file: str, code: str, run: Run) -> bool:
    """Whether an earlier command of the same call copied, stashed or committed this file."""
    kind = code if code in (IGNORED, UNTRACKED) else TRACKED
    return any(inside(file, path) for path, saved in run.saved if saved == kind)


def name_some(files: list[str], facts: Facts) -> str:
    names = [facts.short(file) for file in files[:3]]
    if len(files) > 3:
        return f"{', '.join(names)} and {len(files) - 3} more"
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]}"
    return first_of(names)


def _uncommitted(path: str, facts: Facts) -> Iterator[tuple[str, str]]:
    if not facts.exists(path):
        return
    repository = facts.repository(path)
    is_clone = repository and repository.shared == path + "/.git" and path != facts.config.root
    if (
        repository
        and is_clone
        and not facts.disposable_part(path)
        and not repository.is_all_pushed()
    ):
        yield repository.shared, UNTRACKED
    changes = repository.changes(path) if repository else {path: UNTRACKED}
    for changed, code in (changes if isinstance(changes, dict) else {path: UNTRACKED}).items():
        facts.seconds_left()
        if code not in (UNTRACKED, IGNORED):
            if facts.exists(changed):
                yield changed, code
            continue
        built = facts.disposable_part(changed) if code == IGNORED else facts.is_disposable(changed)
        if not built:
            yield from _not_remade(changed, code, facts)


def _not_remade(path: str, code: str, facts: Facts) -> Iterator[tuple[str, str]]:
    if facts.is_link(path):
        return
    if not facts.is_folder(path):
        start = facts.text_of(path, 8)
        if start and not start.startswith(COMPILED):
            yield path, code
        return
    names = facts.names_in(path)
    if facts.is_file(path + "/.git") and path != facts.config.root:  # a worktree has its own status
        worktree = facts.repository(path)
        if worktree and worktree.changes(path) != {path: UNTRACKED}:
            yield from _uncommitted(path, facts)
            return
    if not any(sign in names for sign in CACHE_SIGNS):
        for name in names:
            built = facts.is_disposable_name(name)
            if not (built and (code == IGNORED or facts.is_disposable(f"{path}/{name}"))):
                yield from _not_remade(f"{path}/{name}", code, facts)
