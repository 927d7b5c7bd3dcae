"""How judging ends for a call that is too large, too deep or too slow."""

from __future__ import annotations


class LimitError(Exception):
    """The call is too large, too deep or too slow to judge. The message says which."""


# What ends the judging of a call that is past a limit, ours or Python's.
PAST_A_LIMIT = (LimitError, RecursionError, MemoryError, UnicodeError)


def why_unreadable(error: Exception) -> str:
    return str(error) if isinstance(error, LimitError) else "it is too deep, large or garbled"
