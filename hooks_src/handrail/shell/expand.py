"""From the words of a command to the strings that its program gets."""

from __future__ import annotations

from posixpath import basename

from ..base.effects import first_of
from ..base.marks import (
    EXTRACT,
    LISTING,
    OUTPUT,
    SECRET,
    VARIABLE,
    Glob,
    known,
    mark,
    marks,
    only_marks,
    printers,
)
from ..syntax.tree import Arithmetic, Param, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Part, Word
    from .walk import Shell

WILDCARDS = frozenset("*?[(")
PICKERS = ("grep", "egrep", "rg", "sed", "awk", "jq", "yq", "cut")
LONGEST_TRIMMED = 1000


def fields(word: Word, shell: Shell) -> list[str]:
    """Braces, `~`, variables and substitutions, then splitting. Wildcards wait: see Glob."""
    bare = "".join(part.text for part in word if isinstance(part, Text) and not part.quoted)
    if "{" not in bare or not ("," in bare or ".." in bare):
        return _split(word, shell)
    from .globs import expand_braces

    return [field for each in expand_braces(word, shell.facts) for field in _split(each, shell)]


def joined(word: Word, shell: Shell) -> str:
    """The word as one string, as in an assignment or a heredoc."""
    return _bounded([" ".join(_values(part, shell)) for part in _tilde(word, shell)], shell)


def _bounded(pieces: list[str], shell: Shell) -> str:
    shell.trace.expanded += max(100, sum(map(len, pieces)))
    shell.trace.check_size(shell.trace.expanded)
    shell.facts.seconds_left()
    text = "".join(pieces)
    shell.facts.watch(text)
    return text


def _split(word: Word, shell: Shell) -> list[str]:
    found: list[list[tuple[str, bool]]] = [[]]  # each field's pieces, and whether they are quoted
    for part in _tilde(word, shell):
        quoted = isinstance(part, Arithmetic) or part.quoted
        values = _values(part, shell)
        if not quoted and not isinstance(part, Text):
            values = _split_at_blanks(" ".join(values))
        for number, value in enumerate(values):
            if number:
                found.append([])
            if value or quoted:
                found[-1].append((value, quoted))
    return [_field(pieces, shell) for pieces in found if pieces]


def _split_at_blanks(text: str) -> list[str]:
    """A blank at either end gives an empty piece, which parts the text from its neighbour."""
    before = [""] if text[:1].isspace() else []
    after = [""] if text[-1:].isspace() else []
    return before + text.split() + after


def _field(pieces: list[tuple[str, bool]], shell: Shell) -> str:
    text = _bounded([piece for piece, _ in pieces], shell)
    if all(quoted or WILDCARDS.isdisjoint(piece) for piece, quoted in pieces):
        return text
    escapes = {ord(wildcard): f"[{wildcard}]" for wildcard in WILDCARDS}
    glob = Glob(text)
    glob.pattern = "".join(p.translate(escapes) if quoted else p for p, quoted in pieces)
    return glob


def _tilde(word: Word, shell: Shell) -> Word:
    first = word[0] if word else None
    if not isinstance(first, Text) or first.quoted or "~" not in first.text:
        return word
    before, _, after = first.text.partition("~")
    if before and not (before[-1] == "=" and before[:-1].isidentifier()):
        return word
    user, slash, rest = after.partition("/")
    home = shell.value("HOME")
    if user and user != basename(home):
        home = "/root" if user == "root" else "/home/" + user
    return [Text(before + home, True), Text(slash + rest, False), *word[1:]]


def _values(part: Part, shell: Shell) -> list[str]:
    if isinstance(part, Text):
        return [part.text]
    if isinstance(part, Param):
        return _parameter(part, shell)
    if isinstance(part, Arithmetic):
        joined(part.inner, shell)
        return [mark(OUTPUT)]
    output = shell.capture(part.body).rstrip("\n")
    if part.kind == "$(":
        return [_as_value(output, shell)]
    pipe = f"/dev/fd/{len(shell.trace.written) + 63}"
    shell.trace.written[pipe] = output
    return [pipe]


def _as_value(output: str, shell: Shell) -> str:
    """What a search picks out of a file is one value, which may be used, and no longer the file."""
    if not any(words[0] in PICKERS for words in printers(output)):
        return output
    for _, path in marks(output, EXTRACT):
        secret = mark(SECRET, shell.facts.short(path)) if shell.trace.is_secret(path) else ""
        output = output.replace(mark(EXTRACT, path), secret)
    return output


def _parameter(param: Param, shell: Shell) -> list[str]:
    values = shell.variable(param.name)
    index = "0" if param.index is None else joined(param.index, shell)
    if param.name not in ("@", "*") and index not in ("@", "*"):
        is_number = index.isdecimal() and len(index) < 9
        values = [first_of(values[int(index) :]) if is_number else mark(OUTPUT)]
    if not param.op:
        return values

    op, value, argument = param.op, " ".join(values), joined(param.argument, shell)
    absent = value in ("", mark(OUTPUT)) and not shell.is_set(param.name)
    unset = absent or value == mark(VARIABLE, param.name)
    empty = unset or (not value and op[0] == ":")
    if op in (":-", "-", ":=", "="):
        if empty and "=" in op:
            shell.variables[param.name] = [argument]
        return [argument] if empty else values
    if op in (":+", "+"):
        return [""] if empty else [argument]
    if op in (":?", "?"):  # the shell stops rather than go on with nothing
        return [mark(OUTPUT)] if empty else values
    if op == "length":
        length = len(values) if index in "@*" else len(value)
        return [str(length) if known(value) else mark(OUTPUT)]
    if op == "!":
        return shell.variable(value) if value.isidentifier() else [mark(OUTPUT)]
    if known(value) and known(argument) and len(value) < LONGEST_TRIMMED and param.name != "@":
        if op == "//":
            shell.trace.check_size(len(value) * len(argument))
        return [_edited(each, op, argument) for each in values]
    size = argument.rpartition(":")[2].strip(" -()")
    is_glimpse = op == ":" and size.isdecimal() and int(size[:9]) <= 12 and argument != size
    if is_glimpse or marks(value, LISTING):  # a few characters of a secret show nothing
        return [mark(OUTPUT)]
    return [value if marks(value, VARIABLE, SECRET) else only_marks(value) + mark(OUTPUT)]


def _edited(value: str, op: str, argument: str) -> str:
    """`${name%.txt}` and its kin."""
    if op[0] in "#%":
        from fnmatch import fnmatchcase

        cuts = range(len(value) + 1)
        for at in cuts if op in ("#", "%%") else reversed(cuts):
            dropped, kept = (value[:at], value[at:]) if op[0] == "#" else (value[at:], value[:at])
            if fnmatchcase(dropped, argument):
                return kept
        return value
    old, _, new = argument.partition("/")
    if op in ("/", "//") and old and WILDCARDS.isdisjoint(old):
        return value.replace(old, new, 1 if op == "/" else -1)
    return {"^^": value.upper(), ",,": value.lower()}.get(op, mark(OUTPUT))
