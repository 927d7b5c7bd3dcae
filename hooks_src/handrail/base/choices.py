"""What may be one of several things: a set of choices, and going through them one way at a time."""

from __future__ import annotations

from .marks import ALIAS, DOWNLOAD, ENVIRONMENT, EXTRACT, FILE, OUTPUT, SECRET, mark, marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, TypeVar

    T = TypeVar("T")
    Choices = tuple[str, ...]

MOST_CHOICES = 8  # past this, the rest are unknown
MOST_WAYS = 16  # through one command
AS_BEFORE = mark("before")  # the choice of a path on which the call has not set this
THE_REST = mark("rest")  # starts the choice that stands for all that did not fit


def origins(texts: Iterable[str]) -> str:
    """The marks that say where texts came from, so that a secret can still be followed."""
    found = marks("".join(texts), SECRET, ENVIRONMENT, FILE, EXTRACT, ALIAS, DOWNLOAD)
    return "".join(mark(EXTRACT if k == FILE else k, of) for k, of in dict.fromkeys(found))


def stand_in(texts: Iterable[str]) -> str:
    return THE_REST + mark(OUTPUT) + origins(texts)


def either(first: Choices, second: Choices, grows: bool = True) -> Choices:
    """The choices of both. Unless it `grows`, new ones are unknown, so that a loop settles."""
    new = [choice for choice in second if choice not in first]
    if not new:
        return first
    kept = [choice for choice in first if not choice.startswith(THE_REST)]
    room = MOST_CHOICES - len(first) if grows and len(kept) == len(first) else 0
    if len(new) <= room:
        return (*first, *new)
    rest = [choice for choice in first if choice not in kept] + new[room:]
    return (*kept, *new[:room], stand_in(rest))


def either_of_each(
    first: dict[str, Choices], second: dict[str, Choices], grows: bool = True
) -> dict[str, Choices]:
    if first is second or first == second:
        return first
    differing = (name for name in {**first, **second} if first.get(name) != second.get(name))
    unset = (AS_BEFORE,)
    return first | {n: either(first.get(n, unset), second.get(n, unset), grows) for n in differing}


class Way:
    """One way through a step. The step is run again until each pick has had each of its choices."""

    def __init__(self, trail: list[list[Any]], most: int) -> None:
        self._trail, self._at = trail, 0  # for each pick so far, its choices and the one in hand
        self._room = most

    def pick(self, choices: Callable[[], Sequence[T]]) -> T:
        """`choices` is called only by the first way that gets here."""
        if self._at == len(self._trail):
            self._trail.append([choices(), 0])
        found, chosen = self._trail[self._at]
        self._at += 1
        self._room //= len(found)
        choice: T = found[chosen]
        return choice

    def has_room(self, choices: int) -> bool:
        return choices <= max(self._room, 1)

    def is_repeating(self) -> bool:
        """Whether an earlier way has done all that this one has done so far."""
        return self._at < len(self._trail)


def each_way(step: Callable[[Way], T], most: int = MOST_WAYS) -> list[T]:
    trail: list[list[Any]] = []
    results = []
    while True:
        results.append(step(Way(trail, most)))
        while trail and trail[-1][1] + 1 == len(trail[-1][0]):
            trail.pop()
        if not trail:
            return results
        trail[-1][1] += 1
