"""Claude Code's side of things: a payload in, a reply and an exit code out.

Judging may fail only loudly, through guard.py. Everything else runs inside `Aside`.
"""

from __future__ import annotations

import json
import os
import sys
import time

from .base import config
from .base.paths import real
from .session.event import Event, top_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .facts.disk import Facts
    from .judge import Judgement

    Reply = dict[str, Any]  # what goes in `hookSpecificOutput`

LAST_SECONDS = 0.3  # for a snapshot, when judging has used up its own time


def answer(raw: bytes) -> int:
    try:
        payload = json.loads(raw)
    except ValueError as error:
        raise ValueError(f"the hook's input is not JSON ({error})") from error
    if not isinstance(payload, dict):
        raise ValueError("the hook's input is not a JSON object")
    cwd = real(payload.get("cwd") or ".")
    settings = config.load(os.environ.get("CLAUDE_PROJECT_DIR") or cwd, os.environ, cwd)
    event = Event(payload, cwd, settings)
    reply = HANDLERS[event.name](event) if event.name in HANDLERS else {}

    output: dict[str, Any] = {"systemMessage": "\n".join(event.notices)} if event.notices else {}
    if reply:
        output["hookSpecificOutput"] = {"hookEventName": event.name, **reply}
    if output:
        sys.stdout.write(json.dumps(output) + "\n")
        sys.stdout.flush()
    if reply.get("permissionDecision") != "deny":
        return 0
    sys.stderr.buffer.write(reply["permissionDecisionReason"].encode(errors="replace") + b"\n")
    sys.stderr.flush()
    return 2


class Aside:
    """Work whose failure changes no verdict. The user hears of it once in a session."""

    def __init__(self, event: Event, job: str) -> None:
        self.event, self.job = event, job

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Exception):
            return False
        from .session.once import is_first_time

        if is_first_time(self.event, "failed", self.job):
            why = str(error) or type(error).__name__
            self.event.notices.append(f"Handrail could not {self.job}: {why}. It still guards.")
        return True


def _before_call(event: Event) -> Reply:
    try:
        judgement = _judge(event)
    except Exception as error:
        _log_call(event, "error", "crash." + type(error).__name__)
        raise
    _log_call(event, judgement.verdict, judgement.rule)
    if judgement.verdict == "pass":
        return {}  # never "allow", which would skip the user's own prompt
    from .sensitive.text import mask

    values = {}
    with Aside(event, "mask secrets in its message"):  # it may quote a script or a variable
        from .session.masking import secrets_shown

        values = secrets_shown(judgement.message, event)
    message = mask(judgement.message, values)
    if judgement.verdict != "warn":
        return {"permissionDecision": judgement.verdict, "permissionDecisionReason": message}
    from .session.once import is_first_hook

    if not is_first_hook(event, str(event.payload.get("tool_use_id")), message):
        return {}
    event.notices.append(message)
    return {"additionalContext": message}


def _judge(event: Event) -> Judgement:
    from .client.claude import call_of
    from .facts.disk import Facts
    from .judge import judge

    if not isinstance(event.payload.get("tool_input"), dict):
        raise ValueError("the hook's input has no tool_input object")
    facts = Facts(event.config)
    takes_snapshots = "snapshots" in event.config.guards
    judgement = judge(call_of(event.tool, event.payload["tool_input"], event.cwd), facts)
    if takes_snapshots and (at_stake := judgement.unless_kept()):
        judgement = judgement.less_kept(_recoverable(event, at_stake, facts))
    changes = [effect for effect in judgement.effects if effect.may_change_files()]
    asks = judgement.verdict == "ask"
    is_risky = changes or asks or event.tool.startswith("mcp__")
    if takes_snapshots and is_risky and judgement.verdict != "deny":
        with Aside(event, "take a snapshot"):
            from .session.risk import trees_at_risk

            seconds = LAST_SECONDS if time.monotonic() > facts.deadline else None
            for top in trees_at_risk(event, changes, asks, facts):
                _keep(event, top, seconds)
    return judgement


def _recoverable(event: Event, paths: set[str], facts: Facts) -> set[str]:
    started = time.monotonic()
    folders = {path.rpartition("/")[0] for path in paths}
    tops = {top_of(folder, event.config) for folder in folders} - {""}
    kept = {path for top in tops for path in _keep(event, top).intersection(paths)}
    facts.deadline += time.monotonic() - started  # a slow disk must not use up the judge's time
    return kept


def _keep(event: Event, top: str, seconds: float | None = None) -> set[str]:
    """Snapshot a working tree, once a call. Gives the session's new files that are now safe."""
    if top not in event.kept:
        event.kept[top] = set()
        with Aside(event, "take a snapshot"):
            from .session import baseline, snapshots

            event.kept[top] = baseline.new_files(event, snapshots.take(event, top, seconds))
    return event.kept[top]


def _log_call(event: Event, verdict: str, rule: str) -> None:
    if "audit" in event.config.guards:
        with Aside(event, "write its log"):
            from .session.audit import record_call

            record_call(event, verdict, rule)


def _after_call(event: Event) -> Reply:
    response = None
    if "secrets" in event.config.guards and event.name == "PostToolUse":
        with Aside(event, "mask secrets in a tool's output"):
            from .session.masking import masked_response

            response = masked_response(event)
    if "audit" in event.config.guards:
        with Aside(event, "write its log"):
            from .session.audit import record_outcome

            record_outcome(event)
    return {} if response is None else {"updatedToolOutput": response}


def _session_start(event: Event) -> Reply:
    from .session import notes, once, store, tidy

    settings, text = event.config, ""
    if once.is_first_hook(event):
        with Aside(event, "check its own files"):
            event.notices.append(notes.status_line(settings))
        if "context" in settings.guards:
            with Aside(event, "load the project's notes"):
                text = notes.context(event)
    if "snapshots" in settings.guards:
        for top in {top_of(folder, settings) for folder in (event.cwd, settings.root)} - {""}:
            _keep(event, top)
    with Aside(event, "remove old logs and snapshots"):
        tidy.remove_old_state(settings)
        store.trim_every_store(settings)
    return {"additionalContext": text} if text else {}


def _session_end(event: Event) -> Reply:
    if "audit" in event.config.guards:
        with Aside(event, "write its log"):
            from .session import audit, spend

            transcript = event.payload.get("transcript_path") or ""
            audit.record(event, "cost", {**spend.spent(transcript), "transcript": transcript})
    return {}


HANDLERS = {
    "PreToolUse": _before_call,
    "PreSkillShellCommand": _before_call,
    "PostToolUse": _after_call,
    "PostToolUseFailure": _after_call,
    "SessionStart": _session_start,
    "SessionEnd": _session_end,
}
