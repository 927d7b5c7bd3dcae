"""From findings to a verdict and its words. Only this module knows what the tiers mean."""

from __future__ import annotations

from .base.config import TIERS
from .guards.rule import CATASTROPHIC, CAUTIOUS, FORBIDDEN, IRREVERSIBLE, NOTABLE, Finding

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
    from .sensitive.text import mask, mask_passwords

    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(finding.rule.id, []).append(finding)
    opening = {"deny": "Blocked by", "ask": "Held by", "warn": "Warning from"}[verdict]
    lines = []
    for same_rule in list(by_rule.values())[:MOST_REASONS]:
        rule, run = same_rule[0].rule, same_rule[0].effect.by
        detail = _some(same_rule)
        quote = " ".join(mask_passwords(mask(run.source[: 20 * LONGEST_QUOTE])).split())
        quote = quote if len(quote) <= LONGEST_QUOTE else quote[:LONGEST_QUOTE] + "…"
        place = f" (in {run.script.removeprefix(root + '/')})" if run.script else ""
        reason = rule.reason.replace("{}", mask(detail)).rstrip(".")
        lines.append(f"{opening} {rule.id}: `{quote}`{place} {reason}.")
        if rule.instead:
            lines.append(f"Instead: {rule.instead}")
    if verdict == "deny":
        lines.append(
            "Nothing in this call ran. If it is really wanted, ask the user to run it; "
            "do not work around the guard."
        )
    return "\n".join(lines)


def _some(findings: list[Finding]) -> str:
    """What is at stake: `a, b and c`, or `a, b, c and 2 more`."""
    details = list(dict.fromkeys(found.detail for found in findings))
    if len(details) > MOST_REASONS:
        details[MOST_REASONS:] = [f"{len(details) - MOST_REASONS} more"]
    *first, last = details
    return f"{', '.join(first)} and {last}" if first else last
