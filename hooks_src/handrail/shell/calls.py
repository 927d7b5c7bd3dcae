"""From a tool call to its effects. Every tool ends in the same few effects, so one guard covers
`cat .env`, `Get-Content .env` and Read."""

from __future__ import annotations

from ..base.calls import Call, RunShell
from ..base.effects import Effect, Run, Unreadable
from ..base.limits import PAST_A_LIMIT, LimitError, why_unreadable
from .trace import Trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.disk import Facts

LONGEST_COMMAND = 1_000_000
GRACE_SECONDS = 0.2  # past a limit, for judging what was found until then


def effects_of(call: Call, facts: Facts) -> list[Effect]:
    trace = Trace(facts)
    run = Run(call.tool, [], call.cwd, call.text if isinstance(call, RunShell) else call.tool)
    try:
        try:
            if isinstance(call, RunShell):
                run_command(run, call.dialect, trace)
            else:
                from . import tools

                tools.describe(call, run, trace)
        finally:
            facts.pause_alarm()
    except PAST_A_LIMIT as error:
        trace.effects.insert(0, Unreadable(run, why_unreadable(error)))
        facts.clock.deadline += GRACE_SECONDS
    return trace.effects


def run_command(call: Run, dialect: str, trace: Trace) -> None:
    from .walk import Shell

    if len(call.source) > LONGEST_COMMAND:
        raise LimitError(f"it is longer than {LONGEST_COMMAND:,} characters")
    Shell(trace, call.cwd).run_text(call.source, call, dialect)
