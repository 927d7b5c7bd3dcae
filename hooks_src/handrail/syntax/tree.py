"""The shell tree, which the readers build and shell/ walks.

These are plain slotted classes because a dataclass or a namedtuple costs more to define than a
whole call may spend on parsing.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Union

    Part = Union["Text", "Param", "Substitution", "Arithmetic"]
    Word = list[Part]
    Node = Union["Simple", "Pipeline", "AndOr", "Block", "If", "Loop", "For", "Case", "Function"]


class ParseError(Exception):
    """The text is not valid in its language. The message says where and why."""


class Text:
    """Literal characters, with quotes and escapes removed. `""` is an empty, quoted Text."""

    __slots__ = ("quoted", "text")

    def __init__(self, text: str, quoted: bool) -> None:
        self.text, self.quoted = text, quoted


class Param:
    """`$name` or `${name[index]<op>argument}`.

    `op` is as typed (`:-`, `%%`, `/`, `:`, `^^`), or `length` for `${#x}`, or `!` for `${!x}`.
    """

    __slots__ = ("argument", "index", "name", "op", "opener", "quoted", "splits")

    def __init__(
        self,
        name: str,
        quoted: bool,
        op: str = "",
        argument: Word | None = None,
        index: Word | None = None,
    ) -> None:
        self.name, self.quoted, self.op = name, quoted, op
        self.argument, self.index = argument or [], index
        self.opener, self.splits = "${", True  # zsh reads `$name` and `${=name}` in its own way


class Substitution:
    """Commands inside a word. `kind` is `$(` (also for backticks), `<(` or `>(`."""

    __slots__ = ("body", "kind", "quoted")

    def __init__(self, body: list[Node], quoted: bool, kind: str = "$(") -> None:
        self.body, self.quoted, self.kind = body, quoted, kind


class Arithmetic:
    """`$(( ... ))`. Only the substitutions inside it matter."""

    __slots__ = ("inner",)

    def __init__(self, inner: Word) -> None:
        self.inner = inner


class Assign:
    """`name=value` has one value; `name=(a b)` is an array with any number."""

    __slots__ = ("append", "array", "name", "values")

    def __init__(
        self, name: str, values: list[Word], array: bool = False, append: bool = False
    ) -> None:
        self.name, self.values, self.array, self.append = name, values, array, append


class Redirect:
    """`fd` is as typed, or empty. For `<<` (also `<<-`) the target is the heredoc's body."""

    __slots__ = ("fd", "op", "target")

    def __init__(self, fd: str, op: str, target: Word) -> None:
        self.fd, self.op, self.target = fd, op, target


class Simple:
    """One command. `source` is its text as typed, without heredoc bodies.

    The `name=value` arguments of `export`, `local`, `declare`, `typeset` and `readonly` are in
    `assigns`. `[[ ... ]]` has its tokens as words, and `(( ... ))` is `((` and one Arithmetic.
    """

    __slots__ = ("assigns", "redirects", "source", "words")

    def __init__(
        self, assigns: list[Assign], words: list[Word], redirects: list[Redirect], source: str
    ) -> None:
        self.assigns, self.words, self.redirects, self.source = assigns, words, redirects, source


class Pipeline:
    """Two or more commands joined by pipes, or one under `!`."""

    __slots__ = ("commands", "negated")

    def __init__(self, commands: list[Node], negated: bool = False) -> None:
        self.commands, self.negated = commands, negated


class AndOr:
    """`a && b || c` is [("", a), ("&&", b), ("||", c)]."""

    __slots__ = ("steps",)

    def __init__(self, steps: list[tuple[str, Node]]) -> None:
        self.steps = steps


class Block:
    """`{ ... }` or `( ... )`. It also wraps a redirected compound, and a job sent off with `&`."""

    __slots__ = ("body", "in_background", "redirects", "subshell")

    def __init__(
        self, body: list[Node], subshell: bool = False, redirects: list[Redirect] | None = None
    ) -> None:
        self.body, self.subshell, self.redirects = body, subshell, redirects or []
        self.in_background = False


class If:
    """Each branch is a condition and a body. `else` has an empty condition."""

    __slots__ = ("branches",)

    def __init__(self, branches: list[tuple[list[Node], list[Node]]]) -> None:
        self.branches = branches


class Loop:
    """`while`, `until` or `for (( ... ))`."""

    __slots__ = ("body", "condition", "until")

    def __init__(self, condition: list[Node], body: list[Node], until: bool = False) -> None:
        self.condition, self.body, self.until = condition, body, until


class For:
    """`for` or `select`. With no `in`, the one word is `"$@"`."""

    __slots__ = ("body", "name", "words")

    def __init__(self, name: str, words: list[Word], body: list[Node]) -> None:
        self.name, self.words, self.body = name, words, body


class Case:
    """Each arm is its patterns, its body, and what ends it, such as `;;`."""

    __slots__ = ("arms", "subject")

    def __init__(self, subject: Word, arms: list[tuple[list[Word], list[Node], str]]) -> None:
        self.subject, self.arms = subject, arms


class Function:
    __slots__ = ("body", "name")

    def __init__(self, name: str, body: Node) -> None:
        self.name, self.body = name, body
