"""How judging ends for a call that is too large, too deep or too slow."""

from __future__ import annotations

import sys
import time

SECONDS = 1.4
ALARM_LAG = 0.02  # seconds; a step that notices the deadline itself gives a better reason
LONG_TEXT = 4000  # characters; no single step takes long on less


class LimitError(Exception):
    """The call is too large, too deep or too slow to judge. The message says which."""


# What ends the judging of a call that is past a limit, ours or Python's.
PAST_A_LIMIT = (LimitError, RecursionError, MemoryError, UnicodeError)


def why_unreadable(error: Exception) -> str:
    return str(error) if isinstance(error, LimitError) else "it is too deep, large or garbled"


class Clock:
    """The deadline for judging one call."""

    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        self.deadline = time.monotonic() + SECONDS
        self._needs_alarm, self._why = False, f"judging it took more than {SECONDS} seconds"

    def seconds_left(self) -> float:
        """Every long loop calls this, which is how judging ends in time."""
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise LimitError(self._why)
        return left

    def watch(self, text: str) -> None:
        """On a long text one step can outlast the deadline, so from here on an alarm ends it."""
        if len(text) > LONG_TEXT and not self._needs_alarm:
            self._needs_alarm = True
            self.resume_alarm()

    def resume_alarm(self) -> None:
        if self._needs_alarm:
            set_alarm(max(self.deadline - time.monotonic(), 0) + ALARM_LAG, self._why)

    def pause_alarm(self) -> None:
        """Before any code that does not expect a LimitError."""
        if self._needs_alarm:
            set_alarm(0)


def set_alarm(seconds: float, why: str = "") -> None:
    """Raise a LimitError in whatever is running by then. It replaces any earlier alarm, and 0 sets
    none. Windows has no such timer, so there the client's timeout ends the call."""
    import signal  # slow to load, so common calls do without

    def give_up(*_: object) -> None:
        raise LimitError(why)

    if sys.platform != "win32":
        if seconds:
            signal.signal(signal.SIGALRM, give_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)
