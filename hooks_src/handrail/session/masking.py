"""Replacing the secrets in a tool's response before the model sees it."""

from __future__ import annotations

from ..sensitive.text import mask
from .env_files import secret_values
from .event import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def masked_response(event: Event) -> Any:
    """The response in its own shape, as the client ignores any other. None if it is clean."""
    response = event.payload.get("tool_response")
    texts: list[str] = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    _map_texts(response, collect)
    everything = "\0".join(texts)
    values = secrets_shown(everything, event)
    if mask(everything, values) == everything:
        return None
    return _map_texts(response, lambda text: mask(text, values))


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
    # The values go through stdin, where other users cannot see them.
    search = ("grep", "--cached", "--no-color", "-IFoh", "-f", "-")
    try:
        tracked = repository.ask_about("\n".join(values) + "\n", *search) if repository else None
    except LimitError:
        tracked = None
    return {value: name for value, name in values.items() if value not in (tracked or "")}


def _map_texts(value: Any, change: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, str):
        return value if key in ("base64", "blob") else change(value)
    if isinstance(value, list):
        if key == "lines" and value and all(isinstance(v, str) and "\n" not in v for v in value):
            return change("\n".join(value)).split("\n")  # an edit's patch, where a key spans lines
        return [_map_texts(item, change) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("isImage") or value.get("type") in ("image", "audio", "base64"):
        return value  # encoded bytes can look like a key by chance
    return {name: _map_texts(item, change, name) for name, item in value.items()}
