"""A fact has three values: yes, no, and not known. Only a yes proves anything."""

from __future__ import annotations


class Unknown:
    """The disk or git could not say. It has no truth value, so `or []` cannot swallow it."""

    def __init__(self, why: str) -> None:
        self.why = why

    def __bool__(self) -> bool:
        raise TypeError(f"an unknown answer was taken for yes or no: {self.why}")
