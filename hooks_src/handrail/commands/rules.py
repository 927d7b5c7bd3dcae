"""List the rules in force here, and why.

examples:
  rules                   every rule, with its verdict at this repository's tier
  rules git               the rules of one guard
  rules git.force-push    one rule in full, with examples

It exits 0, or 1 if a rules file is broken.
"""

from __future__ import annotations

import argparse
from typing import Any

from .. import policy
from ..base.config import Config
from ..guards import index
from ..team.exceptions import has_expired
from ..team.files import Team, load_team
from ..team.rules import BROKEN, PROTECTIONS
from .output import CommandError, paint, plain, print_json

Row = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("start", nargs="?", default="", metavar="ID", help="an id, or its start")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace, config: Config) -> int:
    ours = load_team(config)
    rows = [row for row in _built_in(config) + _teams(ours) if row["id"].startswith(args.start)]
    if not rows:
        raise CommandError(f"No rule's id starts with {args.start}. `rules` alone lists them all.")
    for row in rows:
        row["exceptions"] = [_exception(e) for e in ours.exceptions if e["rule"] == row["id"]]
        if any(e["scope"] == "everything" and not e["expired"] for e in row["exceptions"]):
            row["verdict"] = "off"
    setup = {key: config.answers[key] for key in ("tier", "languages", "guards", "branches")}
    setup["disposable"] = [entry["text"] for entry in ours.paths["disposable"].entries]
    setup["context"] = ours.context
    if args.json:
        print_json({"folder": config.claude_dir, **setup, "rules": rows, "problems": ours.problems})
        return int(bool(ours.problems))

    if not args.start:
        installed = "files" in config.answers
        print(plain(f"From {config.claude_dir}") if installed else "Not guarded yet. By default:")
        for key, value in setup.items():
            print(plain(f"  {key}: {value if key == 'tier' else ', '.join(value) or 'none'}"))
        print()
    width = min(max(len(row["id"]) for row in rows), 32)
    for row in rows:
        _show(row, width, in_full=row["id"] == args.start)
    for problem in ours.problems:
        print(paint("broken", "red"), plain(problem))
    return int(bool(ours.problems))


def _built_in(config: Config) -> list[Row]:
    rows = []
    groups = [(guard, index.rules_in(module)) for module, guard in index.MODULES.items()]
    for guard, rules in [*groups, (index.SELF, [BROKEN])]:
        is_on = index.is_on(guard, config.guards)
        for rule in rules:
            why = f"it is {rule.severity}, the {guard} guard is on and the tier is {config.tier}"
            why = "it applies at every tier" if rule is BROKEN else why
            rows.append(
                {
                    "id": rule.id,
                    "verdict": policy.verdict_for(rule.severity, config.tier) if is_on else "off",
                    "what": rule.reason.replace("{}", "…"),
                    "why": why if is_on else f"the {guard} guard was not chosen",
                    "instead": rule.instead,
                    "stops": [_example(example) for example in rule.stops],
                    "passes": [_example(example) for example in rule.passes],
                }
            )
    return sorted(rows, key=lambda row: row["id"].partition(".")[0])


def _example(example: str | tuple[str, dict[str, str]]) -> str:
    return example if isinstance(example, str) else " ".join([example[0], *example[1].values()])


def _teams(ours: Team) -> list[Row]:
    def row(id: str, verdict: str, matches: str, entry: Row) -> Row:
        what = f"`{matches}` at {entry['where']}. {entry.get('description', '')}".rstrip(". ")
        examples = {key: entry.get(key, []) for key in ("stops", "passes")}
        said = {"what": what, "why": "it is the team's", "instead": entry.get("instead", "")}
        return {"id": id, "verdict": verdict, **said, **examples}

    rows = [row(e["id"], e["verdict"], e.get("command") or e["pattern"], e) for e in ours.rules]
    for key, rule in PROTECTIONS.items():
        for entry in ours.paths[key].entries:
            rows.append(row(rule.id, "pass" if entry["negated"] else "deny", entry["text"], entry))
    return rows


def _exception(entry: Row) -> Row:
    named = (entry.get("command"), entry.get("path", {}).get("text"))
    scope = " on ".join(f"`{name}`" for name in named if name) or "everything"
    given = {key: entry.get(key, "") for key in ("why", "expires", "where")}
    return {"scope": scope, "expired": has_expired(entry), **given}


def _show(row: Row, width: int, in_full: bool) -> None:
    verdict = paint(f"{row['verdict']:4}", row["verdict"])
    print(verdict, plain(f" {row['id']:{width}}  {row['what']}"))
    notes = []
    for each in row["exceptions"]:
        until = f" until {each['expires']}" if each["expires"] else ""
        tense = "was lifted" if each["expired"] else "lifted"
        notes.append(f"{tense} for {each['scope']}{until} at {each['where']}. {each['why']}")
    if in_full:
        notes += [f"{key}: {row[key]}" for key in ("why", "instead") if row[key]]
        notes += [f"{key}: {example}" for key in ("stops", "passes") for example in row[key]]
    for note in notes:
        print("       ", plain(note.rstrip()))
