"""Where the body of a heredoc ends."""

from __future__ import annotations

from .words import WordReader


def read_body(
    reader: WordReader, delimiter: str, joins_lines: bool, strips_tabs: bool, in_substitution: bool
) -> tuple[str, int]:
    """Its text, and the place where that ends, before the last line break."""
    body, end = [], reader.pos
    while reader.peek():
        line = _line(reader, joins_lines)
        line = line.lstrip("\t") if strips_tabs else line
        if in_substitution and line.startswith(delimiter + ")"):
            reader.pos -= len(line) - len(delimiter)
            break
        line_end = reader.pos
        reader.take("\n")
        if line == delimiter:
            break
        body.append(line + "\n")
        end = line_end
    return "".join(body), end


def _line(reader: WordReader, joins_lines: bool) -> str:
    pieces: list[str] = []
    while True:
        start, reader.pos = reader.pos, reader.line_end()
        piece = reader.text[start : reader.pos]
        backslashes = len(piece) - len(piece.rstrip("\\"))
        if not (joins_lines and backslashes % 2 and reader.take("\n")):
            return "".join([*pieces, piece])
        pieces.append(piece[:-1])
