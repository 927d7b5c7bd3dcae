"""From findings to a verdict. Only this module knows what the tiers mean."""

from __future__ import annotations

from .base.config import TIERS
from .base.exemptions import Exemption
from .guards.rule import CATASTROPHIC, CAUTIOUS, FORBIDDEN, IRREVERSIBLE, NOTABLE, Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .base.answers import Unknown
    from .facts.disk import Facts

VERDICTS = ("pass", "warn", "ask", "deny")
BY_TIER = {
    CATASTROPHIC: ("deny", "deny", "deny"),
    FORBIDDEN: ("ask", "deny", "deny"),
    IRREVERSIBLE: ("ask", "ask", "deny"),
    NOTABLE: ("pass", "warn", "ask"),
    CAUTIOUS: ("pass", "pass", "ask"),
}


def _is_unsure(finding: Finding, facts: Facts) -> bool:
    rule = finding.rule
    return bool(rule.guess or finding.effect.by.doubtful or rule.severity == CAUTIOUS)


def _is_in_settled_script(finding: Finding, facts: Facts) -> bool | Unknown:
    return facts.is_settled(finding.effect.by.script)


# The one exemption that every rule has, a team's too.
SETTLED_SCRIPT = Exemption(
    "settled-script",
    because="the script is not the agent's own work, so only what is certain stops it",
    when=[_is_unsure, _is_in_settled_script],
    passes=["sh ops/clear-target.sh"],
    stops=['rm -rf "$TARGET"', "sh ops/clear-notes.sh"],
)


def verdict_for(severity: str, tier: str) -> str:
    """A team's rule has a verdict for its severity, and means it at every tier."""
    return severity if severity in VERDICTS else BY_TIER[severity][TIERS.index(tier)]


def decide(findings: list[Finding], tier: str) -> tuple[str, list[Finding]]:
    """The strictest verdict, and the findings that call for it."""
    verdicts = [verdict_for(finding.rule.severity, tier) for finding in findings]
    verdict = max(verdicts, key=VERDICTS.index, default="pass")
    decisive = [found for found, own in zip(findings, verdicts) if own == verdict != "pass"]
    return verdict, sorted(decisive, key=lambda found: found.rule.severity != CATASTROPHIC)
