"""Each exemption is widened and narrowed in turn, and some example must notice.

A survivor needs an example, or its condition is not needed.
"""

import re
from functools import cache
from unittest.mock import patch

import pytest

import command_lines
from handrail.base.effects import Spared, Start
from handrail.guards import dry_runs
from handrail.guards import index as guards
from handrail.match.commands import matches
from rule_reference import exemptions
from world import World

RULES = guards.all_rules()
each_exemption = pytest.mark.parametrize("exemption", exemptions(), ids=lambda each: each.name)
# Dry runs of commands that only a team would have a rule for.
TEAM = """
ask:
  - command: git add|commit|fetch|mv|rm|push|clean
  - command: make|rsync
"""


def standing(world, call):
    return {(f.rule.id, f.rule.is_mild, f.file) for f in world.judge(call).findings}


def lets_through(world, exemption, conditions):
    """Whether some finding of a stop example goes when these are all the conditions."""
    for call in exemption.stops:
        before = standing(world, call)
        with patch.object(exemption, "when", conditions):
            if before - standing(world, call):
                return True
    return False


def test_exemptions_have_names_of_their_own():
    names = [exemption.name for exemption in exemptions()]
    assert len(set(names)) == len(names) > 0


@each_exemption
def test_an_exemption_lifts_its_passes_and_not_its_stops(exemption, shared_world):
    assert exemption.passes
    for call in exemption.passes:
        judgement = shared_world.judge(call)
        names = [found.lifted_by.name for found, _ in judgement.lifted if found.lifted_by]
        names += [effect.exemption for effect in judgement.effects if isinstance(effect, Spared)]
        assert (judgement.verdict, exemption.name in names) == ("pass", True), call
    for call in exemption.stops:
        assert shared_world.judge(call, "strict").verdict in ("ask", "deny"), call


@each_exemption
def test_an_exemption_that_never_holds_is_noticed(exemption, shared_world):
    with patch.object(exemption, "when", [lambda *subject: False]):
        without = [standing(shared_world, call) for call in exemption.passes]
    assert without != [standing(shared_world, call) for call in exemption.passes]


@each_exemption
def test_an_exemption_that_always_holds_is_noticed(exemption, shared_world):
    assert lets_through(shared_world, exemption, [])


@each_exemption
def test_each_condition_of_an_exemption_is_needed(exemption, shared_world):
    when = list(exemption.when)
    others = [when[:at] + when[at + 1 :] for at in range(len(when))]
    needed = [lets_through(shared_world, exemption, conditions) for conditions in others]
    assert needed == [True] * len(when)


@pytest.fixture(scope="module")
def examples_for(shared_world):
    """What a rule stops and lets pass, of the examples that fit a pattern less its `!` tokens."""

    @cache
    def runs(call):
        return [e.by for e in shared_world.judge(call).effects if isinstance(e, Start)]

    def fitting(pattern, calls):
        wide = re.sub(r" !\S+", "", pattern)
        texts = (call for call in calls if isinstance(call, str))
        return [call for call in texts if any(matches(wide, r.name, r.args) for r in runs(call))]

    def examples(rule, pattern):
        stops = [*rule.stops, *(line for id, line in command_lines.STOPS if id == rule.id)]
        rest = [*rule.passes, *command_lines.PASSES, *(c for each in RULES for c in each.stops)]
        passes = [c for c in fitting(pattern, rest) if rule.id not in shared_world.rules(c)]
        return fitting(pattern, stops), passes

    return examples


def stopped_with(world, rule, commands, calls):
    """For each call, whether the rule would stop it if these were its patterns."""
    guards._index()  # kept on disk, so it must be made from the real patterns
    guards._rules_for.cache_clear()
    try:
        with patch.object(rule, "commands", commands):
            return [rule.id in world.rules(call) for call in calls]
    finally:
        guards._rules_for.cache_clear()


@pytest.mark.parametrize("rule", [r for r in RULES if r.commands], ids=lambda rule: rule.id)
def test_each_pattern_stops_an_example(rule, shared_world, examples_for):
    def stops_one(pattern):
        return any(stopped_with(shared_world, rule, [pattern], examples_for(rule, pattern)[0]))

    assert [pattern for pattern in rule.commands if not stops_one(pattern)] == []


@pytest.mark.parametrize(
    ("rule", "pattern"),
    [pytest.param(r, each, id=each[:40]) for r in RULES for each in r.commands if " !" in each],
)
def test_each_choice_of_an_absent_token_is_needed(rule, pattern, shared_world, examples_for):
    stops, passes = examples_for(rule, pattern)
    others = [each for each in rule.commands if each != pattern]
    # A token that always holds leaves the pattern matching nothing.
    assert not all(stopped_with(shared_world, rule, others or ["nothing"], stops))
    survivors = []
    for token in re.findall(r" !(\S+)", pattern):
        for choice in token.split("|"):
            rest = "|".join(each for each in token.split("|") if each != choice)
            mutant = pattern.replace(f" !{token}", f" !{rest}" if rest else "")
            if not any(stopped_with(shared_world, rule, [mutant], passes)):
                survivors.append(choice)
    assert survivors == []


@pytest.fixture(scope="module")
def ruled_world(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("ruled"))
    world.write({".claude/guards.yaml": TEAM})
    return world


def with_and_without(line):
    return re.sub(r"[{}]", "", line), re.sub(r"\{.*?\}", "", line)


@pytest.mark.parametrize("line", command_lines.DRY_RUNS)
def test_a_dry_run_passes_and_the_real_run_does_not(line, ruled_world):
    """So no row of the table may always hold."""
    dry, real = (ruled_world.judge(call) for call in with_and_without(line))
    assert (dry.verdict, real.verdict != "pass") == ("pass", True), dry.message
    assert "dry-run" in {found.lifted_by.name for found, _ in dry.lifted if found.lifted_by}


@pytest.mark.parametrize("pattern", dry_runs.DRY_RUNS)
def test_each_option_of_a_dry_run_is_needed(pattern, ruled_world):
    options, _, spec = dry_runs.DRY_RUNS[pattern].partition(" ")
    calls = [with_and_without(line)[0] for line in command_lines.DRY_RUNS]
    calls = [call for call in calls if matches(pattern, call.split()[0].lower(), call.split()[1:])]
    survivors = []
    for option in options.split("|"):
        rest = "|".join(each for each in options.split("|") if each != option) or "--none"
        with patch.dict(dry_runs.DRY_RUNS, {pattern: f"{rest} {spec}"}):
            if all(ruled_world.judge(call).verdict == "pass" for call in calls):
                survivors.append(option)
    assert survivors == []
