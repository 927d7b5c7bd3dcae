"""From a tool call to its effects. Every tool ends in the same few effects, so one guard covers
`cat .env`, `Get-Content .env` and Read."""

from __future__ import annotations

from ..base.effects import Effect, Run
from ..base.limits import PAST_A_LIMIT, LimitError, why_unreadable
from ..base.marks import unmarked
from .trace import Trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..facts.disk import Facts

SHELL_TOOLS = {"Bash": "bash", "Monitor": "bash", "PowerShell": "powershell"}
LONGEST_COMMAND = 1_000_000
GRACE_SECONDS = 0.2  # past a limit, for judging what was found until then


def effects_of(tool: str, tool_input: dict[str, Any], cwd: str, facts: Facts) -> list[Effect]:
    trace = Trace(facts)
    call = Run(tool, [], cwd, tool)
    try:
        _follow(call, tool_input, trace)
    except PAST_A_LIMIT as error:
        trace.effects.insert(0, Effect("unreadable", call, text=why_unreadable(error)))
        facts.deadline += GRACE_SECONDS
    return trace.effects


def _follow(call: Run, tool_input: dict[str, Any], trace: Trace) -> None:
    if call.name == "Monitor" and "command" not in tool_input:
        return  # it listens to a socket
    try:
        if call.name in SHELL_TOOLS:
            call.source = text_field(tool_input, "command")
            run_command(call, SHELL_TOOLS[call.name], trace)
        else:
            from . import tools

            tools.describe(call, tool_input, trace)
    finally:
        trace.facts.pause_alarm()


def run_command(call: Run, dialect: str, trace: Trace) -> None:
    from .walk import Shell

    if len(call.source) > LONGEST_COMMAND:
        raise LimitError(f"it is longer than {LONGEST_COMMAND:,} characters")
    Shell(trace, call.cwd).run_text(call.source, call, dialect)


def text_field(tool_input: dict[str, Any], key: str, default: str | None = None) -> str:
    value = default if tool_input.get(key) is None else tool_input[key]
    if not isinstance(value, str):
        raise ValueError(f"the hook's input has no text in tool_input.{key}")
    return unmarked(value)
