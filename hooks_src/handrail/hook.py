"""Claude Code's side of things: a payload in, a reply and an exit code out."""

from __future__ import annotations

import json
import os
import sys

from . import config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GATES = ("PreToolUse", "PreSkillShellCommand")


def answer(raw: bytes) -> int:
    try:
        payload = json.loads(raw)
    except ValueError as error:
        raise ValueError(f"the hook's input is not JSON ({error})") from error
    if not isinstance(payload, dict):
        raise ValueError("the hook's input is not a JSON object")
    event = payload.get("hook_event_name", "PreToolUse")
    cwd = config.real(payload.get("cwd") or ".")
    settings = config.load(os.environ.get("CLAUDE_PROJECT_DIR") or cwd, os.environ, cwd)
    reply = _gate(event, payload, cwd, settings) if event in GATES else {}

    if reply:
        sys.stdout.write(json.dumps(reply) + "\n")
        sys.stdout.flush()
    decision = reply.get("hookSpecificOutput", {})
    if decision.get("permissionDecision") != "deny":
        return 0
    sys.stderr.buffer.write(decision["permissionDecisionReason"].encode(errors="replace") + b"\n")
    sys.stderr.flush()
    return 2


def _gate(event: str, payload: dict[str, Any], cwd: str, settings: config.Config) -> dict[str, Any]:
    from .facts import Facts
    from .judge import judge

    if not isinstance(payload.get("tool_input"), dict):
        raise ValueError("the hook's input has no tool_input object")
    judgement = judge(payload.get("tool_name", "Bash"), payload["tool_input"], cwd, Facts(settings))
    verdict, message = judgement.verdict, judgement.message
    if verdict == "pass":
        return {}  # never "allow", which would skip the user's own prompt
    if verdict == "warn":
        told = {"hookEventName": event, "additionalContext": message}
        return {"systemMessage": message, "hookSpecificOutput": told}
    decision = {"permissionDecision": verdict, "permissionDecisionReason": message}
    return {"hookSpecificOutput": {"hookEventName": event, **decision}}
