"""The team's rules, put to the effects of one call."""

from __future__ import annotations

import re

from ..base.effects import (
    CONTENTS,
    EMPTY_ONLY,
    FILE_ONLY,
    Delete,
    Effect,
    Mirror,
    Permissions,
    Read,
    Run,
    Start,
)
from ..base.limits import set_alarm
from ..base.marks import known
from ..guards.rule import Finding, Rule
from ..match.commands import matches
from .paths import PathList
from .rules import BROKEN, PROTECTIONS, script_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..facts.disk import Facts
    from .files import Team
    from .paths import Entry

# What `disposable` answers. Wiping the project, or a variable that may be empty, still stops.
ABOUT_LOSS = ("files.delete-", "files.any-delete", "paths.manifest")


class Review:
    def __init__(self, team: Team, call: Run, effects: list[Effect], facts: Facts) -> None:
        self.team, self.call, self.effects, self.facts = team, call, effects, facts
        self.lifted: list[tuple[Finding, str]] = []  # each with the entry that lifted it
        self.runs: dict[str, list[Run]] = {}  # by their text
        for effect in effects:
            if isinstance(effect, Start):
                self.runs.setdefault(effect.by.source, []).append(effect.by)

    def findings(self) -> Iterator[Finding]:
        team, facts, protections = self.team, self.facts, list(protections_of(self.team))
        if self.call.source or self.effects:
            run = self.call if self.call.source else self.effects[0].by
            yield from (Finding(BROKEN, Start(run), problem) for problem in team.problems)
        for effect in self.effects:
            facts.seconds_left()
            if isinstance(effect, Start):
                yield from self._commands(effect.by)
                if script := script_of(effect.by):
                    yield from self._commands(script)
            elif effect.path and not effect.by.remote:
                yield from _paths(protections, effect, facts)
        if self.call.source:
            yield from _patterns(team, self.call, self.runs, facts)

    def _commands(self, run: Run) -> Iterator[Finding]:
        for at in self.team.by_program.get(run.name, []) + self.team.by_program.get("*", []):
            from ..guards.dry_runs import spec_of

            entry = self.team.rules[at]
            spec = spec_of(run) if "!" in entry["command"] else ""
            # `make ENV=prod deploy` is `make deploy ENV=prod`.
            orders = (run.args, sorted(run.args, key=lambda arg: "=" in arg and arg[0] != "-"))
            if not any(matches(f, run.name, args, spec) for f in entry["forms"] for args in orders):
                continue
            written = run.standing_for(run.name, entry["command"].split()[1:])
            finding, own = _finding(entry, Start(run)), _finding(entry, Start(written))
            if not own.rule.exemption_for(own, self.facts):  # else the rule is about dry runs
                finding.lifted_by = finding.rule.exemption_for(finding, self.facts)
            yield finding

    def still_standing(self, finding: Finding) -> Finding | None:
        """The finding, less what `disposable` and the exceptions lift."""
        if finding.lifted_by:
            return finding
        effect = finding.effect
        is_loss = isinstance(effect, Delete) and finding.rule.id.startswith(ABOUT_LOSS)
        entry = is_loss and self.team.paths["disposable"].find_whole(effect.path, self.facts)
        if entry and self.team.may_lift(entry, finding.rule):
            self.lifted.append((finding, f"`{entry['text']}` at {entry['where']}"))
            return None
        for exception in self.team.exceptions:
            if exception["rule"] == finding.rule.id and self.team.may_lift(exception, finding.rule):
                from .exceptions import what_is_left

                runs = self.runs.get(effect.by.source, [])
                left = what_is_left(finding, exception, self.call, runs, self.facts)
                if not left:
                    self.lifted.append((finding, f"the exception at {exception['where']}"))
                    return None
                finding = left
        return finding


def protections_of(team: Team) -> Iterator[tuple[Rule, PathList]]:
    """The personal entries make a list of their own, as other exceptions apply to them."""
    for key, shared in PROTECTIONS.items():
        for personal in (False, True):
            if entries := [e for e in team.paths[key].entries if e["personal"] == personal]:
                rule = Rule(shared.id, "deny", on=shared.on, reason=shared.reason)
                rule.instead, rule.is_personal = shared.instead, personal
                yield rule, PathList(key, entries)


def _finding(entry: Entry, effect: Effect) -> Finding:
    reason = f"matches the rule at {entry['where']}"
    if "description" in entry:
        reason += ": {}"
    rule = Rule(entry["id"], entry["verdict"], reason=reason, instead=entry.get("instead", ""))
    rule.commands, rule.is_personal = entry.get("forms", ()), entry["personal"]
    return Finding(rule, effect, entry.get("description", ""))


def _paths(
    protections: list[tuple[Rule, PathList]], effect: Effect, facts: Facts
) -> Iterator[Finding]:
    if isinstance(effect, Delete) and (effect.is_new or effect.reach == CONTENTS):
        return  # each of the contents has an effect of its own
    for rule, listed in protections:
        if not isinstance(effect, rule.on):
            continue
        entry = listed.find(effect.typed, facts) or listed.find(effect.path, facts)
        if not entry and isinstance(effect, Read) and facts.is_folder(effect.path):
            entry = listed.find_whole(effect.path, facts)
        if entry:
            yield Finding(rule, effect, _named(effect.typed, entry, facts))
        elif _goes_inside(effect, facts):
            is_read = isinstance(effect, Read)
            takes = effect.takes if isinstance(effect, Read) else None
            for path, entry in listed.held_in(effect.path, facts, by_name=not is_read):
                if not takes or takes(effect.path, path):
                    one = effect.but(path=path, typed=path)
                    yield Finding(rule, one, _named(path, entry, facts))


def _named(path: str, entry: Entry, facts: Facts) -> str:
    return f"{facts.short(path)} (`{entry['text']}` at {entry['where']})"


def _goes_inside(effect: Effect, facts: Facts) -> bool:
    recursive = isinstance(effect, (Read, Mirror))
    if isinstance(effect, Delete):
        recursive = effect.reach not in (FILE_ONLY, EMPTY_ONLY)
    elif isinstance(effect, Permissions):
        recursive = effect.recursive
    if not known(effect.path):
        return False
    return recursive and facts.is_folder(effect.path) and not facts.is_link(effect.path)


def _patterns(team: Team, call: Run, runs: dict[str, list[Run]], facts: Facts) -> Iterator[Finding]:
    """A match is laid on each command that holds one, and on the call if the rest of it does.
    So an exception for one command leaves the others to the rule."""
    folded = call.source.casefold()
    for entry in team.rules:
        if "pattern" not in entry:
            continue
        if not all(any(text in folded for text in choices) for choices in entry["needs"]):
            continue
        if not _search(entry, [call.source], facts):
            continue
        rest = call.source
        for source in _search(entry, [source for source in runs if source in rest], facts):
            yield _finding(entry, Start(runs[source][-1]))
            rest = rest.replace(source, "")
        if rest == call.source or _search(entry, [rest], facts):
            yield _finding(entry, Start(call))


def _search(entry: Entry, texts: list[str], facts: Facts) -> list[str]:
    """The texts that match. Only an alarm can interrupt a pattern that backtracks."""
    pattern = re.compile(entry["pattern"], re.IGNORECASE)
    why = f"the pattern at {entry['where']} takes too long, and must be simplified"
    facts.seconds_left()
    facts.clock.interrupt(why)
    try:
        return list(filter(pattern.search, texts))
    finally:
        set_alarm(0)
        facts.clock.resume_alarm()
