"""What the agent and the person are told about a verdict."""

from __future__ import annotations

from .base.marks import fill
from .guards.rule import Finding
from .sensitive.arguments import mask_passwords
from .sensitive.text import mask

MOST_REASONS = 3
LONGEST_QUOTE = 120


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
