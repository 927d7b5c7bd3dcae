"""Which paths a `find` expression selects. A test that is not modelled may go either way."""

from __future__ import annotations

import re
from fnmatch import translate

from ..facts import Facts
from ..unknown import known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # Takes the path as printed and as it is, notes the actions reached, and gives the outcomes.
    Test = Callable[[str, str, set[object]], set[bool]]

YES, NO, EITHER = {True}, {False}, {True, False}
ALWAYS = ("-depth", "-xdev", "-mount", "-follow", "-print", "-print0", "-delete", "-ls", "-true")
NO_VALUE = ("-exec", "-execdir", "-ok", "-okdir", "-readable", "-writable", "-executable", "-quit")
# These hold nothing that could be lost, and can be huge.
NOT_ENTERED = ("node_modules", ".venv")


def walk(start: str, path: str, tokens: list[str], action: int, facts: Facts) -> list[str]:
    """The paths below `path`, spelled from `start`, that may reach the token at `action`."""
    depths = {a: int(b) for a, b in zip(tokens, tokens[1:]) if "depth" in a and b.isdecimal()}
    test = _alternatives(list(enumerate(tokens))[::-1], facts)
    found, waiting = [], [(start, path, 0)]
    while waiting:
        shown, path, depth = waiting.pop()
        reached: set[object] = set()
        if depth >= depths.get("-mindepth", 0):
            test(shown, path, reached)
        if action in reached:
            found.append(shown)
        skipped = "pruned" in reached or (
            depth and facts.disposable_part(path).endswith(NOT_ENTERED)
        )
        if depth != depths.get("-maxdepth") and not skipped and _type(path, facts) == "d":
            names = facts.names_in(path)
            waiting += [(f"{shown.rstrip('/')}/{n}", f"{path}/{n}", depth + 1) for n in names]
    return found


def _type(path: str, facts: Facts) -> str:
    return "f" if not facts.is_folder(path) else "l" if facts.is_link(path) else "d"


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

    def test(shown: str, path: str, reached: set[object]) -> set[bool]:
        outcomes: set[bool] = set()
        for group in groups:
            may_fail, noted = False, set[object]()
            for primary in group:
                outcome = primary(shown, path, noted)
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

        def act(shown: str, path: str, reached: set[object]) -> set[bool]:
            reached.add("pruned" if token == "-prune" else place)
            return EITHER if token in NO_VALUE else YES

        return act
    if token == "-empty":
        return lambda _, path, __: {not (facts.names_in(path) or facts.text_of(path, 1))}
    value = tokens.pop()[1] if tokens else ""
    if token in ("-maxdepth", "-mindepth"):
        return lambda *_: YES
    if token == "-type":
        return lambda _, path, __: {("l" if facts.is_link(path) else _type(path, facts)) in value}
    if token in ("-name", "-iname", "-path", "-ipath", "-wholename") and known(value):
        fits = re.compile(translate(value), re.I if token[1] == "i" else 0).match
        whole = token not in ("-name", "-iname")
        return lambda shown, *_: YES if fits(shown if whole else shown.rpartition("/")[2]) else NO
    return lambda *_: EITHER
