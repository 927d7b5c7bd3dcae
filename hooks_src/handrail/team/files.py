"""The team's own rules, from guards.yaml and guards.d/. They apply whichever guards are chosen."""

from __future__ import annotations

import os
import sys

from ..base.cache import remembered
from ..base.config import Config
from ..base.paths import ENGINE, real
from ..facts.disk import Facts
from .paths import PathList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .paths import Entry

SUFFIXES = (".yaml", ".yml")
LARGEST_FILE = 1_000_000


class Team:
    def __init__(self, config: Config, read: dict[str, Any], unreadable: list[str]) -> None:
        self.config = config
        self.rules: list[Entry] = read["rules"]
        self.by_program: dict[str, list[int]] = read["by_program"]  # places in `rules`
        self.paths = {key: PathList(key, entries) for key, entries in read["paths"].items()}
        self.exceptions: list[Entry] = read["exceptions"]
        self.context: list[str] = read["context"]
        self.problems: list[str] = unreadable + read["problems"]  # each `file:line: the fix`

    def is_zero_access(self, path: str) -> bool:
        listed, facts = self.paths["zero_access"], Facts(self.config)
        return bool(listed.entries) and any(listed.find(p, facts) for p in {path, real(path)})


def load_team(config: Config) -> Team:
    """Reads the files every time, and parses them only when they or the engine have changed."""
    texts, unreadable = _texts(config.claude_dir)

    def work_out() -> dict[str, Any]:
        from .reader import read

        return read(texts)

    engine = (f"{ENGINE}/{name}" for name in ("config.json", "team/reader.py"))
    stamps = [sys.hexversion, *(os.stat(p).st_mtime_ns for p in engine if os.path.exists(p))]
    version = str(stamps) + "".join(f"{name} {len(text)} {text}" for name, text in texts.items())
    # A user-wide engine serves many repositories. Two that share a number only cost a parse.
    name = f"team-{sum(os.fsencode(config.claude_dir)) % 256}"
    return Team(config, remembered(name, version, work_out), unreadable)


def _texts(folder: str) -> tuple[dict[str, str], list[str]]:
    """The text of each rules file by its name, and why any could not be read."""
    texts, problems = {}, []
    names = ["guards" + suffix for suffix in SUFFIXES]
    try:
        packs = os.listdir(folder + "/guards.d") if os.path.lexists(folder + "/guards.d") else []
        names += sorted(f"guards.d/{n}" for n in packs if n.lower().endswith(SUFFIXES))
    except OSError as error:
        problems.append(f"guards.d: it must be a folder that you can read ({error.strerror})")
    for name in names:
        path = f"{folder}/{name}"
        if not os.path.lexists(path) or "/." in name:  # editors and macOS leave hidden files
            continue
        try:
            if os.stat(path).st_size > LARGEST_FILE or not os.path.isfile(path):
                problems.append(f"{name}: it must be a file of at most {LARGEST_FILE:,} bytes")
                continue
            with open(path, encoding="utf-8", errors="surrogateescape") as file:
                texts[name] = file.read()
        except OSError as error:
            problems.append(f"{name}: it must be a file that you can read ({error.strerror})")
    return texts, problems
