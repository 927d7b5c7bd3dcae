"""The whole pipeline for one tool call: effects, then findings, then a verdict."""

from __future__ import annotations

from . import guards, policy
from .facts import Facts
from .model import CAUTIOUS, Effect, Finding, LimitError
from .resolve import effects_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Judgement:
    def __init__(self, effects: list[Effect], findings: list[Finding], facts: Facts) -> None:
        self.effects, self.findings = effects, findings
        self.verdict, self.decisive = policy.decide(findings, facts.config.tier)
        self.rule = self.decisive[0].rule.id if self.decisive else ""
        root = facts.config.root
        self.message = policy.message(self.verdict, self.decisive, root) if self.decisive else ""


def judge(tool: str, tool_input: dict[str, Any], cwd: str, facts: Facts) -> Judgement:
    """Judging runs nothing of the call. Past a limit, what was found until then still counts."""
    facts.start_clock()
    effects = effects_of(tool, tool_input, cwd, facts)
    findings = []
    for effect in effects:
        try:
            findings += [found for found in guards.check(effect, facts) if _counts(found, facts)]
        except LimitError as error:
            gave_up = Effect("unreadable", effect.by, text=str(error))
            findings += guards.check(gave_up, facts)
            break
    return Judgement(effects, findings, facts)


def _counts(finding: Finding, facts: Facts) -> bool:
    """In a script that the team has committed, only what is certain is a reason to stop."""
    rule, run = finding.rule, finding.effect.by
    unsure = rule.guess or run.doubtful or rule.severity == CAUTIOUS
    return not (unsure and run.script and facts.is_settled(run.script))
