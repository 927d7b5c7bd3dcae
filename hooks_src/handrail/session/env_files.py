"""The secret values in the project's env files.

The files are read on every call, so that a changed value is known at once and none is stored.
Only the search for them is remembered.
"""

from __future__ import annotations

import json
import os
import time

from ..config import inside
from ..secret_text import is_random_value, is_secret_name
from . import FORMAT, Event, top_of, write_whole, written_at

USUAL = (".env", ".env.local")  # looked for on every call
SEARCH_EVERY = 60  # seconds
MOST_FOLDERS, DEEPEST = 2000, 4
UNSEARCHED = ("node_modules", "vendor", "venv", "target", "__pycache__", ".git", ".venv", ".claude")
LARGEST = 256_000
SHORTEST_SECRET, LONGEST_WORD = 8, 12


def secret_values(event: Event) -> dict[str, str]:
    """Each value, with the name of its variable."""
    root = event.config.root
    roots = {root} if event.cwd == root else {root, top_of(event.cwd, event.config) or root}
    paths = {f"{folder}/{name}" for folder in {*roots, event.cwd} for name in USUAL}
    for folder in roots:
        paths.update(_found_in(folder, event))
    values = {}
    for path in sorted(paths):
        for name, value in _variables(path):
            values.update(dict.fromkeys(_secrets_in(name, value), name))
    return values


def _found_in(root: str, event: Event) -> list[str]:
    kept = event.scratch_file("env files", root, str(FORMAT))
    may_have_made_one = event.name == "PostToolUse" and ".env" in event.target()
    paths: list[str] | None = None
    try:
        if not may_have_made_one and 0 <= time.time() - written_at(kept) < SEARCH_EVERY:
            with open(kept, "rb", buffering=0) as file:
                return list(json.load(file))
        paths = _search(root, event)
        write_whole(kept, json.dumps(paths).encode())
    except (OSError, ValueError):
        pass  # without a place to remember them, masking is only slower
    return _search(root, event) if paths is None else paths


def _search(root: str, event: Event) -> list[str]:
    from ..facts.secret_files import has_secret_name

    found, folders = [], [(root, DEEPEST if inside(event.config.home, root) else 0)]
    for folder, depth in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    name = entry.name
                    if entry.is_dir(follow_symlinks=False):
                        if (
                            name not in UNSEARCHED
                            and depth < DEEPEST
                            and len(folders) < MOST_FOLDERS
                        ):
                            folders.append((f"{folder}/{name}", depth + 1))
                    elif (".env" in name or name == ".dev.vars") and has_secret_name(name):
                        found.append(f"{folder}/{name}")
        except OSError:
            continue
    return found


def _variables(path: str) -> list[tuple[str, str]]:
    # A password manager may serve the file as a named pipe, which would hang the hook.
    if not (os.access(path, os.R_OK) and os.path.isfile(path)):
        return []
    with open(path, "rb", buffering=0) as file:
        text = file.read(LARGEST).decode(errors="replace").removeprefix("\ufeff")
    found = []
    for line in text.splitlines():
        name, _, value = map(str.strip, line.lstrip("# \t").removeprefix("export ").partition("="))
        quoted = value.startswith(("'", '"'))
        value = value[1:].partition(value[0])[0] if quoted else value.partition(" #")[0].rstrip()
        if len(value) >= SHORTEST_SECRET and name.isidentifier():
            found.append((name, value))
    return found


def _secrets_in(name: str, value: str) -> list[str]:
    """Of a URL, only the credentials are secret."""
    if "://" not in value:
        secret = is_secret_name(name) or is_random_value(name, value)
        return [value] if secret and not _is_ordinary(value) else []
    address, _, query = value.partition("://")[2].partition("?")
    login = address.rpartition("@")[0]
    user, _, password = login.partition(":")
    found = [part for pair in query.split("&") for part in _secrets_in(*pair.partition("=")[::2])]
    if not _is_ordinary(password):
        return [*found, password]
    if (password and not password.isalpha() and "$" not in password) or is_random_value("", user):
        return [*found, login]  # alone, so short a password would match all kinds of text
    return found


def _is_ordinary(value: str) -> bool:
    """A short word or number, a reference to another variable, or a path."""
    if len(value) < SHORTEST_SECRET or value.startswith(("${", "$(", "./", "~/")):
        return True
    is_word = value.isalpha() and (value[1:].islower() or value.isupper())
    return (is_word or value.isdecimal()) and len(value) <= LONGEST_WORD
