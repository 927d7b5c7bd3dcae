"""Wildcards."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def wildcard(pattern: str, text: str) -> bool:
    """Whether `text` fits `pattern`, where `*` is any text. Compiling a regex would be slower."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(text) - len(last)
    if at > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in middle:
        at = text.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def fits_any(patterns: Iterable[str], text: str) -> bool:
    return any(wildcard(pattern, text) for pattern in patterns)


def fits_choice(choices: str, text: str) -> bool:
    """`choices` are wildcards with `|` between them."""
    return fits_any(choices.split("|"), text)
