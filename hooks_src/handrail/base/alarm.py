"""Interrupting one step that outlasts the deadline, such as a pattern that backtracks.

Common calls do without, as importing `signal` would slow them. Windows has no such timer, so there
the client's timeout ends the call.
"""

from __future__ import annotations

import signal
import sys

from .limits import LimitError


def start(seconds: float, why: str) -> None:
    """Raise a LimitError in whatever is running by then. This replaces any earlier alarm."""

    def give_up(*_: object) -> None:
        raise LimitError(why)

    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, give_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def stop() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, 0)
