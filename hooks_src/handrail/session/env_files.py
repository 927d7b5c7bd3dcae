"""The secret values in the project's env files.

The files are read on every call, so that a changed value is known at once and none is stored.
Only the search for them is remembered.
"""

from __future__ import annotations

import json
import os
import time

from ..base.calls import Event
from ..base.paths import inside
from ..sensitive.text import is_random_value, is_secret_name
from ..syntax.env_file import variables
from .state import read_json, scratch_file, start_of, top_of, write_whole, written_at

USUAL = (".env", ".env.local")  # looked for on every call
SEARCH_EVERY = 60  # seconds
MOST_FOLDERS, MOST_WATCHED, DEEPEST = 2000, 50, 4
LARGEST = 256_000
SHORTEST_SECRET, LONGEST_WORD = 8, 12
NOT_VALUES = ("${", "$(", "./", "../", "~/", "-----", "your-", "your_")


def secret_values(event: Event, output: str = "") -> dict[str, str]:
    """Each value, with the name of its variable. `output` is the text that is to be masked."""
    if event.secrets is None:
        root = event.config.root
        roots = {root} if event.cwd == root else {root, top_of(event.cwd, event.config) or root}
        paths = {f"{folder}/{name}" for folder in {*roots, event.cwd} for name in USUAL}
        for folder in roots:
            paths.update(_found_in(folder, event, output))
        event.secrets = {
            secret: name
            for path in sorted(paths)
            for name, values in variables(start_of(path, LARGEST) or "", commented_too=True)
            for value in values
            if len(value) >= SHORTEST_SECRET
            for secret in _secrets_in(name, value)
        }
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


def _secrets_in(name: str, value: str) -> list[str]:
    """Of a URL or a connection string, only the credentials are secret."""
    found = []
    if "=" in value:
        for pair in value.replace("?", ";").replace("&", ";").split(";"):
            key, _, part = map(str.strip, pair.partition("="))
            if key.isidentifier() and "=" not in part[:-2]:  # only as base64's padding
                found += _secrets_in(key, part)
    is_address = name.upper().endswith(("URL", "URI"))
    if "://" not in value and not is_address:
        is_secret = is_secret_name(name) or is_random_value(name, value)
        return [*found, value] if is_secret and not _is_ordinary(value) else found
    login, _, place = value.split("://", 1)[-1].partition("?")[0].rpartition("@")
    user, _, password = login.partition(":")
    if "WEBHOOK" in name.upper():
        found += [part for part in place.split("/")[1:] if is_random_value("", part)]
    if not _is_ordinary(password):
        return [*found, password]
    if (password and not password.isalpha() and "$" not in password) or is_random_value("", user):
        return [*found, login]  # alone, so short a password would match all kinds of text
    return found


def _is_ordinary(value: str) -> bool:
    """A short word or number, a placeholder, a reference to another variable, or a path."""
    if len(value) < SHORTEST_SECRET or value.lower().startswith(NOT_VALUES):
        return True
    if value[0] == "$" and value[1:].isidentifier() and value.isupper():
        return True
    if "/" in value and (value.endswith((".json", ".pem", ".key")) or os.path.exists(value)):
        return True
    is_word = value.isalpha() and (value[1:].islower() or value.isupper())
    return (is_word or value.isdecimal()) and len(value) <= LONGEST_WORD
