"""From findings to a verdict. Only this module knows what the tiers mean."""

from __future__ import annotations

from .base.exemptions import Exemption
from .guards.rule import CATASTROPHIC, CAUTIOUS, FORBIDDEN, IRREVERSIBLE, NOTABLE, Finding, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .base.answers import Unknown
    from .facts.disk import Facts
    from .team.files import Team

VERDICTS = ("pass", "warn", "ask", "deny")
OBSERVE, STANDARD = "observe", "standard"
ENFORCING = ("relaxed", STANDARD, "strict")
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


class Ruling:
    """What the policy says of one rule's findings, and the `source` that says so.

    A deny that `is_final` never becomes an ask. If it `is_locked`, no exception and no remembered
    yes lifts it: a deny is final, and an ask is put each time.
    """

    def __init__(self, verdict: str, source: str, is_final: bool, is_locked: bool) -> None:
        self.verdict, self.source, self.is_locked = verdict, source, is_locked
        self.is_final = verdict == "deny" and (is_final or is_locked)


def verdict_for(severity: str, tier: str) -> str:
    """A team's rule has a verdict for its severity, and means it at every tier that enforces."""
    if tier == OBSERVE:
        return "deny" if severity == CATASTROPHIC else "pass"
    return severity if severity in VERDICTS else BY_TIER[severity][ENFORCING.index(tier)]


def is_below(verdict: str, other: str) -> bool:
    return VERDICTS.index(verdict) < VERDICTS.index(other)


def is_fixed(rule: Rule) -> bool:
    """Whether no verdict lowers it."""
    return rule.severity == CATASTROPHIC or rule.id.startswith("self.")


def ruling(rule: Rule, tier: str, team: Team | None = None) -> Ruling:
    """The tier's verdict, then `verdicts:` from the widest entry to the nearest."""
    lock = team.lock_on(rule.id, rule.is_personal) if team else None
    tier = STANDARD if lock and tier != "strict" else tier
    verdict = verdict_for(rule.severity, tier)
    source = f"{rule.severity} at the {tier} tier"
    if rule.severity in VERDICTS and tier != OBSERVE:
        source = "as the rule is written"
    is_final = rule.severity != FORBIDDEN or tier == "strict"
    for entry in team.verdicts_on(rule) if team and tier != OBSERVE else []:
        if is_below(entry["verdict"], verdict):
            applies = bool(team and team.has_say(entry, rule)) and not (lock or is_fixed(rule))
        else:
            applies = not rule.is_mild
        if applies:
            verdict, source, is_final = entry["verdict"], f"set at {entry['where']}", True
    source += f", locked at {lock['where']}" if lock else ""
    return Ruling(verdict, source, is_final, bool(lock))


def decide(
    findings: list[Finding], tier: str, team: Team | None = None
) -> tuple[str, list[Finding]]:
    """The strictest verdict, and the findings that call for it."""
    by_rule = {rule: ruling(rule, tier, team) for rule in {found.rule for found in findings}}
    verdicts = [by_rule[finding.rule].verdict for finding in findings]
    verdict = max(verdicts, key=VERDICTS.index, default="pass")
    decisive = [found for found, own in zip(findings, verdicts) if own == verdict != "pass"]
    return verdict, sorted(decisive, key=lambda found: found.rule.severity != CATASTROPHIC)
