"""The credentials in URLs and connection strings."""

from __future__ import annotations

from .variables import looks_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Span = tuple[int, int, str]

LONGEST = 300
ENDS = str.maketrans(dict.fromkeys("\t\r\n\0\"'`\\<>", " "))
# A password made of these alone is an example's, or a local default.
STAND_INS = """
    password passwd pass pwd pw secret token key user username my your the some db test example here
    foo bar baz xxx xxxx changeme redacted masked postgres root admin guest access api auth oauth x
    basic personal
""".split()


def _is_password(text: str) -> bool:
    """And not a placeholder, a variable, or a gap in a template."""
    if len(text) < 4 or text[0] in "$[(:#+" or "{" in text or "%s" in text or "%(" in text:
        return False
    words = text.lower().removeprefix("my").replace("-", "_").split("_")
    is_shouted = text.isupper() and text.replace("_", "").isalpha()
    return len(set(text)) > 2 and not is_shouted and not all(word in STAND_INS for word in words)


def _words_after(sign: str, text: str) -> Iterator[tuple[int, str]]:
    at = 0
    for piece in text.split(sign):
        if at:
            yield at, piece[:LONGEST]
        at += len(piece) + len(sign)


def passwords_in(text: str) -> Iterator[Span]:
    for at, rest in _words_after("://", text):
        if "@" not in rest:
            continue
        first, at_sign, rest = rest.translate(ENDS).partition(" ")[0].partition("@")
        more, _, host = (at_sign + rest).partition("/")[0].partition(",")[0].rpartition("@")
        user, _, password = (first + more).partition(":")
        is_port = password.partition("/")[0].isdecimal() and "/" in password
        if not host or "/" in user or "[" in user or is_port or host.startswith("sha256:"):
            continue
        if _is_password(password) and password != user:
            yield at + len(user) + 1, at + len(first + more), "password"
        elif len(user) >= 20 and user.isalnum() and looks_random(user):
            yield at, at + len(user), "token"
    for at, rest in _words_after("assword=", text):
        password = rest.translate(ENDS).partition(" ")[0].partition("&")[0].partition(";")[0]
        if text[max(at - 10, 0) : at - 9] in ("?", "&", ";") and _is_password(password):
            yield at, at + len(password), "password"
