"""The files that Claude Code attaches for an `@` in a prompt or in its notes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from glob import escape, glob

from ..base.config import Config

# In quotes, or up to the last letter or digit before a blank. `#L10` picks lines.
MENTION = re.compile(r'(?:^|(?<=[\s\u3002\u3001\uff1f\uff01]))@(?:"([^"]+)"|(\S*[A-Za-z0-9_]))')
CODE = re.compile(r"(?s)```.*?```|`[^`\n]*`")
DEEPEST_IMPORT = 5


def mentioned(text: str, folder: str, home: str) -> list[str]:
    """Those that exist."""
    names = ((quoted or bare).partition("#")[0] for quoted, bare in MENTION.findall(text))
    spelled = (home + name[1:] if name[:2] in ("~", "~/") else name for name in names if name)
    paths = (os.path.normpath(os.path.join(folder, name)).replace("\\", "/") for name in spelled)
    return [path for path in dict.fromkeys(paths) if os.path.exists(path)]


def imported(config: Config, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each file of notes, or that one leads to, with each file that it imports."""
    rules = glob(escape(config.root) + "/.claude/rules/**/*.md", recursive=True)
    notes = [f"{config.root}/{name}" for name in names] + [config.user_dir + "/CLAUDE.md"]
    waiting = [(path, 0) for path in notes + rules]
    for path, depth in waiting:
        if depth < DEEPEST_IMPORT and os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                text = CODE.sub("", file.read(1_000_000))
            for found in mentioned(text, os.path.dirname(path), config.home):
                yield path, found
                waiting += [] if any(found == each for each, _ in waiting) else [(found, depth + 1)]
