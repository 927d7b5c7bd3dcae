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
    values = secrets_shown("\0".join(texts), event)
    masked = {text: mask(text, values) for text in texts}
    is_clean = all(text == shown for text, shown in masked.items())
    return None if is_clean else event.map_output(masked.__getitem__)


def secrets_shown(text: str, event: Event) -> dict[str, str]:
    """The secret values that `text` holds, less those that are committed, and so no secret."""
    shown = {value: name for value, name in secret_values(event, text).items() if value in text}
    if not shown:
        return {}
    from ..base.limits import LimitError
    from ..facts.disk import Facts

    repository = Facts(event.config).repository(event.config.root)
    try:
        public = repository.committed_texts(list(shown)) if repository else []
    except LimitError:
        return shown
    return {value: name for value, name in shown.items() if value not in public}
