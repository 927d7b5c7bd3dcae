"""Masking a failed command's output where the client has not loaded our mod, on Linux.

The client runs a start-up script before each command, and collects the output in a file. So a trap
in that script can have the file masked before the client reads it, and leave the exit code alone.
"""

from __future__ import annotations

import json
import os
import shlex
import sys
from collections.abc import Callable

from ..base.calls import Event
from ..base.config import ROOT_VARIABLE
from ..base.paths import ENGINE

MASK = "HandrailMask"  # the event that the mod sends too
LARGEST = 20_000_000  # bytes


def add(script: str, event: Event) -> None:
    config, payload = event.config, {"hook_event_name": MASK, "session_id": event.session}
    hook = shlex.join([sys.executable, "-I", "-S", os.path.dirname(ENGINE) + "/guard.py"])
    action = (  # tracing is switched off first, so that it shows none of this
        "{ set +x -- $?; } 2>/dev/null; [ $1 = 0 ] || [ ! -s /proc/$$/fd/1 ] || "
        f"printf %s {shlex.quote(json.dumps(payload))} | HANDRAIL_SHELL=$$ "
        f"{ROOT_VARIABLE}={shlex.quote(config.root)} {hook} >/dev/null 2>&1 || :"
    )
    with open(script, "a", encoding="utf-8") as file:
        file.write(f"\ntrap {shlex.quote(action)} EXIT\n")


def map_output(shell: str, change: Callable[[str], str]) -> None:
    path = os.path.realpath(f"/proc/{shell}/fd/1")
    # After `exec >build.log` it is a file of the user's, which is not ours to change.
    is_the_client_s = path.endswith(".output") and os.path.dirname(path).endswith("/tasks")
    if is_the_client_s and os.path.getsize(path) <= LARGEST:
        with open(path, "r+", encoding="utf-8", errors="surrogateescape", newline="") as file:
            text = file.read()
            if (masked := change(text)) != text:
                file.seek(0)
                file.write(masked)
                file.truncate()
