"""The rules, and which of them an effect is put to. Guards judge; they never read shell text."""

from __future__ import annotations

import os
from functools import cache

from ..cache import remembered
from ..config import ENGINE
from ..model import Effect, Finding, Rule
from ..patterns import matches, only_looks, wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..facts import Facts

SELF = "self"  # on whenever any guard is
# Each module of rules, and the guard that it belongs to.
MODULES = {
    "integrity": SELF,
    "files": "files",
    "system": "files",
    "git": "git",
    "forge": "git",
    "secrets": "secrets",
    "credentials": "secrets",
    "paths": "paths",
    "execution": "execution",
    "data": "data",
    "cloud": "cloud",
    "packages": "packages",
}


def rules_in(module: str) -> list[Rule]:
    return list(__import__(module, globals(), level=1).RULES)


def all_rules() -> list[Rule]:
    return [rule for module in MODULES for rule in rules_in(module)]


def is_on(guard: str, chosen: Sequence[str]) -> bool:
    return guard in chosen or (guard == SELF and bool(chosen))


def check(effect: Effect, facts: Facts) -> Iterator[Finding]:
    run = effect.by
    if effect.kind != "unreadable":
        facts.seconds_left()
    for rule in _rules_for(effect.kind, run.name, tuple(facts.config.guards)):
        named = any(matches(pattern, run.name, run.args) for pattern in rule.commands)
        if rule.commands and (not named or only_looks(run.args)):
            continue
        detail = rule.when(effect, facts) if rule.when else True
        if detail:
            yield Finding(rule, effect, detail if isinstance(detail, str) else "")


@cache
def _rules_for(kind: str, program: str, chosen: tuple[str, ...]) -> list[Rule]:
    """A call loads only the modules that have a rule for its effects and its programs."""
    found = []
    for module, programs in _index().get(kind, {}).items():
        if is_on(MODULES[module], chosen) and _names(programs, program):
            rules = (rule for rule in rules_in(module) if kind in rule.on)
            found += [rule for rule in rules if _names(_programs_of(rule), program)]
    return found


def _programs_of(rule: Rule) -> str:
    return "|".join(pattern.partition(" ")[0] for pattern in rule.commands) or "*"


def _names(programs: str, program: str) -> bool:
    wildcards = (name for name in programs.split("|") if "*" in name)
    return f"|{program}|" in f"|{programs}|" or any(wildcard(name, program) for name in wildcards)


@cache
def _index() -> dict[str, dict[str, str]]:
    """For each kind of effect, the programs that each module has rules for."""
    found = [os.stat(f"{ENGINE}/guards/{module}.py") for module in MODULES]
    version = " ".join(f"{each.st_size}:{each.st_mtime_ns}" for each in found)
    return dict(remembered("rules", version, _make_index))


def _make_index() -> dict[str, dict[str, str]]:
    index: dict[str, dict[str, str]] = {}
    for module in MODULES:
        for kind, rule in ((kind, each) for each in rules_in(module) for kind in each.on):
            programs = f"{index.setdefault(kind, {}).get(module, '')}|{_programs_of(rule)}"
            index[kind][module] = "|".join(dict.fromkeys(programs.strip("|").split("|")))
    return index
