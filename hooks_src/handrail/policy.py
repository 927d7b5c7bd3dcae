"""From findings to a verdict and its words. Only this module knows what the tiers mean."""

from __future__ import annotations

from .base.config import TIERS
from .base.exemptions import Exemption
from .base.marks import fill
from .guards.rule import CATASTROPHIC, CAUTIOUS, FORBIDDEN, IRREVERSIBLE, NOTABLE, Finding
from .sensitive.text import mask, mask_passwords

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
MOST_REASONS = 3
LONGEST_QUOTE = 120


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


def message(verdict: str, findings: list[Finding], root: str) -> str:
    """What matched, what would be lost, and what to do instead."""
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(finding.rule.id, []).append(finding)
    opening = {"deny": "Blocked by", "ask": "Held by", "warn": "Warning from"}[verdict]
    lines = []
    for same_rule in list(by_rule.values())[:MOST_REASONS]:
        rule, run = same_rule[0].rule, same_rule[0].effect.by
        quote = " ".join(mask_passwords(mask(run.source[: 20 * LONGEST_QUOTE])).split())
        quote = quote if len(quote) <= LONGEST_QUOTE else quote[:LONGEST_QUOTE] + "…"
        place = f" (in {run.script.removeprefix(root + '/')})" if run.script else ""
        if all(finding.effect.by.astray for finding in same_rule):
            place += f" ({mask(if_astray(run.astray, root))})"
        lines.append(f"{opening} {rule.id}: `{quote}`{place} {reason(same_rule).rstrip('.')}.")
        if rule.instead:
            lines.append(f"Instead: {rule.instead}")
    if verdict == "deny":
        lines.append(
            "Nothing in this call ran. If it is really wanted, ask the user to run it; "
            "do not work around the guard."
        )
    return "\n".join(lines)


def if_astray(folder: str, root: str) -> str:
    return f"if the `cd` to {fill(folder.removeprefix(root + '/'))} fails"


def reason(same_rule: list[Finding]) -> str:
    """The rule's reason, with what is at stake: `a, b and c`, or `a, b, c and 2 more`."""
    details = list(dict.fromkeys(found.detail for found in same_rule))
    if len(details) > MOST_REASONS:
        details[MOST_REASONS:] = [f"{len(details) - MOST_REASONS} more"]
    *first, last = details
    at_stake = f"{', '.join(first)} and {last}" if first else last
    return same_rule[0].rule.reason.replace("{}", mask(at_stake))
