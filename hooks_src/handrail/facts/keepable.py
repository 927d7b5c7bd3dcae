"""What no snapshot keeps, as far as a file's name and size tell."""

from __future__ import annotations

import os
import stat
from posixpath import basename

from ..base.paths import inside
from ..sensitive.file_names import has_secret_name
from .disk import Facts
from .secret_files import is_store

LARGEST_FILE = 10_000_000
SECRET = "secret"  # pragma: allowlist secret


def why_not_kept(path: str, found: os.stat_result, facts: Facts) -> str:
    """Stricter than the guards about secrets: an edit to a tracked `.env` is one too."""
    name = basename(path).lower()
    if not (stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode)):
        return "not a regular file"
    private = name == ".npmrc" or inside(path, facts.config.user_dir) or is_store(path, facts)
    if private or has_secret_name(name):
        return SECRET
    return "too large" if found.st_size > LARGEST_FILE else ""


def can_never_keep(path: str, facts: Facts) -> bool:
    try:
        return bool(why_not_kept(path, os.lstat(path), facts))
    except OSError:
        return True
