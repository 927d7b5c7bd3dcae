"""Whoever follows a rule's `Instead:` advice is not stopped again.

Every command that the advice quotes is tried. Advice in words needs a line in advice.txt.
"""

import json
import re
from pathlib import Path

import pytest

from handrail.guards import index
from handrail.team.rules import PROTECTIONS

RULES = [rule for rule in index.all_rules() if rule.instead]
LINES = Path(__file__).with_name("advice.txt").read_text(encoding="utf-8")
FOLLOWED = re.findall(r"^([\w.-]+): ?(.*)", LINES, re.MULTILINE)
STAND_INS = {"FILE": ".env", "PATH": "src/app.py", "$NAME": "$API_TOKEN", "COMMAND": "npm test"}


def quoted_in(advice):
    """An option alone is no command."""
    for command in re.findall(r"`([^`-][^`]*)`", advice):
        for name, value in STAND_INS.items():
            command = re.sub(rf"(?<![\w$]){re.escape(name)}\b", value, command)
        yield command


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_following_the_advice_passes(rule, shared_world):
    commands = [*quoted_in(rule.instead), *(command for id, command in FOLLOWED if id == rule.id)]
    assert commands, f"add to advice.txt what follows: {rule.instead}"
    assert all(commands) or "the user" in rule.instead
    for command in filter(None, commands):
        tool, _, given = command.partition(" ")
        judgement = shared_world.judge((tool, json.loads(given)) if "mcp__" in tool else command)
        assert judgement.verdict in ("pass", "warn"), judgement.message
        assert rule.id not in {finding.rule.id for finding in judgement.decisive}


def test_each_line_is_for_some_advice():
    assert {id for id, _ in FOLLOWED} <= {rule.id for rule in RULES}


@pytest.mark.parametrize(
    ("stopped", "advised"),
    [
        ("git reset --hard", ["stash", "-qu"]),
        ("git clean -fd", ["stash", "-qu"]),
        ("git checkout -- src/app.py", ["stash", "push", "-q", "--", "src/app.py"]),
        ("rm src/app.py", ["commit", "-qam", "Keep it"]),
    ],
)
def test_advice_that_is_followed_in_a_call_of_its_own(stopped, advised, world):
    assert f"{advised[0]} " in world.judge(stopped).decisive[0].rule.instead
    world.git(*advised)
    assert world.judge(stopped).verdict == "pass"


def test_the_advice_for_a_path_that_the_team_hides(world):
    world.write({".claude/guards.yaml": "zero_access: [docs/guide.md]"})
    assert PROTECTIONS["zero_access"].instead in world.judge("tar cf /tmp/a.tar docs").message
    for command in ("tar cf /tmp/a.tar --exclude guide.md docs", "tar cf /tmp/a.tar docs/*.txt"):
        assert world.judge(command).verdict == "pass"
