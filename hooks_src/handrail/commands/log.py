"""Search the log of what the agent did.

Shows this project's calls, oldest first, each with its verdict and its outcome.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache

from ..base.config import LOCAL_RULES, Config
from ..base.paths import inside
from ..match.globs import wildcard
from ..session import history
from ..session.history import START, Record
from .output import CommandError, paint, plain, print_json
from .times import local, moment

TAIL = 2_000_000  # bytes
ANSWERS = {"ask": ("approved", "refused"), "pass": ("remembered",)}  # by verdict
ALWAYS = 3  # so many yeses, with never a no, are a habit


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", default="", help="text in the command or path, case ignored")
    add("--since", type=moment, default="", metavar="TIME", help="2h, 7d, 02:00 or 2026-03-01")
    add("--until", type=moment, metavar="TIME")
    add("--session", default="", metavar="ID", help="a session's id, or how it starts")
    add("--tool", default="*", help="such as Bash, or 'mcp__*'")
    add("--agent", metavar="NAME", help="such as claude or codex")
    add("--verdict", action="append", choices=history.STRICTNESS, help="may be repeated")
    add("--rule", metavar="ID", help="such as git.reset-hard, or git for all of a guard's rules")
    add("--failed", action="store_true", help="only calls that ran and failed")
    add("--all", action="store_true", help="every project")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("-n", "--last", type=int, metavar="N", help="only the last N")
    mode("-f", "--follow", action="store_true", help="keep showing new calls")
    mode("--summary", action="store_true", help="count which rules fire most")
    add("--json", action="store_true", help="print JSON, one call a line")


def run(args: argparse.Namespace, config: Config) -> int:
    if args.follow and not args.since:
        args.since = moment("10m")
    try:
        if args.summary:
            _summarise(_matching(args, config), args.json, config)
        else:
            _show(_matching(args, config) if args.last is None else _last(args, config), args)
    except PermissionError as error:
        raise CommandError(f"The log cannot be read: {error}") from error
    return 0


def _last(args: argparse.Namespace, config: Config) -> Iterable[Record]:
    """The end of the log is enough if it has more calls than are wanted, and each one's verdict."""
    count = max(args.last, 0)
    calls = list(deque(_matching(args, config, TAIL), count + 1))
    if len(calls) > count and all("verdict" in call for call in calls):
        return calls[1:]
    return deque(_matching(args, config), count)


def _matching(args: argparse.Namespace, config: Config, tail: int = 0) -> Iterator[Record]:
    text, tool = args.text.lower(), args.tool.lower()
    lines: Iterable[str] = history.lines(config, args.since, args.follow, tail)
    # Parsing is the slow part. A call's lines all hold these, so the others can go unparsed.
    for needed in (text, args.session, *tool.split("*")):
        if needed and needed.isascii():
            lines = _holding(json.dumps(needed)[1:-1].lower(), lines)
    if not args.all:
        root = json.dumps(config.root)[:-1]
        lines = (line for line in lines if root in line or not line)
    if args.rule or "pass" not in (args.verdict or ["pass"]):
        lines = _without_passes(lines)
    if args.summary or args.failed or not args.json:  # a success adds nothing to these
        lines = (line for line in lines if line.rfind('"outcome":"ok"') <= line.rfind(START))
    in_project = cache(lambda project: args.all or inside(project, config.root))
    for call in history.calls(lines):
        rule = call.get("rule", "")
        if (
            (not args.verdict or call.get("would", call.get("verdict")) in args.verdict)
            and (not args.rule or wildcard(args.rule, rule) or rule.startswith(args.rule + "."))
            and (not args.failed or call.get("outcome", "ok") != "ok")
            and args.since <= call["time"] <= (args.until or call["time"])
            and in_project(call["project"])
            and args.agent in (None, call.get("agent", "claude"))
            and call["session"].startswith(args.session)
            and (tool == "*" or wildcard(tool, call["tool"].lower()))
            and text in call["target"].lower()
        ):
            yield call


def _holding(text: str, lines: Iterable[str]) -> Iterator[str]:
    return (line for line in lines if not line or text in line.lower())


def _without_passes(lines: Iterable[str]) -> Iterator[str]:
    """Drops the calls that passed and their outcomes, which is nearly everything."""
    others: deque[str] = deque(maxlen=50)
    for line in lines:
        _, found, rest = line.rpartition('"id":"')
        call_id = rest.partition('"')[0]
        if '"verdict":"' in rest and '"verdict":"pass","rule":""' not in rest:
            others.append(call_id)
        if not found or call_id in others:
            yield line


def _show(calls: Iterable[Record], args: argparse.Namespace) -> None:
    call = None
    for call in calls:
        sys.stdout.write((json.dumps(call) if args.json else _row(call, args.all)) + "\n")
        if args.follow:
            sys.stdout.flush()
    if call is None and not args.json:
        hint = "" if args.all else " --all searches every project."
        print("No calls match." + hint, file=sys.stderr)


def _row(call: Record, with_project: bool) -> str:
    project = plain(call["project"].rpartition("/")[2]) + "  " if with_project else ""
    row = f"{local(call['time'])}  {project}{plain(call['session'][:8])}  "
    row += _verdict(call.get("verdict", ""))
    row += plain(f"  {call['tool']:<5} {call['target']}")
    answer = _said(call) if "would" in call else call.get("answer")
    notes = [call.get("rule"), answer, call["subagent"] and "subagent"]
    notes.append(str(call.get("agent", "")).replace("claude", ""))  # the usual one goes unsaid
    if (outcome := call.get("outcome", "ok")) != "ok":
        notes.append(f"{outcome}, exit {call['exit']}" if call.get("exit") else outcome)
    for note in filter(None, notes):
        row += "  " + paint(f"[{plain(note)}]", "dim")
    return row


def _said(call: Record) -> str:
    return f"would {call['would']}" if "would" in call else str(call.get("verdict", ""))


@cache
def _verdict(verdict: str) -> str:
    return paint(plain(verdict).ljust(4), verdict if verdict in ("pass", "warn", "ask") else "red")


def _summarise(calls: Iterable[Record], as_json: bool, config: Config) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    answers: Counter[tuple[str, str]] = Counter()
    for call in calls:
        counts[call.get("rule", ""), _said(call)] += 1
        answers[call.get("rule", ""), call.get("answer", "")] += 1
    rows: list[Record] = []
    for (rule, verdict), count in counts.most_common():
        said = {each: answers[rule, each] for each in ANSWERS.get(verdict, ())}
        said = {each: number for each, number in said.items() if number}
        rows += [{"rule": rule, "verdict": verdict, "count": count, **said}] if rule else []
    total, wanted = sum(counts.values()), _always_approved(rows, config)
    if as_json:
        return print_json({"calls": total, "rules": rows, "always_approved": wanted})
    width = max([4, *(len(row["verdict"]) for row in rows)])
    for row in rows:
        told = ", ".join(f"{row[e]} {e}" for e in ANSWERS.get(row["verdict"], ()) if e in row)
        line = f"{row['count']:>7,}  {row['verdict']:<{width}}  {row['rule']}"
        print(plain(line) + (told and f"  ({told})"))
    print(f"A rule fired on {sum(row['count'] for row in rows):,} of {total:,} calls.")
    for rule in map(plain, wanted):
        print(f"\n{rule} is always approved. `allow` lets one command through. To quiet")
        print(f"the whole rule, put this in .claude/{LOCAL_RULES}:\nverdicts:\n  {rule}: pass")
    return None


def _always_approved(rows: list[Record], config: Config) -> list[str]:
    """Only those that a line can quiet."""
    rules = [r["rule"] for r in rows if r.get("approved", 0) >= ALWAYS and not r.get("refused")]
    if not rules:
        return []
    from ..team.files import load_team

    team = load_team(config)
    return [rule for rule in rules if not (rule.startswith("self.") or team.lock_on(rule))]
