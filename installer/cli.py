"""The `handrail` command: `init`, and every command of guard.py, run from the installed code."""

from __future__ import annotations

import os
import sys

from handrail.commands import cli


def main() -> int:
    argv = sys.argv[1:]
    if sys.getfilesystemencoding() != "utf-8":  # as in guard.py
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.argv])
    if argv[:1] == ["init"]:
        from . import init  # Copier is slow to import

        return init.main(argv[1:])
    if argv[:1] in ([], ["-h"], ["--help"]):
        print("To install or refresh the guards: handrail init [DIR], or handrail init --user\n")
    return cli.main(argv, prog="handrail")
