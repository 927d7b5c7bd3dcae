"""Rules, and what they find."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..facts.disk import Facts
    from .effects import Effect

# Severities. Only the policy knows what each means at a tier.
CATASTROPHIC = "catastrophic"
FORBIDDEN = "forbidden"  # there is a safer way, so tell the agent
IRREVERSIBLE = "irreversible"  # only a person knows whether it is meant
NOTABLE = "notable"
CAUTIOUS = "cautious"


class Rule:
    """One declaration: what to match, how bad it is, what to say, and examples.

    A rule matches the command lines in `commands` (see patterns.py), or the effects of the kinds
    in `on` for which `when` is true. Where `when` gives text, it fills the `{}` in `reason`.
    An example is a shell command, or a tool's name and its input.
    """

    def __init__(
        self,
        id: str,
        severity: str,
        *,
        reason: str,
        instead: str = "",
        commands: Sequence[str] = (),
        on: str = "run",
        when: Callable[[Effect, Facts], str | bool] | None = None,
        guess: bool = False,
        stops: Sequence[str | tuple[str, dict[str, str]]] = (),
        passes: Sequence[str | tuple[str, dict[str, str]]] = (),
    ) -> None:
        self.id, self.severity, self.reason, self.instead = id, severity, reason, instead
        self.commands, self.on, self.when = commands, on.split(), when
        self.guess = guess  # it fires on what is unknown, which a committed script may hold
        self.stops, self.passes = stops, passes

    def finding(self, effect: Effect, facts: Facts) -> Finding | None:
        """What `when` says of an effect that the rule is about."""
        detail = self.when(effect, facts) if self.when else True
        if not detail:
            return None
        return Finding(self, effect, detail if isinstance(detail, str) else "")


class Finding:
    __slots__ = ("detail", "effect", "rule")

    def __init__(self, rule: Rule, effect: Effect, detail: str = "") -> None:
        self.rule, self.effect, self.detail = rule, effect, detail
