"""Decodes the backslash escapes of bash's `$'...'`."""

from __future__ import annotations

LETTERS = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?"))
HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}
OCTAL = "01234567"
HEX = "0123456789abcdefABCDEF"
LAST_CHARACTER = 0x10FFFF


def decode(text: str) -> str:
    # Bytes, because `\xc3\xa9` is one character.
    decoded, pos = bytearray(), 0
    while (backslash := text.find("\\", pos)) >= 0:
        value, length = _escape(text[backslash + 1 : backslash + 10])
        decoded += _utf8(text[pos:backslash]) + value
        pos = backslash + 1 + length
    decoded += _utf8(text[pos:])
    return decoded.partition(b"\0")[0].decode("utf-8", "replace")  # bash stops at a NUL


def _escape(text: str) -> tuple[bytes, int]:
    """The value of the escape that `text` starts with, and its length."""
    letter = text[:1]
    if letter in LETTERS:
        return _utf8(LETTERS[letter]), 1
    if letter == "c" and text[1:]:
        return bytes([ord(text[1]) & 0x1F]), 2
    if digits := _leading(text[:3], OCTAL):
        return bytes([int(digits, 8) & 0xFF]), len(digits)
    if digits := _leading(text[1 : 1 + HEX_WIDTHS.get(letter, 0)], HEX):
        number = min(int(digits, 16), LAST_CHARACTER)
        return bytes([number]) if letter == "x" else _utf8(chr(number)), 1 + len(digits)
    return b"\\", 0


def _leading(text: str, chars: str) -> str:
    return text[: len(text) - len(text.lstrip(chars))]


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")
