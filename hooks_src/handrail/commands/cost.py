"""Show tokens and dollars by session and by day.

A session is counted when it ends, subagents included. Dollars are Claude Code's own figure.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from ..base.config import Config
from ..base.paths import inside
from ..client.spend import KINDS, reply_ids, spent
from ..session import history
from ..session.history import Record
from .output import paint, plain, print_json
from .times import local, moment

BAR = 24


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--since", type=moment, default="", metavar="TIME", help="2h, 7d, 02:00 or 2026-03-01")
    add("--all", action="store_true", help="every project")
    add("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace, config: Config) -> int:
    parts = [
        part
        for part in _parts(config)
        if part["time"] >= args.since and (args.all or inside(part["project"], config.root))
    ]
    sessions, days = _totals(parts, "session"), _totals(parts, "day")
    if args.json:
        print_json({"sessions": sessions, "days": days})
    elif not parts:
        hint = "" if args.all else " --all shows every project."
        print("No session has ended here yet." + hint)
    else:
        _chart("By session", [f"{s['day']}  {s['session'][:8]:<8}" for s in sessions], sessions)
        print()
        _chart("By day", [f"{day['day']:<20}" for day in days], days)
    return 0


def _parts(config: Config) -> Iterator[Record]:
    """What each end of a session added. The log holds running totals, which a resume carries on."""
    records = map(history.parse, (line for line in history.lines(config) if '"cost"' in line))
    ends = [end for end in records if end and end["event"] == "cost" and _is_whole(end)]
    for end in {end["session"]: end for end in ends}.values():
        if end["dollars"] is None:  # after /clear, the client's figure comes too late for the hook
            late = spent(end["transcript"])
            end.update(late if late["dollars"] is not None else {})
    counted: dict[str, Record] = {}
    by_origin: dict[str, list[Record]] = {}
    for end in ends:
        relatives = by_origin.setdefault(end["origin"], [])
        if end["session"] not in counted:
            counted[end["session"]] = _inherited(end, relatives)
        relatives.append(end)
        so_far, added = counted[end["session"]], {}
        for name, total in {**end["tokens"], "dollars": end["dollars"]}.items():
            added[name] = None if total is None else max(total - so_far[name], 0)
            so_far[name] += added[name] or 0
        if any(added.values()):
            dollars = added.pop("dollars")
            yield {**end, "day": local(end["time"])[:10], "dollars": dollars, "tokens": added}


def _inherited(end: Record, relatives: list[Record]) -> Record:
    """The totals that a fork began with: those of the last session whose replies it holds."""
    replies = reply_ids(end["transcript"]) if relatives else set()
    for earlier in reversed(relatives if end["origin"] else []):
        if earlier["last_reply"] in replies or not replies:
            return {**earlier["tokens"], "dollars": earlier["dollars"] or 0}
    return dict.fromkeys([*KINDS, "dollars"], 0)


def _is_whole(end: Record) -> bool:
    tokens, dollars = end.get("tokens"), end.get("dollars", "")
    if not isinstance(tokens, dict) or tokens.keys() != KINDS.keys():
        return False
    numbers = [*tokens.values(), 0 if dollars is None else dollars]
    return all(type(number) in (int, float) for number in numbers)


def _totals(parts: list[Record], by: str) -> list[Record]:
    groups: dict[str, list[Record]] = {}
    for part in parts:
        groups.setdefault(part[by], []).append(part)
    totals = []
    for group in groups.values():
        dollars = [part["dollars"] for part in group if part["dollars"] is not None]
        tokens = {kind: sum(part["tokens"][kind] for part in group) for kind in KINDS}
        names = ("session", "project", "day") if by == "session" else ("day",)
        totals.append(
            {
                **{name: group[0][name] for name in names},
                "tokens": {**tokens, "total": sum(tokens.values())},
                "dollars": round(sum(dollars), 6) if dollars else None,
                "partly_priced": 0 < len(dollars) < len(group),
            }
        )
    return totals


def _chart(title: str, labels: list[str], rows: list[Record]) -> None:
    in_dollars = all(row["dollars"] for row in rows)
    sizes = [row["dollars"] if in_dollars else row["tokens"]["total"] for row in rows]
    print(paint(title, "bold") + f" (bars show {'dollars' if in_dollars else 'tokens'})")
    for label, row, size in zip(labels, rows, sizes):
        dollars = "" if row["dollars"] is None else f"${row['dollars']:,.2f}"
        dollars = "<$0.01" if dollars == "$0.00" and row["dollars"] else dollars
        dollars += "+" if row["partly_priced"] else " "
        bar = paint("█" * max(round(BAR * size / (max(sizes) or 1)), 1), "cyan")
        print(f"{plain(label)}  {row['tokens']['total']:>13,} tokens  {dollars:>10} {bar}")
