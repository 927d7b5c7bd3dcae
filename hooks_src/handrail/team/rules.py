"""The rules behind a team's path lists and its mistakes, and how a `command` names a script."""

from __future__ import annotations

from ..base.effects import Delete, Mirror, Permissions, Read, Run, Write
from ..base.git_effects import Restore
from ..guards.rule import Rule
from ..match.commands import program_name

CHANGES = [Write, Delete, Mirror, Permissions, Restore]
INTERPRETERS = ("sh", "bash", "zsh", "source", ".", "python", "node", "tsx", "ruby", "php", "perl")
PROTECTIONS = {
    "zero_access": Rule(
        "team.zero-access",
        "deny",
        on=[Read, *CHANGES],
        reason="would reach {}, which the agent may neither read nor change",
        instead="name narrower paths, or leave that one out with --exclude or a glob.",
    ),
    "read_only": Rule(
        "team.read-only", "deny", on=CHANGES, reason="would change {}, which is read-only"
    ),
    "no_delete": Rule(
        "team.no-delete", "deny", on=[Delete, Mirror], reason="would remove {}, which must stay"
    ),
}
BROKEN = Rule(
    "self.broken-rules",
    "ask",  # at every tier, so that the file can be repaired
    reason="cannot be checked against all of the team's rules: {}",
    instead="have the user correct that. `guard.py check` lists every mistake; a new key may "
    "need a newer user-wide install.",
)


def script_of(run: Run) -> Run | None:
    """`bash bin/deploy.sh prod` as `deploy.sh prod`, so that one rule covers both."""
    if run.name not in INTERPRETERS:
        return None
    for at, word in enumerate(run.args):
        if word in ("-c", "-e", "-m", "-n", "-l", "--check"):  # no script follows, or none is run
            break
        if word[:1] != "-" and ("." in word or "/" in word):
            return run.standing_for(program_name(word), run.args[at + 1 :], run.stdin)
    return None
