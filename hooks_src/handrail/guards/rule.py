"""How a rule is declared, and what it finds."""

from __future__ import annotations

from ..base.answers import Unknown
from ..base.effects import Start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..base.effects import Effect
    from ..base.exemptions import Example, Exemption
    from ..facts.disk import Facts

# Severities. Only the policy knows what each means at a tier.
CATASTROPHIC = "catastrophic"
FORBIDDEN = "forbidden"  # there is a safer way, so tell the agent
IRREVERSIBLE = "irreversible"  # only a person knows whether it is meant
NOTABLE = "notable"
CAUTIOUS = "cautious"


class Rule:
    """One declaration: what to match, how bad it is, what to say, and examples.

    A rule matches the command lines in `commands` (see match/commands.py), or the effects of the
    classes in `on`. `when` narrows that, and may say what is at stake, which fills the `{}` in
    `reason`: as text, or as a list of files, each of which is then a finding of its own. An Unknown
    is a finding too. A finding is lifted by the first exemption in `unless` that holds for it,
    and one on a command line by a dry run too.
    """

    def __init__(
        self,
        id: str,
        severity: str,
        *,
        reason: str,
        instead: str = "",
        commands: Sequence[str] = (),
        on: Sequence[type[Effect]] = (Start,),
        when: Callable[[Any, Facts], str | bool | list[str] | Unknown] | None = None,
        unless: Sequence[Exemption] = (),
        unless_kept: bool = False,
        guess: bool = False,
        stops: Sequence[Example] = (),
        passes: Sequence[Example] = (),
    ) -> None:
        self.id, self.severity, self.reason, self.instead = id, severity, reason, instead
        self.commands, self.on, self.when, self.unless = commands, tuple(on), when, unless
        self.unless_kept = unless_kept  # a snapshot of the session's own file answers it
        self.guess = guess  # it fires on what is unknown, which a committed script may hold
        self.stops, self.passes = stops, passes

    def findings(self, effect: Effect, facts: Facts) -> list[Finding]:
        """What the rule says of an effect that it is about, lifted findings included."""
        said = self.when(effect, facts) if self.when else True
        if isinstance(said, Unknown):
            found = [Finding(self, effect, f"what cannot be looked at, as {said.why}")]
        elif isinstance(said, list):
            found = [Finding(self, effect, facts.short(file), file) for file in said]
        else:
            found = [Finding(self, effect, said if isinstance(said, str) else "")] if said else []
        for finding in found:
            finding.lifted_by = self.exemption_for(finding, facts)
        return found

    def exemption_for(self, finding: Finding, facts: Facts) -> Exemption | None:
        exemptions = self.unless
        if self.commands:
            from .dry_runs import ONLY_LOOKING

            exemptions = [*ONLY_LOOKING, *exemptions]
        return next((each for each in exemptions if each.holds(finding, facts)), None)


class Finding:
    """`file` is the one file at stake, where the rule names them."""

    def __init__(self, rule: Rule, effect: Any, detail: str = "", file: str = "") -> None:
        self.rule, self.effect, self.detail, self.file = rule, effect, detail, file
        self.lifted_by: Exemption | None = None
