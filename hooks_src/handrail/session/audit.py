"""Writing the log: one JSON line for each call, and one for its outcome."""

from __future__ import annotations

import json
import time

from ..sensitive.text import mask, mask_passwords
from .env_files import secret_values
from .event import FORMAT, Event, open_private

LONGEST = 2000
LONGEST_READ = 40_000  # far enough past the cut that no secret is cut before it is recognised


def record_call(event: Event, verdict: str, rule: str) -> None:
    record(event, "call", {**_about_call(event), "verdict": verdict, "rule": rule})


def record_outcome(event: Event) -> None:
    """The error's text is output, so only an exit code is taken from it."""
    payload = event.payload
    outcome = "ok" if event.name == "PostToolUse" else "failed"
    code = str(payload.get("error", "")).partition("\n")[0].partition("Exit code ")[2][:9]
    fields = {
        "outcome": "interrupted" if payload.get("is_interrupt") else outcome,
        "exit": int(code) if code.isdecimal() else None,
        "ms": payload.get("duration_ms"),
    }
    record(event, "result", {**_about_call(event), **fields})


def _about_call(event: Event) -> dict[str, object]:
    return {
        "subagent": event.payload.get("agent_id") or "",
        "id": event.payload.get("tool_use_id") or "",
        "tool": event.tool,
        "target": summary(event),
    }


def summary(event: Event) -> str:
    """The call's command or path, fit to be stored: no file contents and no secrets."""
    text = event.target()[:LONGEST_READ]
    if event.tool == "PowerShell":
        from .contents import without_powershell_contents

        text = without_powershell_contents(text)
    elif "<<" in text or (("echo " in text or "printf " in text) and _may_store(text)):
        from .contents import without_bash_contents

        text = without_bash_contents(text)
    text = mask_passwords(mask(text, secret_values(event)))
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _may_store(command: str) -> bool:
    """Spares the many commands that only print a heading from compiling any pattern."""
    redirects = command.count(">") - sum(map(command.count, (">&", ">/dev/", "> /dev/")))
    piped = command.partition("|")[2]
    takers = ("tee", "sponge", "login", "secret", "sudo -S")
    return redirects > 0 or len(command) == LONGEST_READ or any(word in piped for word in takers)


def record(event: Event, kind: str, fields: dict[str, object]) -> None:
    now = timestamp(time.time())
    line = {"v": FORMAT, "time": now, "event": kind, "project": event.config.root}
    data = json.dumps({**line, "session": event.session, **fields}, separators=(",", ":")) + "\n"
    path = f"{event.config.state_dir}/log/{now[:10]}.jsonl"
    # One unbuffered write in append mode, so that parallel hooks never interleave.
    with open(path, "ab", buffering=0, opener=open_private) as file:
        first_today = file.tell() == 0
        if file.write(data.encode()) != len(data):
            raise OSError(f"there is no room for a whole line in {path}")
    if first_today:
        from .tidy import remove_old_state

        remove_old_state(event.config)


def timestamp(seconds: float) -> str:
    """In UTC, so that times sort as text."""
    whole = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
    return f"{whole}.{int(seconds % 1 * 1000):03}Z"
