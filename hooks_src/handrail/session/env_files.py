"""The secret values in the project's env files and in the process's environment.

The files are read on every call, so that a changed value is known at once and none is stored.
Only the search for them is remembered.
"""

from __future__ import annotations

import json
import os
import time

from ..base.calls import Event
from ..base.paths import inside
from ..sensitive.variables import is_secret_name, secrets_of
from ..syntax.env_file import variables
from .state import read_json, scratch_file, start_of, top_of, write_whole, written_at

USUAL = (".env", ".env.local")  # looked for on every call
SEARCH_EVERY = 60  # seconds
MOST_FOLDERS, MOST_WATCHED, DEEPEST = 2000, 50, 4
LARGEST = 256_000


def secret_values(event: Event, output: str = "") -> dict[str, str]:
    """Each value, with the name of its variable. `output` is the text that is to be masked."""
    if event.secrets is None:
        root = event.config.root
        roots = {root} if event.cwd == root else {root, top_of(event.cwd, event.config) or root}
        paths = {f"{folder}/{name}" for folder in {*roots, event.cwd} for name in USUAL}
        for folder in roots:
            paths.update(_found_in(folder, event, output))
        # The environment is full of ids that look random, so there the name has to say it.
        given = [
            (name, value.split("\n"))
            for name, value in event.config.environ.items()
            if "@" in value or is_secret_name(name)
        ]
        for path in sorted(paths):
            given += variables(start_of(path, LARGEST) or "", commented_too=True)
        event.secrets = secrets_of(given)
    return event.secrets


def _found_in(root: str, event: Event, output: str) -> list[str]:
    """Between whole searches, the outermost folders are searched again when they change."""
    if inside(event.config.home, root):
        return _search([root], root, deepest=0)[1]
    kept = scratch_file(event, "env search", root)
    searched, folders, files = read_json(kept) or (0, [], [])
    # `process.env` in a listing of source code is no sign of a file.
    is_named = event.outcome == "ok" and (".env" in event.target or "/.env" in output)
    if is_named or not 0 <= time.time() - searched < SEARCH_EVERY:
        searched, folders, files, changed = time.time(), [], [], [root]
    else:
        since = written_at(kept)
        changed = [folder for folder in folders if written_at(folder) >= since] if output else []
    if changed:
        more_folders, more_files = _search(changed, root, DEEPEST, known=frozenset(folders))
        folders = list(dict.fromkeys(folders + more_folders))[:MOST_WATCHED]
        files = sorted({*files, *more_files})
        try:
            write_whole(kept, json.dumps([searched, folders, files]).encode())
        except OSError:
            return list(files)  # without a place to remember them, masking is only slower
    return list(files)


def _search(
    folders: list[str], root: str, deepest: int, known: frozenset[str] = frozenset()
) -> tuple[list[str], list[str]]:
    """The folders that were searched, outermost first, and the env files in them."""
    from ..facts.disposable import NOT_WALKED
    from ..sensitive.file_names import has_secret_name

    files, unsearched = [], (*NOT_WALKED, ".git", ".claude")
    for folder in folders:
        goes_deeper = folder.count("/") - root.count("/") < deepest
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        for entry in entries:
            name, path = entry.name, f"{folder}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                is_wanted = goes_deeper and name not in unsearched and path not in known
                if is_wanted and len(folders) < MOST_FOLDERS:
                    folders.append(path)
            elif (".env" in name or name == ".dev.vars") and has_secret_name(name):
                files.append(path)
    return folders, files
