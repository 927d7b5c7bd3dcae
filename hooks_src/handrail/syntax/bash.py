"""The bash grammar: turns a command line or a script into a tree, and runs none of it.

It accepts a little more than bash does, where zsh has a harmless spelling of its own. It is
stricter in one place: bash finds a syntax error inside backticks or a heredoc only on running it.
"""

from __future__ import annotations

from .tree import (
    AndOr,
    Arithmetic,
    Assign,
    Block,
    Case,
    For,
    Function,
    If,
    Loop,
    Param,
    ParseError,
    Pipeline,
    Redirect,
    Simple,
    Text,
)
from .words import DIGITS, IN_HEREDOC, NAME, WordReader, literal, merged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tree import Node, Word

CLOSERS = frozenset(["then", "elif", "else", "fi", "do", "done", "esac", "}"])
OPENERS = frozenset(["{", "[[", "if", "while", "until", "for", "select", "case"])
DECLARATIONS = frozenset(["export", "local", "declare", "typeset", "readonly"])
REDIRECTS = ("<<<", "<<-", "<<", "<>", "<&", "<", ">>", ">|", ">&", ">", "&>>", "&>")
ARM_ENDS = (";;&", ";;", ";&", ";|")
ELLIPSIS = "…"


def parse(text: str) -> list[Node]:
    return Parser(text.replace("\r\n", "\n")).script()


def without_heredocs(text: str) -> str:
    """The text with an ellipsis for each heredoc's body, which may be long or private."""
    if "<<" not in text:
        return text
    parser = Parser(text.replace("\r\n", "\n"))
    try:
        parser.script()
    except ParseError:
        line_end = text.find("\n", text.find("<<"))
        return text if line_end < 0 else text[: line_end + 1] + ELLIPSIS
    return parser.source(0, len(parser.text))


class Parser(WordReader):
    def __init__(self, text: str, outer: WordReader | None = None) -> None:
        super().__init__(text, outer)
        self.in_substitution = False
        # Heredocs whose bodies start on the next line: redirect, delimiter, quoted, strip tabs.
        self.heredocs: list[tuple[Redirect, str, bool, bool]] = []
        # What `source` leaves out: start, end, and what it shows instead.
        self.elisions: list[tuple[int, int, str]] = []

    def skip_lines(self) -> str:
        while (char := self.skip_blanks()) == "\n":
            self.pos += 1
            for heredoc in self.heredocs:
                self.read_heredoc(*heredoc)
            self.heredocs.clear()
        return char

    def source(self, start: int, end: int) -> str:
        pieces = []
        for elided_start, elided_end, shown in reversed(self.elisions):
            if elided_start < start:
                break
            pieces += [self.text[elided_end:end], shown]
            end = elided_start
        return self.text[start:end] + "".join(reversed(pieces))

    def rewind(self, start: int) -> None:
        super().rewind(start)
        while self.elisions and self.elisions[-1][0] >= start:
            self.elisions.pop()

    # Lists and pipelines

    def script(self) -> list[Node]:
        nodes = self.commands()
        if self.peek():
            raise self.unexpected("a command")
        return nodes

    def parenthesised_commands(self) -> list[Node]:
        heredocs, in_substitution = self.heredocs, self.in_substitution
        self.heredocs, self.in_substitution = [], True
        nodes = self.commands()
        self.expect(")")
        heredocs += self.heredocs
        self.heredocs, self.in_substitution = heredocs, in_substitution
        return nodes

    def backticked_commands(self, text: str, start: int) -> list[Node]:
        inner = Parser(text, self)
        nodes = inner.script()
        if inner.elisions:
            self.elisions.append((start, self.pos - 1, inner.source(0, len(text))))
        return nodes

    def commands(self) -> list[Node]:
        self.descend()
        nodes: list[Node] = []
        while self.skip_lines() and not self.at_list_end():
            nodes.append(self.and_or())
            if self.take("&|", "&!", "&"):
                nodes[-1] = _in_background(nodes[-1])
            elif self.at_list_end() or not (self.take(";") or self.peek() == "\n"):
                break
        self.depth -= 1
        return nodes

    def at_list_end(self) -> bool:
        return self.text.startswith((")", *ARM_ENDS), self.pos) or self.keyword() in CLOSERS

    def body(self, *closers: str) -> tuple[list[Node], str]:
        """One or more commands, and whichever of the reserved words ended them."""
        nodes = self.commands()
        closer = self.take_keyword(*closers) if nodes else ""
        if not closer:
            raise self.unexpected(f"`{closers[-1]}`" if nodes else "a command")
        return nodes, closer

    def and_or(self) -> Node:
        steps = [("", self.pipeline())]
        while op := self.take("&&", "||"):
            self.skip_lines()
            steps.append((op, self.pipeline()))
        return AndOr(steps) if len(steps) > 1 else steps[0][1]

    def pipeline(self) -> Node:
        negated = prefixed = False
        while prefix := self.take_keyword("!", "time"):
            prefixed = True
            if prefix == "!":
                negated = not negated
            else:
                self.take_keyword("-p")
                self.take_keyword("--")
        if prefixed and self.skip_blanks() in ("", "\n", ";"):
            return Simple([], [], [], "")
        commands = [self.command()]
        while self.skip_blanks() == "|" and self.peek(1) != "|":
            if self.take("|&", "|") == "|&":
                commands[-1] = _redirected(commands[-1], [Redirect("2", ">&", _plain("1"))])
            self.skip_lines()
            commands.append(self.command())
        return Pipeline(commands, negated) if negated or len(commands) > 1 else commands[0]

    # Commands

    def command(self) -> Node:
        keyword = self.keyword()
        if keyword in CLOSERS or keyword in ("in", "]]", "!"):
            raise self.unexpected("a command")
        if self.take_keyword("function"):
            return self.function(self.required_name("a function's name"))
        if self.take_keyword("coproc"):
            return _in_background(self.coprocess())
        return self.compound() or self.simple()

    def coprocess(self) -> Node:
        self.skip_blanks()
        start = self.pos
        if self.keyword() not in OPENERS:
            self.name()
        if node := self.compound():
            return node
        self.pos = start
        return self.simple()

    def function(self, name: str) -> Function:
        self.skip_blanks()
        if self.at_empty_parentheses():
            self.pos = self.text.index(")", self.pos) + 1
        self.skip_lines()
        body = self.compound()
        if not body:
            raise self.unexpected("a function's body")
        return Function(name, body)

    def simple(self) -> Node:
        node = Simple([], [], [], "")
        start = end = self.pos
        assigning = True
        while self.skip_blanks():
            if redirect := self.redirect():
                node.redirects.append(redirect)
            elif assigning and (assign := self.assignment()):
                node.assigns.append(assign)
            elif word := self.word():
                node.words.append(word)
                assigning = literal(node.words[0]) in DECLARATIONS
            else:
                break
            end = self.pos
        if end == start:
            raise self.unexpected("a command")
        node.source = self.source(start, end)
        if self.at_empty_parentheses() and len(node.words) == 1 and not node.assigns:
            return self.function(node.source)
        return node

    def assignment(self) -> Assign | None:
        start = self.pos
        name = "" if self.peek() in DIGITS else self.name()
        index = self.enclosed("[", "]") if name and self.take("[") else None
        op = self.take("=", "+=") if name else ""
        if not op:
            if index is None:
                self.pos = start
            else:
                self.rewind(start)
            return None
        if self.take("("):
            elements = []
            while self.skip_lines() != ")":
                elements.append(self.required_word("`)`"))
            self.pos += 1
            return Assign(name, elements, array=True, append=op == "+=")
        if index is None:
            return Assign(name, [self.word()], append=op == "+=")
        # `a[i]=x` counts as one more element. An index that expands is kept, as it may run things.
        expanding: list[Word] = [] if literal(index) else [[Arithmetic(index)]]
        return Assign(name, [self.word(), *expanding], array=True, append=True)

    def redirect(self) -> Redirect | None:
        start = end = self.pos
        if self.peek() == "{":
            closer = self.end_of_run(NAME, start + 1)
            if closer > start + 1 and self.text.startswith("}", closer):
                end = closer + 1
        else:
            end = self.end_of_run(DIGITS, start)
        if not self.text.startswith(("<", ">") if end > start else ("<", ">", "&>"), end):
            return None
        if self.text.startswith(("<(", ">("), end):
            return None
        self.pos = end
        op = self.take(*REDIRECTS)
        self.take("! " if op[-1] == ">" else "")  # zsh's way to write `>|`
        self.skip_blanks()
        target_start = self.pos
        redirect = Redirect(self.text[start:end], op, self.required_word(f"a word after `{op}`"))
        if op in ("<<", "<<-"):
            typed = self.text[target_start : self.pos].replace("\\\n", "")
            bare = typed.replace("'", "").replace('"', "").replace("\\", "")
            delimiter = literal(redirect.target) or bare
            self.heredocs.append((redirect, delimiter, bare != typed, op == "<<-"))
            redirect.op, redirect.target = "<<", [Text("", True)]
        return redirect

    def read_heredoc(self, redirect: Redirect, delimiter: str, quoted: bool, tabs: bool) -> None:
        from .heredocs import read_body

        start = self.pos
        body, end = read_body(self, delimiter, not quoted, tabs, self.in_substitution)
        if body:
            self.elisions.append((start, end, ELLIPSIS))
        if quoted or not ("$" in body or "`" in body or "\\" in body):
            redirect.target = [Text(body, True)]
        else:
            redirect.target = merged(Parser(body, self).parts("", IN_HEREDOC))

    # Compound commands

    def compound(self) -> Node | None:
        """The compound command that starts here, if one does, with its redirections."""
        keyword, start = self.keyword(), self.pos
        if keyword not in OPENERS and self.peek() != "(":
            return None
        node: Node
        if self.peek() == "(":
            node = self.arithmetic_command() or self.subshell()
        elif self.take(keyword) == "{":
            node = Block(self.body("}")[0])
        elif keyword == "[[":
            node = self.test(start)
        elif keyword == "if":
            node = self.if_clause()
        elif keyword == "case":
            node = self.case_clause()
        elif keyword in ("for", "select"):
            node = self.for_clause()
        else:
            node = Loop(self.body("do")[0], self.body("done")[0], keyword == "until")
        redirects = []
        while self.skip_blanks() and (redirect := self.redirect()):
            redirects.append(redirect)
        return _redirected(node, redirects) if redirects else node

    def arithmetic_command(self) -> Simple | None:
        start = self.pos
        arithmetic = self.arithmetic()
        if not arithmetic:
            return None
        return Simple([], [_plain("(("), [arithmetic]], [], self.source(start, self.pos))

    def subshell(self) -> Block:
        self.pos += 1
        nodes = self.commands()
        if not nodes:
            raise self.unexpected("a command")
        self.expect(")")
        return Block(nodes, subshell=True)

    def test(self, start: int) -> Simple:
        words = [_plain("[[")]
        while self.skip_lines() and self.keyword() != "]]":
            word = self.word(regex=literal(words[-1]) == "=~")
            if not word and (op := self.take("&&", "||", "(", ")", "<", ">")):
                word = _plain(op)
            if not word:
                break
            words.append(word)
        self.expect("]]")
        return Simple([], [*words, _plain("]]")], [], self.source(start, self.pos))

    def if_clause(self) -> If:
        branches, closer = [], "elif"
        while closer == "elif":
            condition = self.body("then")[0]
            body, closer = self.body("elif", "else", "fi")
            branches.append((condition, body))
        if closer == "else":
            branches.append(([], self.body("fi")[0]))
        return If(branches)

    def for_clause(self) -> Node:
        self.skip_blanks()
        if header := self.arithmetic_command():
            return Loop([header], self.loop_body())
        name = self.required_name("a variable's name")
        while self.skip_blanks() in NAME and self.keyword() not in ("in", "do"):  # zsh has several
            name += " " + self.name()
        words: list[Word] = [[Param("@", True)]]
        is_short = self.take("(")  # zsh's `for f (*.py) wc $f`
        if is_short or (self.skip_lines() and self.take_keyword("in")):
            words = []
            while self.skip_blanks() not in ((")",) if is_short else ("\n", ";")):
                words.append(self.required_word("`; do`"))
        if is_short and self.take(")") and self.skip_lines() != ";" and self.keyword() != "do":
            return For(name, words, [self.and_or()])
        return For(name, words, self.loop_body())

    def loop_body(self) -> list[Node]:
        self.skip_blanks()
        self.take(";")
        self.skip_lines()
        if self.take_keyword("{"):
            return self.body("}")[0]
        self.expect("do")
        return self.body("done")[0]

    def case_clause(self) -> Case:
        node = Case(self.required_word("a word after `case`"), [])
        self.skip_lines()
        self.expect("in")
        while self.skip_lines() and self.keyword() != "esac":
            self.take("(")
            patterns = [self.required_word("a pattern")]
            while self.skip_blanks() and self.take("|"):
                patterns.append(self.required_word("a pattern"))
            self.expect(")")
            node.arms.append((patterns, self.commands(), self.take(*ARM_ENDS)))
            if not node.arms[-1][2]:
                break
        self.expect("esac")
        return node


def _plain(text: str) -> Word:
    return [Text(text, False)]


def _in_background(node: Node) -> Block:
    job = Block([node], subshell=True)
    job.in_background = True
    return job


def _redirected(node: Node, redirects: list[Redirect]) -> Node:
    if isinstance(node, (Simple, Block)):
        node.redirects += redirects
        return node
    return Block([node], redirects=redirects)
