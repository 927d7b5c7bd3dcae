"""The other agents: how each is recognised, and how it wants its reply.

A payload is put into Claude Code's words, so the rules, the log and undo know one set of tools.
Claude Code's own calls never load this file. docs/agents.md says what each agent can do.
"""

from __future__ import annotations

import contextlib
import json
import os

from ..base.calls import AFTER, BEFORE, START, Event, Reply
from . import agent_tools, claude

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from .claude import Json

EVENTS = {"BeforeTool": "PreToolUse", "AfterTool": "PostToolUse"}  # Cursor's differ only in case
OUTPUTS = ("tool_response", "tool_result", "tool_output", "output")
EXIT_SIGNS = {"copilot": " completed with exit code ", "gemini": "\nExit Code: "}
STRANGER = (
    "Handrail does not know this agent, and does not guard it. It stops what it happens to "
    "recognise; other calls pass unjudged."
)


def _nested(event: Event, reply: Reply) -> Json:
    """As Claude Code wants it, less the masked output."""
    output: Json = json.loads(claude.encode(event, Reply(reply.verdict, reply.message))[0] or "{}")
    return output


def _copilot(event: Event, reply: Reply) -> Json:
    output = _nested(event, reply)
    if reply.message and reply.verdict not in ("ask", "deny"):
        output["additionalContext"] = reply.message
    if reply.output is not None:
        output["modifiedResult"] = {"resultType": "success", "textResultForLlm": reply.output}
    return output


def _by_decision(event: Event, reply: Reply) -> Json:
    """Blocking a result is the one way to replace it. A key that Codex does not know voids all."""
    output = _nested(event, reply)
    if reply.output is not None:
        text = reply.output if isinstance(reply.output, str) else json.dumps(reply.output)
        reason = f"{reply.message}\nThe call ran. With secrets masked, it gave:\n{text}"
        output |= {"decision": "block", "reason": reason.strip()}
    elif reply.verdict == "deny":
        output |= {"decision": "block", "reason": reply.message}
    return output


def _cursor(event: Event, reply: Reply) -> Json:
    output = _nested(event, reply)
    if reply.verdict == "deny":
        output |= {"permission": "deny", "user_message": reply.message}
        output["agent_message"] = reply.message
    elif reply.message:
        output["additional_context"] = reply.message
    if reply.output is not None:
        output["updated_mcp_tool_output"] = reply.output
        with contextlib.suppress(TypeError, ValueError):  # it comes as JSON text
            output["updated_mcp_tool_output"] = json.loads(reply.output)
    return output


def _plugin(event: Event, reply: Reply) -> Json:
    return {**_nested(event, reply), "output": reply.output}


class Agent:
    """`can` has `ask` (a person), `warn` (the model, before the call) and `mask` (any output).
    `notes` is the file that it gives the model by itself."""

    def __init__(self, reply: Callable[[Event, Reply], Json], can: str, notes: str) -> None:
        self.reply, self.can, self.notes = reply, can.split(), notes


AGENTS = {
    "copilot": Agent(_copilot, "ask warn mask", "AGENTS.md"),
    "cursor": Agent(_cursor, "", "AGENTS.md"),
    "codex": Agent(_by_decision, "warn mask", "AGENTS.md"),  # it runs a call that asks
    "gemini": Agent(_by_decision, "mask", "GEMINI.md"),  # with no terminal, an ask hangs
    "opencode": Agent(_plugin, "mask", "AGENTS.md"),
    "vscode": Agent(_nested, "ask warn", "AGENTS.md"),
    "unknown": Agent(_by_decision, "warn", "AGENTS.md"),
}
# For `check`: what makes a shell call of Claude Code's look like each agent's.
SIGNS: dict[str, Json] = {
    "copilot": {"timestamp": ""},
    "cursor": {"cursor_version": "", "hook_event_name": "preToolUse", "tool_name": "Shell"},
    "codex": {"turn_id": ""},
    "gemini": {"timestamp": "", "hook_event_name": "BeforeTool", "tool_name": "run_shell_command"},
    "opencode": {"tool_name": "bash"},
    "vscode": {"timestamp": "", "tool_use_id": "", "tool_name": "run_in_terminal"},
}


def name_of(payload: Json, environ: Mapping[str, str]) -> str:
    event, transcript = payload.get("hook_event_name"), str(payload.get("transcript_path"))
    wired_for = environ.get(claude.WIRED_FOR)
    if wired_for in ("codex", "opencode"):
        return wired_for
    if "cursor_version" in payload:
        return "cursor"
    if event in EVENTS or "GEMINI_SESSION_ID" in environ or "/chats/session-" in transcript:
        return "gemini"
    if event not in claude.EVENTS:
        return "unknown"
    if "turn_id" in payload or "/rollout-" in transcript:
        return "codex"
    if "timestamp" not in payload or "permission_mode" in payload:
        return "unknown"
    return "vscode" if "tool_use_id" in payload or "transcript_path" in payload else "copilot"


def event_of(payload: Json, environ: Mapping[str, str]) -> Event:
    name = name_of(payload, environ)
    agent, steps = AGENTS[name], agent_tools.steps_of(name, payload)
    output = next((payload[key] for key in OUTPUTS if key in payload), None)
    translated = {
        "hook_event_name": _event_name(payload, output),
        "session_id": payload.get("session_id") or payload.get("conversation_id", ""),
        "source": str(payload.get("source", "new")).replace("new", "startup"),
        "cwd": _folder(payload, steps[0][1], environ),
        "tool_name": steps[0][0],
        "tool_input": steps[0][1],
        "tool_response": _for_the_model(output),
    }
    event = claude.event_of({**payload, **translated}, environ)
    event.agent, event.name = name, payload.get("hook_event_name", event.name)
    event.can_ask = "ask" in agent.can and "CI" not in environ
    event.may_be_alone = name == "copilot"  # no payload shows -p
    event.warns_late = "warn" not in agent.can
    event.own_notes, event.watch_failures = [agent.notes], None
    event.attached = ()  # an `@` is Claude Code's way to attach a file
    event.wired_for = environ.get(claude.WIRED_FOR, "")
    event.given = json.dumps(steps, sort_keys=True)
    event.sent_at = str(payload.get("timestamp", ""))
    event.call = lambda: agent_tools.call_of(steps, event.cwd)
    event.target = " ".join(dict.fromkeys(claude.target_of(given) for _, given in steps))
    if event.kind == BEFORE and name == "unknown" and not isinstance(steps[0][1], dict):
        raise ValueError("it does not know this agent, and finds no tool_input object in its call")
    if event.kind == START and name == "unknown":
        event.kind = ""  # it would be told that Handrail is on
    if event.kind == AFTER:
        _note_failure(event, payload, output)
        if "mask" not in agent.can and not (name == "cursor" and event.tool.startswith("mcp__")):
            event.map_output = None
    return event


def encode(event: Event, reply: Reply) -> tuple[str, str, int]:
    """At exit 2 Copilot loses the reason. Of an unknown agent, exit 2 is the best guess."""
    if event.agent == "unknown":
        event.notices.append(STRANGER)
    if reply.verdict == "ask" and not event.can_ask:  # Codex would run it
        reply = Reply("deny", reply.message)
    output = AGENTS[event.agent].reply(event, reply)
    text = json.dumps(output) + "\n" if output else ""
    if event.agent != "unknown":
        return text, "", 0
    return (text, reply.message + "\n", 2) if reply.verdict == "deny" else (text, STRANGER, 0)


def _event_name(payload: Json, output: object) -> str:
    own = str(payload.get("hook_event_name", claude.MAIN_EVENT))
    name = EVENTS.get(own, own[:1].upper() + own[1:])
    is_call = "tool_name" in payload or "command" in payload
    return claude.MAIN_EVENT if is_call and output is None and name not in claude.EVENTS else name


def _folder(payload: Json, given: object, environ: Mapping[str, str]) -> str:
    roots = payload.get("workspace_roots") or ["."]  # of several, the variable names ours
    start = payload.get("cwd") or environ.get(claude.ROOT_VARIABLE) or roots[0]
    below = given.get(agent_tools.FOLDER) if isinstance(given, dict) else None
    return str(os.path.join(agent_tools.local_path(start), os.path.expanduser(below or "")))


def _for_the_model(output: object) -> object:
    if not isinstance(output, dict):
        return output
    return output.get("text_result_for_llm", output.get("llmContent", output))


def _note_failure(event: Event, payload: Json, output: object) -> None:
    code = str(payload.get("exit_code", ""))  # from our plugin
    if event.dialect and (sign := EXIT_SIGNS.get(event.agent)):
        _, found, rest = str(_for_the_model(output)).rpartition(sign)
        code = rest.partition("\n")[0].rstrip(">") if found else ""
    if code.isdecimal() and code != "0":
        event.outcome, event.exit_code = "failed", int(code[:9])
    elif isinstance(output, dict) and output.get("error"):
        event.outcome = "failed"
