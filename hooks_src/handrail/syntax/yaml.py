"""The YAML that people write in a rules file, with every scalar a string.

Whatever this accepts, PyYAML's BaseLoader reads the same. Anchors, tags, complex keys and second
documents are refused, like every mistake, with the line and the fix.
"""

from __future__ import annotations

import bisect
import re

from .tree import ParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Union

    Value = Union["Scalar", list["Value"], dict["Scalar", "Value"]]

DEEPEST = 40
LONGEST_KEY = 1000
END = "\0"
BLANK = " \t\n" + END
ESCAPES = dict(zip('0abt\tnvfre "\\/N_LP', '\0\a\b\t\t\n\v\f\r\x1b "\\/\x85\xa0\u2028\u2029'))
QUOTE_IT = "put the value in single quotes"

UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
GAP = re.compile(r"(?:[ \n]+|#[^\n\0]*)*")
LINE_END = re.compile(r" *[#\n\0]")
LINE_BREAK = re.compile(r" *\n[ \n]*")
MARKER = re.compile(r"^(?:---|\.\.\.)(?=[ \t\n\0])", re.MULTILINE)
COLON = re.compile(r" *:(?=[ \t\n\0])")
FLOW_COLON = re.compile(r" *:")
WORD = r"(?:[^ \t\n\0:]|:(?![ \t\n\0]))+"
FLOW_WORD = r"(?:[^ \t\n\0:,?\[\]{}]|:(?![ \t\n\0,\[\]{}]))+"
PLAIN, FLOW_PLAIN = (re.compile(f"(?!#){word}(?: +(?!#){word})*") for word in (WORD, FLOW_WORD))
QUOTED = {"'": re.compile(r"'((?:[^']|'')*)'(?!')"), '"': re.compile(r'"((?:[^"\\]|\\[\s\S])*)"')}
SPECIAL = {
    "'": re.compile(r"[ \t\n]+|''"),
    '"': re.compile(
        r"[ \t\n]+|\\\n[ \t\n]*|\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)"
    ),
}
HEADER = re.compile(r"[|>](?:[+-]?[1-9]?|[1-9][+-])(?= +#| *[\n\0])")
LINE = re.compile(r"( *)([^\n\0]*)(\n?)")


class Scalar(str):
    """Text that knows where it was written."""

    line: int
    bare = ""  # as it stands in the file, if it has no quotes


def parse(text: str) -> Value | None:
    """The document, or None if there are only comments. An error starts with `line N: `."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _Reader(text).document()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth = text + END, 0, 0
        self.starts = [0, *(found.end() for found in re.finditer("\n", text))]
        if found := UNREADABLE.search(text):
            self.at = found.start()
            if found[0] == "\0" or "\udc80" <= found[0] <= "\udcff":
                raise self.error("this is not UTF-8 text; save the file as UTF-8")
            raise self.error(f"remove the invisible character U+{ord(found[0]):04X}")
        if found := re.search("^<<<<<<< ", text, re.MULTILINE):
            self.at = found.start()
            raise self.error("this is the start of a merge conflict; resolve it")

    # Position

    def line(self) -> int:
        return bisect.bisect(self.starts, self.at)

    def error(self, fix: str, line: int = 0) -> ParseError:
        if pasted := re.search(r"(?:^ *-?|\w:)\xa0|^```", self.text[: self.at + 80], re.MULTILINE):
            line = bisect.bisect(self.starts, pasted.start())
            fix = "remove the code fence" if "`" in pasted[0] else "retype the non-breaking space"
        return ParseError(f"line {line or self.line()}: {fix}")

    def take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def column(self) -> int:
        """Where the next thing starts, or -1 at the end of the document."""
        self.take(GAP)
        if self.text[self.at] == "\t":
            raise self.error("YAML does not allow a tab here; use spaces")
        if self.text[self.at] == END or MARKER.match(self.text, self.at):
            return -1
        return self.at - self.starts[self.line() - 1]

    def at_dash(self) -> bool:
        return self.text[self.at] == "-" and self.text[self.at + 1] in BLANK

    def finish_line(self, began: int) -> None:
        if not LINE_END.match(self.text, self.at):
            self.column()
            rest = LINE.match(self.text, self.at)
            where = "" if began == self.line() else f" on line {self.line()}"
            fix = "check the quotes, or put the whole value in single quotes"
            raise self.error(f"`{rest and rest[2][:30]}`{where} follows the value; {fix}", began)

    # Blocks

    def document(self) -> Value | None:
        value: Value | None = None
        if self.column() < 0 and self.text.startswith("---", self.at):
            self.take(MARKER)
            self.finish_line(self.line())
            value = self.scalar_of("", self.line())
        if self.column() >= 0:
            value = self.node(-1, may_nest=True)
        if self.column() >= 0:
            raise self.error("this does not line up with the lines above; check the indentation")
        if value is not None and self.text.startswith("...", self.at):
            self.take(MARKER)
            self.take(GAP)
        if self.text[self.at] != END:
            raise self.error("a file holds one document; remove this marker")
        return value

    def node(self, parent: int, may_nest: bool) -> Value:
        column, start, line = self.column(), self.at, self.line()
        if self.at_dash():
            if not may_nest:
                raise self.error("start the list on the next line")
            return self.sequence(column)
        if self.text[start] in "|>":
            return self.block_scalar(parent)
        value = self.flow() if self.text[start] in "[{" else self.scalar(parent)
        if isinstance(value, Scalar) and COLON.match(self.text, self.at):
            if line != self.line():
                raise self.error(f"this runs on from line {line}; check the indentation and quotes")
            if not may_nest:
                raise self.error(f"`: ` inside a value starts another key; {QUOTE_IT}")
            self.at = start
            return self.mapping(column)
        self.finish_line(line)
        return value

    def child(self, parent: int, of_key: bool) -> Value:
        """What follows a key's colon or an item's dash."""
        line, column = self.line(), self.column()
        self.descend()
        if column > parent:
            value = self.node(parent, may_nest=not of_key or line != self.line())
        elif of_key and column == parent and self.at_dash():
            value = self.sequence(column)
        else:
            value = self.scalar_of("", line)
        self.depth -= 1
        return value

    def descend(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.error(f"this is nested more than {DEEPEST} deep")

    def sequence(self, column: int) -> list[Value]:
        items = []
        while self.column() == column and self.at_dash():
            self.at += 1
            items.append(self.child(column, of_key=False))
        return items

    def mapping(self, column: int) -> dict[Scalar, Value]:
        entries: dict[Scalar, Value] = {}
        while self.column() == column:
            if self.at_dash():
                raise self.error("this list item belongs to no key; check the indentation")
            key = self.key(entries, column, in_flow=False)
            entries[key] = self.child(column, of_key=True)
        return entries

    def key(self, entries: dict[Scalar, Value], column: int, in_flow: bool) -> Scalar:
        start, key = self.at, self.scalar(column, in_flow)
        colon = self.take(FLOW_COLON if in_flow else COLON)
        if not colon or key.line != self.line() or self.at - start > LONGEST_KEY:
            raise self.error("expected `key: value`, with a space after the colon", key.line)
        if key in entries:
            first = next(other.line for other in entries if other == key)
            raise self.error(f"`{key}` is already on line {first}; merge the two")
        return key

    def flow(self) -> Value:
        """`[a, b]` or `{a: b}`."""
        opener, line = self.text[self.at], self.line()
        closer = "]" if opener == "[" else "}"
        items: list[Value] = []
        entries: dict[Scalar, Value] = {}

        def ahead() -> str:
            if self.column() < 0:
                raise self.error(f"this `{opener}` is never closed; add a `{closer}`", line)
            return self.text[self.at]

        def value() -> Value:
            return self.flow() if ahead() in "[{" else self.scalar(-1, in_flow=True)

        self.descend()
        self.at += 1
        while ahead() != closer:
            if opener == "[":
                items.append(value())
            else:
                key = self.key(entries, -1, in_flow=True)
                entries[key] = self.scalar_of("", key.line) if ahead() in ",}" else value()
            if ahead() not in ("," + closer):
                wanted = f"`,` or the `{closer}` for the `{opener}` on line {line}"
                raise self.error(f"expected {wanted}; if `{ahead()}` is text, {QUOTE_IT}")
            self.at += ahead() == ","
        self.at += 1
        self.depth -= 1
        return items if opener == "[" else entries

    # Scalars

    def scalar_of(self, text: str, line: int) -> Scalar:
        scalar = Scalar(text)
        scalar.line = line
        return scalar

    def scalar(self, parent: int, in_flow: bool = False) -> Scalar:
        first, start, line = self.text[self.at], self.at, self.line()
        if first in QUOTED:
            return self.scalar_of(self.quoted(first), line)
        alone = self.text[self.at + 1] in BLANK
        if first in ",[]{}&*!|>%@`" or (first in "?:" and in_flow) or (first in "-?:" and alone):
            raise self.error(f"a value cannot start with `{first}`; {QUOTE_IT}")
        pattern = FLOW_PLAIN if in_flow else PLAIN
        pieces = [self.take(pattern)]
        while True:  # a value goes on over lines that are indented further
            end, gap = self.at, self.take(LINE_BREAK)
            indented = len(gap.rpartition("\n")[2]) > parent or in_flow
            more = gap and indented and not MARKER.match(self.text, self.at) and self.take(pattern)
            if not more:
                scalar = self.scalar_of("".join(pieces), line)
                self.at, scalar.bare = end, self.text[start:end]
                return scalar
            pieces += [_folded(gap), more]

    def quoted(self, quote: str) -> str:
        line, whole = self.line(), self.take(QUOTED[quote])
        if not whole or MARKER.search(whole):
            raise self.error(f"this {quote} is never closed; add another", line)

        def meaning(found: re.Match[str]) -> str:
            text = found[0]
            if text[0] != "\\":
                return "'" if text == "''" else _folded(text)
            if text[1] == "\n":
                return "\n" * (text.count("\n") - 1)
            if text[1] in ESCAPES:
                return ESCAPES[text[1]]
            if text[2:] and int(text[2:], 16) <= 0x10FFFF:
                return chr(int(text[2:], 16))
            fix = "use single quotes, in which a backslash is just a backslash"
            raise self.error(f"`{text}` means nothing in double quotes; {fix}", line)

        return SPECIAL[quote].sub(meaning, whole[1:-1])

    def block_scalar(self, parent: int) -> Scalar:
        line, header = self.line(), self.take(HEADER)
        if not header:
            raise self.error(f"a value cannot start with `{self.text[self.at]}`; {QUOTE_IT}")
        self.take(LINE)
        indent = max(parent + 1, 1)
        if digit := header.strip("|>+-"):
            indent += int(digit) - 1
        else:
            start = self.at
            indent = max(indent, *map(len, self.take(re.compile("[ \n]*")).split("\n")))
            self.at = start

        text, previous, ending, blanks = [], "", "", ""
        while (found := LINE.match(self.text, self.at)) and found[0]:
            spaces, rest, newline = found.groups()
            if rest and len(spaces) < indent:
                break
            self.at = found.end()
            if not (content := spaces[indent:] + rest):
                blanks += newline
                continue
            folds = header[0] == ">" and previous and {previous[0], content[0]}.isdisjoint(" \t")
            text += [(blanks or " ") if folds else ending + blanks, content]
            previous, ending, blanks = content, newline, ""
        text.append("" if "-" in header else ending + blanks * ("+" in header))
        return self.scalar_of("".join(text), line)


def _folded(gap: str) -> str:
    """One line break inside a value is a space, and each further one is a line break."""
    return gap if "\n" not in gap else "\n" * (gap.count("\n") - 1) or " "
