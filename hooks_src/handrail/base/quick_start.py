"""JSON, patterns and a memo, without the imports that cost more than judging does.

`json` imports `re` to compile patterns that only its slow, pure-Python half uses. So while it is
imported, a stand-in puts that off until a pattern is really used. Import this module before `json`.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    F = TypeVar("F", bound=Callable[..., Any])


class _LatePattern:
    def __init__(self, *source: Any) -> None:
        self.source = source

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return lambda *args: getattr(__import__("re").compile(*self.source), method)(*args)


class _LateRe:
    compile, MULTILINE, DOTALL, VERBOSE = _LatePattern, 8, 16, 64


_stand_in: Any = _LateRe
sys.modules.setdefault("re", _stand_in)
try:
    import json
finally:
    if sys.modules["re"] is _stand_in:
        del sys.modules["re"]


class _LateModule:
    def __getattr__(self, name: str) -> Any:
        return getattr(__import__("re"), name)


# For a module that common calls load, and that seldom needs a pattern.
if TYPE_CHECKING:
    import re as re
else:
    re = _LateModule()


def parse_json(raw: bytes) -> Any:
    """As `json.loads`, which skips blanks with a pattern."""
    text = raw.decode(json.detect_encoding(raw), "surrogatepass").strip(" \t\r\n")
    value, end = json.JSONDecoder().raw_decode(text)
    if end < len(text):
        raise json.JSONDecodeError("Extra data", text, end)
    return value


def cache(function: F) -> F:
    """As `functools.cache`."""
    known: dict[tuple[Any, ...], Any] = {}

    def remembering(*args: Any) -> Any:
        if args not in known:
            known[args] = function(*args)
        return known[args]

    vars(remembering)["cache_clear"] = known.clear
    return remembering  # type: ignore[return-value]
