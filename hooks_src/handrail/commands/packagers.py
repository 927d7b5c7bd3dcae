"""Packagers that would ship the engine, and that only the team's own files can tell not to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

# The manifest, what in it takes every file, what narrows that, where to exclude, and how.
PACKAGERS = [
    (
        "pyproject.toml",
        r"hatchling\.build",
        r"(?m)^\[tool\.hatch\.build(\.targets\.sdist)?\][^[]*^(only-include|include|packages)\b",
        "pyproject.toml",
        'exclude = [".claude"] under [tool.hatch.build.targets.sdist]',
    ),
    ("pyproject.toml", r"setuptools[-_]scm", "", "MANIFEST.in", "prune .claude"),
    (
        "Cargo.toml",
        r"(?m)^\[package\]",
        r"(?m)^(include\b|publish\s*=\s*false)",
        "Cargo.toml",
        'exclude = [".claude"] under [package]',
    ),
    ("*.gemspec", r"ls-files", "", "*.gemspec", ".grep_v(/^\\.claude/) after its list of files"),
    (
        "composer.json",
        r'"name"',
        r'"type":\s*"project"',
        ".gitattributes",
        "/.claude export-ignore",
    ),
    ("Dockerfile", r"(?mi)^(COPY|ADD)( +--\S+)* +\./? ", "", ".dockerignore", ".claude"),
]


def notes(root: Path) -> Iterator[str]:
    def text(pattern: str) -> str:
        files = filter(Path.is_file, root.glob(pattern))
        return "".join(file.read_text("utf-8-sig", "replace") for file in files)

    for manifest, takes_all, narrows, where, line in PACKAGERS:
        is_narrowed = narrows and re.search(narrows, text(manifest))
        if (
            re.search(takes_all, text(manifest))
            and not is_narrowed
            and ".claude" not in text(where)
        ):
            yield f"What {manifest} builds holds .claude. To leave it out, add to {where}: {line}"
    if text(".claude/hooks/.npmignore") and text(".claude/hooks/.gitignore"):
        yield "npm reads .claude/hooks/.npmignore instead of the .gitignore there. Keep both alike."
