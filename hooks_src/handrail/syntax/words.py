"""Reads bash tokens and words: quotes, escapes, expansions and substitutions.

The commands inside a substitution are left to the grammar in `bash.py`, which extends this reader.
Nothing is expanded here: `~`, braces and glob characters stay in unquoted Text for the resolver.
"""

from __future__ import annotations

from .tree import Arithmetic, Param, ParseError, Substitution, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match, Pattern

    from .tree import Node, Part, Word

MAX_NESTING = 64
MAX_REREADS = 4  # times the length of the text

DIGITS = frozenset("0123456789")
# pragma: allowlist nextline secret
NAME = DIGITS | frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
WORD_ENDS = frozenset(" \t\n;&|<>()")
KEYWORD_CHARS = frozenset("abcdefghijklmnopqrstuvwxyz{}[]!-")
SPECIAL_PARAMS = DIGITS | frozenset("@*#?-$!")
NOT_PLAIN = WORD_ENDS | frozenset("\\'\"$`[]}")

DEFAULT_OPS = (":-", ":=", ":?", ":+", "-", "=", "?", "+")
PATTERN_OPS = ("##", "#", "%%", "%", "//", "/#", "/%", "/", "^^", "^", ",,", ",", ":", "@")

# What a backslash can escape where it does not escape everything.
IN_QUOTES = '$`\\"'
IN_HEREDOC = "$`\\"


class Cursor:
    """A position in a text, and how deeply it is nested. Text within a text has an `outer`."""

    def __init__(self, text: str, outer: Cursor | None = None) -> None:
        self.text, self.pos = text, 0
        self.root: Cursor = outer.root if outer else self
        self.depth: int = outer.depth if outer else 0
        self.rereads_left = MAX_REREADS * len(text)

    def error(self, cause: str, at: int | None = None) -> ParseError:
        if at is None or self is not self.root:
            at = self.root.pos
        line = self.root.text.count("\n", 0, at) + 1
        return ParseError(f"line {line}: {cause}")

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"nested more than {MAX_NESTING} levels deep")

    def peek(self, ahead: int = 0) -> str:
        return self.text[self.pos + ahead : self.pos + ahead + 1]

    def take(self, *choices: str) -> str:
        """Consume and return the first choice that comes next, or return nothing."""
        for choice in choices:
            if self.text.startswith(choice, self.pos):
                self.pos += len(choice)
                return choice
        return ""

    def close(self, closer: str, opener: str, start: int) -> None:
        if not self.take(closer):
            raise self.error(f"{opener} is never closed", start)

    def rewind(self, start: int) -> None:
        """Go back to read ambiguous text another way. The allowance keeps parsing linear."""
        self.root.rereads_left -= self.pos - start
        if self.root.rereads_left < 0:
            raise self.error("too many nested ambiguous brackets")
        self.pos = start

    def take_match(self, pattern: Pattern[str]) -> Match[str] | None:
        match = pattern.match(self.text, self.pos)
        if match:
            self.pos = match.end()
        return match


class WordReader(Cursor):
    def parenthesised_commands(self) -> list[Node]:
        """The commands from here to the closing `)`, which is consumed."""
        raise NotImplementedError

    def backticked_commands(self, text: str, start: int) -> list[Node]:
        """The commands in `text`, which was read from `start` to here."""
        raise NotImplementedError

    # Tokens

    def end_of_run(self, chars: frozenset[str], start: int) -> int:
        text, end = self.text, start
        while text[end : end + 1] in chars:
            end += 1
        return end

    def skip_blanks(self) -> str:
        """Skip spaces, line continuations and a comment. Returns the next character."""
        while True:
            char = self.peek()
            if char in (" ", "\t"):
                self.pos += 1
            elif char == "#":
                self.pos = self.line_end()
            elif char != "\\" or not self.take("\\\n"):
                return char

    def line_end(self) -> int:
        end = self.text.find("\n", self.pos)
        return len(self.text) if end < 0 else end

    def keyword(self) -> str:
        """The next word, unconsumed, if it is plain enough to be a reserved word."""
        self.skip_blanks()
        after = end = self.end_of_run(KEYWORD_CHARS, self.pos)
        while self.text.startswith("\\\n", after):
            after += 2
        complete = after == len(self.text) or self.text[after] in WORD_ENDS
        return self.text[self.pos : end] if complete else ""

    def take_keyword(self, *choices: str) -> str:
        keyword = self.keyword()
        return self.take(keyword) if keyword in choices else ""

    def expect(self, token: str) -> None:
        if not (self.take(token) if token == ")" else self.take_keyword(token)):
            raise self.unexpected(f"`{token}`")

    def unexpected(self, wanted: str) -> ParseError:
        found = self.text[self.pos : self.pos + 20].partition("\n")[0].partition(" ")[0]
        shown = f"`{found}`" if found else "the end of the line"
        return self.error(f"expected {wanted}, found {shown}", self.pos)

    def required_word(self, wanted: str) -> Word:
        self.skip_blanks()
        word = self.word()
        if not word:
            raise self.unexpected(wanted)
        return word

    def required_name(self, wanted: str) -> str:
        self.skip_blanks()
        start = self.pos
        if not self.parts(WORD_ENDS):
            raise self.unexpected(wanted)
        return self.text[start : self.pos]

    # Words

    def word(self, regex: bool = False) -> Word:
        """The word that starts here; empty if none does. A regex may hold `|` and open with `(`."""
        word = self.parts(WORD_ENDS)
        while True:
            char, following = self.peek(), self.peek(1)
            if following == "(" and char in "<>":
                self.pos += 2
                word.append(Substitution(self.parenthesised_commands(), False, char + "("))
            elif char == "(" and (regex or (word and not self.at_empty_parentheses())):
                # An extended glob, a zsh glob qualifier, or a group in a regex.
                self.pos += 1
                word += [Text("(", False), *self.enclosed("(", ")"), Text(")", False)]
            elif char == "|" and regex:
                word.append(Text(self.take("|"), False))
            else:
                return merged(word)
            word += self.parts(WORD_ENDS)

    def at_empty_parentheses(self) -> bool:
        closer = self.end_of_run(frozenset(" \t"), self.pos + 1)
        return self.peek() == "(" and self.text.startswith(")", closer)

    def parts(self, ends: frozenset[str] | str, escapable: str = "") -> Word:
        """Read up to a character in `ends`. Given `escapable`, the text counts as quoted."""
        text, size, quoted = self.text, len(self.text), bool(escapable)
        word: Word = []
        while self.pos < size:
            start = end = self.pos
            char = text[start]
            if char in ends:
                break
            self.pos += 1
            if char == "\\":
                word += self.escaped(escapable)
            elif char == "$":
                word += self.dollar(quoted)
            elif char == "`":
                word.append(self.backticks(escapable))
            elif char == "'" and not quoted:
                word.append(self.single_quoted())
            elif char == '"' and escapable != IN_HEREDOC:
                word += self.double_quoted()
            else:
                end += 1
                while end < size and text[end] not in NOT_PLAIN:
                    end += 1
                word.append(Text(text[start:end], quoted))
                self.pos = end
        return word

    def enclosed(self, opener: str, closer: str) -> Word:
        """Read through the `closer` that matches an `opener` just consumed."""
        start, unclosed = self.pos, 1
        word: Word = []
        while True:
            word += self.parts(opener + closer)
            bracket = self.take(opener, closer)
            if not bracket:
                raise self.error(f"{opener} is never closed", start)
            unclosed += 1 if bracket == opener else -1
            if not unclosed:
                return merged(word)
            word.append(Text(bracket, False))

    def escaped(self, escapable: str) -> Word:
        char = self.peek()
        if self.take("\n"):
            return []
        if not char or (escapable and char not in escapable):
            return [Text("\\", True)]
        self.pos += 1
        return [Text(char, True)]

    def single_quoted(self) -> Text:
        start, end = self.pos, self.text.find("'", self.pos)
        if end < 0:
            raise self.error("' is never closed", start)
        self.pos = end + 1
        return Text(self.text[start:end], True)

    def double_quoted(self) -> Word:
        start = self.pos
        word = self.parts('"', IN_QUOTES)
        self.close('"', '"', start)
        return word or [Text("", True)]

    def raw_until(self, closer: str) -> str:
        """The text up to the first `closer` that no backslash escapes."""
        text, start, end = self.text, self.pos, self.pos
        while end < len(text) and text[end] != closer:
            end += 2 if text[end] == "\\" else 1
        self.pos = end
        self.close(closer, closer, start)
        return text[start:end]

    def backticks(self, escapable: str) -> Substitution:
        start = self.pos
        pieces = self.raw_until("`").split("\\\\")
        for char in '$`"' if '"' in escapable else "$`":
            pieces = [piece.replace("\\" + char, char) for piece in pieces]
        return Substitution(self.backticked_commands("\\".join(pieces), start), bool(escapable))

    def dollar(self, quoted: bool) -> Word:
        """What follows a `$`."""
        char = self.peek()
        if char in SPECIAL_PARAMS or char in NAME:
            param = Param(self.take(*SPECIAL_PARAMS) or self.name(), quoted)
            param.opener = "$"
            return [param]
        if not quoted and self.take("'"):
            from .escapes import decode

            return [Text(decode(self.raw_until("'")), True)]
        if not quoted and self.take('"'):
            return self.double_quoted()
        if char == "(":
            arithmetic = self.arithmetic()
            if arithmetic:
                return [arithmetic]
            self.pos += 1
            return [Substitution(self.parenthesised_commands(), quoted)]
        if not self.take("{", "["):
            return [Text("$", quoted)]
        self.descend()
        part = self.braced_param(quoted) if char == "{" else Arithmetic(self.enclosed("[", "]"))
        self.depth -= 1
        return [part]

    def name(self) -> str:
        start = self.pos
        self.pos = self.end_of_run(NAME, start)
        return self.text[start : self.pos]

    def arithmetic(self) -> Arithmetic | None:
        """`(( ... ))`, unless it turns out to be two parentheses, as in `((cd a); ls)`."""
        start = self.pos
        if not self.take("(("):
            return None
        self.descend()
        inner = self.enclosed("(", ")")
        self.depth -= 1
        if self.take(")"):
            return Arithmetic(inner)
        self.rewind(start)
        return None

    def braced_param(self, quoted: bool) -> Param:
        start, opener = self.pos, "${" + self.take("=")
        prefix = self.take("#", "!") if self.peek(1) in NAME or self.peek(1) in ("@", "*") else ""
        name = self.name() or self.take(*SPECIAL_PARAMS)
        index = self.enclosed("[", "]") if self.take("[") else None
        op = self.take(*DEFAULT_OPS, *PATTERN_OPS)
        # Quotes around the whole expansion cover a default value, but not a pattern.
        argument = self.parts("}", IN_QUOTES + "}" if quoted and op in DEFAULT_OPS else "")
        self.close("}", "${", start)
        if prefix == "#":
            op = "length"
        elif prefix or not name or (argument and not op):
            op = "!"  # also zsh's `${(f)x}` and the like, whose value is as hard to know
        param = Param(name, quoted, op, merged(argument), index)
        param.opener = opener
        return param


def literal(word: Word) -> str:
    """The word's characters, or nothing if it holds an expansion."""
    texts = [part.text for part in word if isinstance(part, Text)]
    return "".join(texts) if len(texts) == len(word) else ""


def merged(parts: list[Part]) -> Word:
    """Join neighbouring Texts that are quoted alike."""
    if len(parts) < 2:
        return parts
    word: Word = []
    run: list[str] = []
    for part, following in zip(parts, [*parts[1:], None]):
        if not isinstance(part, Text):
            word.append(part)
            continue
        run.append(part.text)
        if not (isinstance(following, Text) and following.quoted == part.quoted):
            word.append(Text("".join(run), part.quoted))
            run = []
    return word
