"""The rules, and which of them an effect is put to. Guards judge; they never read shell text."""

from __future__ import annotations

import os

from ..cache import remembered
from ..model import Effect, Finding, Rule
from ..patterns import matches, only_looks, wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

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
_index: dict[str, str] = {}


def rules_in(module: str) -> list[Rule]:
    return list(__import__(module, globals(), level=1).RULES)


def all_rules() -> list[Rule]:
    return [rule for module in MODULES for rule in rules_in(module)]


def is_on(guard: str, chosen: list[str]) -> bool:
    return guard in chosen or (guard == SELF and bool(chosen))


def check(effect: Effect, facts: Facts) -> Iterator[Finding]:
    run = effect.by
    for module in _modules_for(effect):
        for rule in rules_in(module) if is_on(MODULES[module], facts.config.guards) else []:
            if effect.kind not in rule.on:
                continue
            named = any(matches(pattern, run.name, run.args) for pattern in rule.commands)
            if rule.commands and (not named or only_looks(run.args)):
                continue
            detail = rule.when(effect, facts) if rule.when else True
            if detail:
                yield Finding(rule, effect, detail if isinstance(detail, str) else "")


def _modules_for(effect: Effect) -> list[str]:
    """A call loads only the modules that have a rule for its effects, or for its programs."""
    if not _index:
        folder = os.path.dirname(__file__)
        found = [os.stat(f"{folder}/{module}.py") for module in MODULES]
        version = " ".join(f"{each.st_size}:{each.st_mtime_ns}" for each in found)
        _index.update(remembered("rules", version, _make_index))
    program = f"{effect.kind} {effect.by.name}"
    keys = [effect.kind, program, *(k for k in _index["*"].split(",") if wildcard(k, program))]
    return list(dict.fromkeys(module for key in keys for module in _index.get(key, "").split()))


def _make_index() -> dict[str, str]:
    index: dict[str, dict[str, None]] = {}
    for module in MODULES:
        for rule in rules_in(module):
            programs = [name for line in rule.commands for name in line.split()[0].split("|")]
            for key in [f"{kind} {name}" for kind in rule.on for name in programs] or rule.on:
                index.setdefault(key, {})[module] = None
    wild = ",".join(key for key in index if "*" in key)
    return {"*": wild, **{key: " ".join(modules) for key, modules in index.items()}}
