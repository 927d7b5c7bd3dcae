"""Which paths a `find` expression selects. A test that is not modelled may go either way."""

from __future__ import annotations

import re
from fnmatch import translate

from ..base.marks import known
from ..facts.disk import Facts
from .searches import may_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Entry = tuple[str, str, str]  # the path as printed, as it is, and its type
    # A test adds the actions that it reaches to the set, and gives its possible outcomes.
    Test = Callable[[Entry, set[object]], set[bool]]

YES, NO, EITHER = {True}, {False}, {True, False}
ALWAYS = ("-depth", "-xdev", "-mount", "-follow", "-print", "-print0", "-delete", "-ls", "-true")
NO_VALUE = ("-exec", "-execdir", "-ok", "-okdir", "-readable", "-writable", "-executable", "-quit")
# These can be huge, and nothing in them changes a verdict.
NOT_ENTERED = ("/node_modules", "/.venv", "/.git/objects")


def walk(start: str, path: str, tokens: list[str], action: int, facts: Facts) -> list[str]:
    """The paths below `path`, spelled from `start`, that may reach the token at `action`."""
    depths = {a: int(b) for a, b in zip(tokens, tokens[1:]) if "depth" in a and b.isdecimal()}
    test = _alternatives(list(enumerate(tokens))[::-1], facts)
    found, waiting = [], [(start, path, "d" if facts.is_folder(path) else "f", 0)]
    while waiting:
        shown, path, kind, depth = waiting.pop()
        reached: set[object] = set()
        if depth >= depths.get("-mindepth", 0):
            test((shown, path, kind), reached)
        if action in reached:
            found.append(shown)
        skipped = "pruned" in reached or (depth and path.endswith(NOT_ENTERED))
        if kind == "d" and depth != depths.get("-maxdepth") and not skipped:
            shown, entries = shown.rstrip("/"), facts.types_in(path)
            waiting += [(f"{shown}/{n}", f"{path}/{n}", kind, depth + 1) for n, kind in entries]
    return found


def _alternatives(tokens: list[tuple[int, str]], facts: Facts) -> Test:
    """Reads up to a `)`. `tokens` is reversed, so that the next one can be popped."""
    groups: list[list[Test]] = [[]]
    while tokens and tokens[-1][1] != ")":
        if tokens[-1][1] in ("-o", "-or"):
            groups.append([])
            tokens.pop()
        else:
            groups[-1].append(_primary(tokens, facts))
    del tokens[-1:]

    def test(entry: Entry, reached: set[object]) -> set[bool]:
        outcomes: set[bool] = set()
        for group in groups:
            may_fail, noted = False, set[object]()
            for primary in group:
                outcome = primary(entry, noted)
                may_fail = may_fail or False in outcome
                if True not in outcome:
                    break
            else:
                outcomes.add(True)
            reached |= noted - {"pruned"} if may_fail else noted
            if not may_fail:
                return outcomes
        return outcomes | NO

    return test


def _primary(tokens: list[tuple[int, str]], facts: Facts) -> Test:
    place, token = tokens.pop() if tokens else (-1, "-true")
    if token == "(":
        return _alternatives(tokens, facts)
    if token in ("!", "-not"):
        inner = _primary(tokens, facts)
        return lambda *args: {not outcome for outcome in inner(*args)}
    if token in (*ALWAYS, *NO_VALUE, "-prune", "-a", "-and"):

        def act(entry: Entry, reached: set[object]) -> set[bool]:
            reached.add("pruned" if token == "-prune" else place)
            return EITHER if token in NO_VALUE else YES

        return act
    value = tokens.pop()[1] if tokens and token != "-empty" else ""
    if token == "-empty" or (token, value) == ("-size", "0"):
        return lambda entry, _: {not (facts.types_in(entry[1]) or facts.text_of(entry[1], 1))}
    if token in ("-maxdepth", "-mindepth"):
        return lambda *_: YES
    if token == "-type":
        return lambda entry, _: YES if entry[2] in value else NO
    if token in ("-regex", "-iregex"):
        return lambda entry, _: EITHER if may_match([value + "$"], entry[0]) else NO
    if token in ("-name", "-iname", "-path", "-ipath", "-wholename") and known(value):
        fits = re.compile(translate(value), re.I if token[1] == "i" else 0).match
        if token in ("-name", "-iname"):
            return lambda entry, _: YES if fits(entry[0].rpartition("/")[2]) else NO
        return lambda entry, _: YES if fits(entry[0]) else NO
    return lambda *_: EITHER
