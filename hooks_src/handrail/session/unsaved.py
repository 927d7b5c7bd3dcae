"""Finding a working tree's unsaved work: what git lists, in submodules too, and those of the
ignored files that a person may have made."""

from __future__ import annotations

import os
import stat
from itertools import islice
from posixpath import basename

from ..base.effects import IGNORED, UNTRACKED
from ..base.paths import ENGINE, ancestors
from ..base.quick_start import cache
from ..facts.disk import Facts
from ..facts.disposable import NOT_WALKED
from ..facts.git import REMOVED
from ..facts.loss import CACHE_SIGNS
from ..sensitive.file_names import has_secret_name
from .look import Look, lasting_signature
from .state import is_linked_worktree, start_of, status_of

MOST_WALKED = 500  # names in one ignored folder and below it; a person writes fewer
MOST_WATCHED = 1000  # names in a tree; git is quicker for more
SCRATCH = ("tmp", "temp")  # disposable, but people leave notes there


class Unsaved:
    """Names start at the top of the tree."""

    def __init__(self, look: Look, facts: Facts) -> None:
        self.top, self._look, self._facts = look.top, look, facts
        self.found: dict[str, os.stat_result] = {}
        self.kinds: dict[str, str] = {}  # name -> how it differs from its commit
        self.skipped: dict[str, str] = {}  # name -> why
        self.watched: dict[str, str] = {}  # path -> its signature, which new work would change
        self._is_output = cache(self._is_output_folder)
        self._add_repository(self.top)

    def name_of(self, path: str) -> str:
        return path[len(self.top) + 1 :]

    def add(self, path: str, kind: str) -> bool:
        """Gives whether it is a folder that git has not listed the files of."""
        found, name = status_of(path), self.name_of(path)
        if found and not stat.S_ISDIR(found.st_mode):
            self.found[name], self.kinds[name] = found, kind
        elif is_linked_worktree(path):
            self.skipped[name] = "another worktree"
            return False
        elif os.path.exists(path + "/.git"):
            self._add_repository(path)
            return False
        self.watched[path] = lasting_signature(found, self._look.started)
        return bool(found and stat.S_ISDIR(found.st_mode))

    def watch_all(self) -> bool:
        """Watch the committed files and their folders too, if they are few enough."""
        listed = {path for listing in self._look.listings.values() for path in listing}
        listed |= {f"{self.top}/{name}" for name in self.skipped}
        listed -= self._look.listings.keys()
        listed.add(ENGINE)  # hundreds of files, which an update overwrites anyway
        paths, folders = [self.top], [self.top]
        for folder in folders:
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        path = f"{folder}/{entry.name}"
                        if entry.name != ".git" and path not in listed:
                            paths.append(path)
                            folders += [path] if entry.is_dir(follow_symlinks=False) else []
                        if len(paths) > MOST_WATCHED:
                            return False
            except OSError:
                return False
        for path in paths:
            self.watched.setdefault(path, lasting_signature(status_of(path), self._look.started))
        return True

    def _add_repository(self, root: str) -> None:
        lines = (start_of(root + "/.gitmodules", 1_000_000) or "").split("\n")
        settings = (line.partition("=") for line in lines)
        paths = [value.strip().strip('"') for key, _, value in settings if key.strip() == "path"]
        inner = (f"{root}/{p}" for p in paths if {"", ".", ".."}.isdisjoint(p.split("/")))
        for path, kind in {**self._look.listing(root), **dict.fromkeys(inner, "")}.items():
            is_work = kind != REMOVED or os.path.lexists(path)  # as after `git rm --cached`
            if is_work and not self._is_left_out(path, kind, root) and self.add(path, kind):
                self._walk(path, root)

    def _walk(self, top: str, root: str) -> None:
        """The outermost folders first, so that notes are found beside a data set."""
        folders, room = [top], MOST_WALKED
        for folder in folders:
            try:
                with os.scandir(folder) as entries:
                    paths = [f"{folder}/{entry.name}" for entry in islice(entries, room + 1)]
            except OSError:
                self.skipped[self.name_of(folder)] = "unreadable"
                continue
            if len(paths) > room:
                self.skipped[self.name_of(folder)] = "too many ignored files"
                continue
            room -= len(paths)
            wanted = (path for path in paths if not self._is_left_out(path, IGNORED, root))
            folders += [path for path in wanted if self.add(path, IGNORED)]

    def _is_left_out(self, path: str, kind: str, root: str) -> bool:
        """Builds and secrets are expected among ignored files, so there they go unmentioned."""
        parts = [part for part in ancestors(path) if len(part) > len(root)]
        if kind == IGNORED:
            return has_secret_name(basename(path).lower()) or any(map(self._is_output, parts))
        for folder in reversed(parts[1:]) if kind == UNTRACKED else ():
            if self._facts.disposable.is_not_worth_keeping(basename(folder)):
                name, repository = self.name_of(folder), self._facts.repository(root)
                if name in self.skipped or (repository and repository.tracks(folder) is False):
                    self.skipped[name] = "build output"
                    return True
        return False

    def _is_output_folder(self, path: str) -> bool:
        name = basename(path)
        if name in NOT_WALKED or (self._facts.is_disposable_name(name) and name not in SCRATCH):
            return True
        return any(os.path.exists(f"{path}/{sign}") for sign in CACHE_SIGNS)
