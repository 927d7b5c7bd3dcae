"""The engine's form of a path: absolute, with forward slashes."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

WINDOWS = os.name == "nt"


def real(path: str) -> str:
    """The engine's form of a path: absolute, links resolved, forward slashes."""
    resolved = os.path.realpath(path)
    return resolved.replace("\\", "/") if WINDOWS else resolved


ENGINE = real(os.path.dirname(os.path.dirname(__file__)))


def ancestors(path: str) -> Iterator[str]:
    """`path` and each folder above it, short of the disk's root."""
    while "/" in path:
        yield path
        path = path.rpartition("/")[0]


def working_trees(path: str) -> Iterator[str]:
    """The top of each git working tree that holds `path`, the nearest first."""
    return (folder for folder in ancestors(path) if os.path.exists(folder + "/.git"))


def inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def is_absolute(path: str) -> bool:
    return path[:1] == "/" or (path[1:3] in (":/", ":\\", ":") and path[0].isalpha())
