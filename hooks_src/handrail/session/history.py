"""Reading the log back, a line at a time."""

from __future__ import annotations

import json
import os
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from ..base.config import Config
from .state import FORMAT
from .tidy import names_in

Record = dict[str, Any]
START = '{"v":'  # never inside a string, where the quotes would be escaped
STRICTNESS: dict[str | None, int] = {"pass": 1, "warn": 2, "ask": 3, "deny": 4, "error": 5}
WINDOW = 2000  # how many calls may lie between a call and its twin or its outcome
ALWAYS = ("time", "event", "project", "session")
_texts_of = {
    "call": itemgetter(*ALWAYS, "subagent", "id", "tool", "target", "verdict", "rule"),
    "result": itemgetter(*ALWAYS, "subagent", "id", "tool", "target", "outcome"),
    "answer": itemgetter(*ALWAYS, "subagent", "id", "tool", "target", "answer"),
    "cost": itemgetter(*ALWAYS, "transcript", "origin", "last_reply"),
}
_decode = json.JSONDecoder().raw_decode


def lines(config: Config, since: str = "", follow: bool = False, tail: int = 0) -> Iterator[str]:
    """The lines of the days from `since` on, or only those in the last `tail` bytes.

    When following, an empty one means "no more yet".
    """
    folder = config.state_dir + "/log"
    offsets: dict[str, int] = {}
    if tail:
        for name in reversed(_days(folder, since)):
            size = os.path.getsize(f"{folder}/{name}")
            offsets[name] = max(size - tail, 0)
            tail = max(tail - size, 0)
    while True:
        for name in _days(folder, since):
            with open(f"{folder}/{name}", "rb") as file:
                offset = file.seek(offsets.get(name, 0))
                for line in file:
                    if follow and not line.endswith(b"\n"):
                        break  # still being written
                    offset += len(line)
                    yield line.decode("utf-8", "replace")
            offsets[name] = offset
        if not follow:
            return
        yield ""
        time.sleep(0.25)


def _days(folder: str, since: str) -> list[str]:
    names = (name for name in names_in(folder) if name.endswith(".jsonl") and name >= since[:10])
    return [name for name in names if os.path.isfile(f"{folder}/{name}")]


def parse(line: str) -> Record | None:
    """None for a damaged line. A line that a full disk cut short has the next one joined to it."""
    try:
        record: Record = _decode(line, max(line.rfind(START), 0))[0]
        "".join(_texts_of[record["event"]](record))  # fails unless each is there, and is text
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return record if record.get("v") == FORMAT else None


def calls(source: Iterable[str]) -> Iterator[Record]:
    """Each call once, however many hooks logged it, with its outcome merged in.

    While following, a call is given out at once, and again if it then fails.
    """
    recent: OrderedDict[tuple[str, ...], Record] = OrderedDict()
    waiting: OrderedDict[tuple[str, ...], Record] = OrderedDict()
    for number, line in enumerate(source):
        record = parse(line)
        if record and record["event"] != "cost":
            key = (record["session"], record["id"] or str(number), record["target"])
            first = recent.get(key)
            if first is None and record["event"] != "answer":
                recent[key] = waiting[key] = record
            elif first and _merge(record, first):
                waiting[key] = first
            if len(recent) > WINDOW:
                oldest, _ = recent.popitem(last=False)
                if oldest in waiting:
                    yield waiting.pop(oldest)
        elif not line:
            yield from waiting.values()
            waiting.clear()
    yield from waiting.values()


def _merge(record: Record, first: Record) -> bool:
    """Whether `record` is news: an answer, a failure, or the other hook's stricter verdict."""
    if record["event"] == "answer":
        is_news = first.get("answer") not in ("approved", record["answer"])
        first["answer"] = record["answer"] if is_news else first["answer"]
        return is_news
    if record["event"] == "result":
        is_news = "outcome" not in first and record["outcome"] != "ok"
        first.update(outcome=record["outcome"], exit=record.get("exit"), ms=record.get("ms"))
        return is_news
    is_stricter = STRICTNESS.get(record["verdict"], 0) > STRICTNESS.get(first.get("verdict"), 0)
    if is_stricter:
        first["verdict"], first["rule"] = record["verdict"], record["rule"]
    return is_stricter
