"""How judging ends for a call that is too large, too deep or too slow."""

from __future__ import annotations

import sys
import time

SECONDS = 1.4  # of our own processor time, of which a busy machine or a slow git takes none
PATIENCE = 20.0  # seconds of waiting in all; the client gives the hook 30
ALARM_LAG = 0.02  # seconds; a step that notices the deadline itself gives a better reason
LONG_TEXT = 4000  # characters; no single step takes long on less


class LimitError(Exception):
    """The call is too large, too deep or too slow to judge. The message says which."""


# What ends the judging of a call that is past a limit, ours or Python's.
PAST_A_LIMIT = (LimitError, RecursionError, MemoryError, UnicodeError)


def why_unreadable(error: Exception) -> str:
    return str(error) if isinstance(error, LimitError) else "it is too deep, large or garbled"


class Clock:
    """The limits for one call: a `deadline` for waiting, and from `start` on, one for working."""

    def __init__(self) -> None:
        self.seconds, self.deadline = SECONDS, time.monotonic() + PATIENCE
        self._work_ends = self._next_look = float("inf")
        self._needs_alarm = False

    def start(self) -> None:
        now = time.monotonic()
        self.deadline, self._next_look = now + PATIENCE, now + self.seconds
        self._work_ends, self._needs_alarm = time.process_time() + self.seconds, False

    def allow(self, seconds: float) -> None:
        """More time for work."""
        self._work_ends += seconds

    def seconds_left(self) -> float:
        """To wait for git. Every long loop calls this, which is how judging ends in time."""
        now = time.monotonic()
        if now > self._next_look:  # processor time is the slower to read, and never runs faster
            self._next_look = now + self._work_ends - time.process_time()
            if self._next_look < now:
                raise LimitError(self._why())
        if now >= self.deadline:
            raise LimitError("the disk or git did not answer in time")
        return self.deadline - now

    def _why(self) -> str:
        return f"judging it took more than {self.seconds:.2g} seconds"

    def watch(self, text: str) -> None:
        """On a long text one step can outlast the deadline, so from here on an alarm ends it."""
        if len(text) > LONG_TEXT and not self._needs_alarm:
            self._needs_alarm = True
            self.resume_alarm()

    def interrupt(self, why: str) -> None:
        """Set the alarm for when the time for work is up."""
        left = min(max(self._work_ends - time.process_time(), 0), PATIENCE)
        set_alarm(left + ALARM_LAG, why)

    def resume_alarm(self) -> None:
        if self._needs_alarm:
            self.interrupt(self._why())

    def pause_alarm(self) -> None:
        """Before any code that does not expect a LimitError."""
        if self._needs_alarm:
            set_alarm(0)


def set_alarm(seconds: float, why: str = "") -> None:
    """Raise a LimitError after this much processor time. It replaces any earlier alarm, and 0 sets
    none. Windows has no such timer, so there the client's timeout ends the call."""
    import signal  # slow to load, so common calls do without

    def give_up(*_: object) -> None:
        raise LimitError(why)

    if sys.platform != "win32":
        if seconds:
            signal.signal(signal.SIGPROF, give_up)
        signal.setitimer(signal.ITIMER_PROF, seconds)
