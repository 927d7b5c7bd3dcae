"""Search the log of what the agent did.

Shows this project's calls, oldest first, each with its verdict and its outcome.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from ..config import Config, inside
from ..patterns import wildcard
from ..session import history
from ..session.history import Record
from . import CommandError
from .output import paint, plain, print_json
from .times import local, moment


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", default="", help="text in the command or path, case ignored")
    add("--since", type=moment, default="", metavar="TIME", help="2h, 7d, 02:00 or 2026-03-01")
    add("--until", type=moment, metavar="TIME")
    add("--session", default="", metavar="ID", help="a session's id, or how it starts")
    add("--tool", default="*", help="such as Bash, or 'mcp__*'")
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
    calls: Iterable[Record] = _matching(args, config)
    try:
        if args.summary:
            _summarise(calls, args.json)
        else:
            _show(calls if args.last is None else deque(calls, max(args.last, 0)), args)
    except PermissionError as error:
        raise CommandError(f"The log cannot be read: {error}") from error
    return 0


def _matching(args: argparse.Namespace, config: Config) -> Iterator[Record]:
    text, tool = args.text.lower(), args.tool.lower()
    lines: Iterable[str] = history.lines(config, args.since, args.follow)
    # Parsing is the slow part. A call's lines all hold these, so the others can go unparsed.
    for needed in (text, args.session, "" if args.all else config.root, *tool.split("*")):
        if needed and needed.isascii():
            lines = _holding(json.dumps(needed)[1:-1].lower(), lines)
    if args.rule or "pass" not in (args.verdict or ["pass"]):
        lines = _without_passes(lines)
    if args.summary and not args.failed:
        lines = (line for line in lines if '"event":"result"' not in line)
    for call in history.calls(lines):
        rule = call.get("rule", "")
        if (
            (not args.verdict or call.get("verdict") in args.verdict)
            and (not args.rule or wildcard(args.rule, rule) or rule.startswith(args.rule + "."))
            and (not args.failed or call.get("outcome", "ok") != "ok")
            and args.since <= call["time"] <= (args.until or call["time"])
            and (args.all or inside(call["project"], config.root))
            and call["session"].startswith(args.session)
            and (tool == "*" or wildcard(tool, call.get("tool", "").lower()))
            and text in call.get("target", "").lower()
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
        if '"verdict":"' in rest and '"verdict":"pass"' not in rest:
            others.append(call_id)
        if not found or call_id in others:
            yield line


def _show(calls: Iterable[Record], args: argparse.Namespace) -> None:
    call = None
    for call in calls:
        print(json.dumps(call) if args.json else _row(call, args.all), flush=args.follow)
    if call is None and not args.json:
        print(
            "No calls match." + " --all searches every project." * (not args.all), file=sys.stderr
        )


def _row(call: Record, with_project: bool) -> str:
    verdict, outcome = call.get("verdict", ""), call.get("outcome", "ok")
    notes = [call.get("rule"), call.get("subagent") and "subagent"]
    if outcome != "ok":
        notes.append(f"{outcome}, exit {call['exit']}" if call.get("exit") else outcome)
    colour = verdict if verdict in ("pass", "warn", "ask") else "red"
    columns = [
        local(call["time"]),
        *([plain(call["project"].rpartition("/")[2])] if with_project else []),
        plain(call["session"][:8]),
        paint(plain(verdict).ljust(4), colour),
        plain(f"{call.get('tool', ''):<5} {call.get('target', '')}"),
        *(paint(f"[{plain(note)}]", "dim") for note in notes if note),
    ]
    return "  ".join(columns)


def _summarise(calls: Iterable[Record], as_json: bool) -> None:
    counts = Counter((call.get("rule", ""), call.get("verdict", "")) for call in calls)
    fired = [(rule, verdict, count) for (rule, verdict), count in counts.most_common() if rule]
    total = sum(counts.values())
    if as_json:
        rules = [dict(zip(("rule", "verdict", "count"), row)) for row in fired]
        return print_json({"calls": total, "rules": rules})
    for rule, verdict, count in fired:
        print(f"{count:>7,}  {plain(verdict):<4}  {plain(rule)}")
    return print(f"A rule fired on {sum(row[2] for row in fired):,} of {total:,} calls.")
