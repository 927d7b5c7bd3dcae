"""Replacing the secrets in a tool's output before the model sees it."""

from __future__ import annotations

from ..base.calls import Event
from ..sensitive.text import mask
from .env_files import secret_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def masked_output(event: Event) -> Any:
    """None if it is clean, or if the client does not let it be replaced."""
    if not event.map_output:
        return None
    texts: list[str] = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    event.map_output(collect)
    everything = "\0".join(texts)
    values = secrets_shown(everything, event)
    if mask(everything, values) == everything:
        return None
    return event.map_output(lambda text: mask(text, values))


def secrets_shown(text: str, event: Event) -> dict[str, str]:
    """The env files' values that `text` holds, less those that a tracked file holds too."""
    shown = {value: name for value, name in secret_values(event, text).items() if value in text}
    return _untracked(shown, event) if shown else {}


def _untracked(values: dict[str, str], event: Event) -> dict[str, str]:
    from ..base.limits import LimitError
    from ..facts.disk import Facts

    facts = Facts(event.config)
    repository = facts.repository(event.config.root)
    # The index is searched, so a secret that has just leaked into a tracked file stays masked.
    try:
        tracked = repository.texts_in_index(values) if repository else ""
    except LimitError:
        return values
    if not isinstance(tracked, str):
        return values
    return {value: name for value, name in values.items() if value not in tracked}
