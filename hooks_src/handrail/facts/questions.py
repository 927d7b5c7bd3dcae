"""Asking git about few paths in few calls, which is what keeps a huge repository quick."""

from __future__ import annotations

from ..base.paths import ancestors, inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    T = TypeVar("T")

MOST_PATHS = 60  # on one command line; past that, their folders stand for them
NARROW_CALLS = 4  # after this many, each call reaches one folder further up


def answer_for(
    path: str,
    root: str,
    expected: Iterable[str],
    answers: list[tuple[set[str], T]],
    ask: Callable[[list[str]], T],
) -> T:
    """An earlier answer that covers `path`, or a new one that covers the `expected` paths too."""
    for covered, answer in answers:
        if not covered.isdisjoint(ancestors(path)):
            return answer
    paths = {path, *(each for each in ([] if answers else expected) if inside(each, root))}
    climbs = len(answers) - NARROW_CALLS
    while root not in paths and (climbs >= 0 or len(paths) > MOST_PATHS):
        paths, climbs = {each.rpartition("/")[0] for each in paths}, climbs - 1
    names = ["."] if root in paths else sorted(each[len(root) + 1 :] for each in paths)
    answers.append((paths, ask([":(literal)" + name for name in names])))
    return answers[-1][1]
