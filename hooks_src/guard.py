#!/usr/bin/env python3
"""Handrail. With no arguments this is the Claude Code hook; try `guard.py --help` for the rest.

This file is compiled on every call, so it holds only the start-up and the one error boundary.
"""

import gc
import os
import sys

BROKEN = """Handrail is not working, so it cannot tell whether this call is safe: {}
To repair it, a person runs `.claude/hooks/guard.py check`, then \
`git checkout HEAD .claude/hooks`, or installs Handrail again (user-wide: `handrail init --user`).
To work without hooks meanwhile: claude --settings '{{"disableAllHooks": true}}'
"""


def main() -> int:
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("Handrail needs Python 3.9 or later.")  # the launcher then tries the next
    if sys.getfilesystemencoding() != "utf-8":  # clients and git spell names in UTF-8
        os.execv(sys.executable, [sys.executable, "-I", "-S", "-X", "utf8", *sys.argv])
    gc.disable()  # the process ends before any garbage matters
    sys.path.append(os.path.dirname(os.path.abspath(__file__)))  # last: it shadows nothing
    payload = b""
    try:
        if len(sys.argv) > 1 or sys.stdin.isatty():
            gc.enable()
            from handrail.commands.cli import main as run_command

            return run_command(sys.argv[1:])
        payload = sys.stdin.buffer.read()
        import handrail.base.quick_start  # noqa: F401
        from handrail.hook import answer

        os._exit(answer(payload))  # skips a teardown that takes longer than the judging
    except Exception as error:
        sys.stderr.write(BROKEN.format(type(error).__name__ + ": " + str(error)))
        # Exit 2 blocks, which at any other event would trap the session instead of a tool call.
        return 2 if b'"PreToolUse"' in payload or b'"hook_event_name"' not in payload else 3


if __name__ == "__main__":
    sys.exit(main())
