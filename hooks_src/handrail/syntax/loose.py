"""JavaScript, TypeScript and the like, read into Python's own tree so that one walk serves all.

It knows calls, values, assignments, functions, `if` and `for ... of`. Whatever else it meets is
stepped over, and what follows is still read.
"""

from __future__ import annotations

import ast
import re

# Every string matches even without its end, so that nothing is ever scanned twice.
TOKEN = r"""(?x) \s+ | COMMENT | ( '(?:\\.|[^'\\\n])*'? | "(?:\\.|[^"\\\n])*"? | `(?:\\.|[^`\\])*`?
    | (?:(?<=[(,=:!&|]) | (?<=[,=:&|][ ])) /(?:\\.|[^/\\\n]){1,200}/
    | [\w$]+ | [=!]==? | => | && | \|\| | \?\? | \?\.
    | \.\.\. | \S )"""
SLASH_COMMENT, HASH_COMMENT = r"//.* | /\*[\s\S]*?(?:\*/|\Z) | \A\#!.*", r"\#.*"
SKIPPED = {"const", "let", "var", "my", "await", "async", "new", "export", "default", "void"}
CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
CLOSERS = {"(": ")", "[": "]", "{": "}"}
ESCAPES = {"n": "\n", "t": "\t"}
NOTHING = ast.Name("")


def parse(code: str, comment: str = SLASH_COMMENT) -> list[ast.stmt]:
    found = re.findall(TOKEN.replace("COMMENT", comment), code)
    return _Reader(["." if token == "?." else token for token in found if token]).statements("")


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.waiting = tokens[::-1]

    def peek(self, ahead: int = 1) -> str:
        return self.waiting[-ahead] if len(self.waiting) >= ahead else ""

    def take(self, *tokens: str) -> str:
        """The next token, if it is one of these or none is named."""
        return self.waiting.pop() if self.waiting and (not tokens or self.peek() in tokens) else ""

    def statements(self, closer: str) -> list[ast.stmt]:
        found = []
        while self.waiting and not self.take(closer):
            found.append(self.statement())
        return found

    def body(self) -> list[ast.stmt]:
        found = self.statements("}") if self.take("{") else [self.statement()]
        self.take(";")
        return found

    def statement(self) -> ast.stmt:
        while self.take(*SKIPPED):
            pass
        if self.peek(2) == "(" and self.take("if"):
            return ast.If(self.primary(), self.body(), self.body() if self.take("else") else [])
        if self.peek(2) in ("(", "await") and self.take("for"):
            self.take("await")
            declares = self.take("(") and self.take("const", "let", "var")
            target = self.primary() if declares else NOTHING
            is_each, head = self.take("of"), self.items(")")
            items = head[0] if is_each and head else NOTHING
            return ast.For(target, items, self.body(), [])
        if self.take("catch", "case", "while"):  # whether these run is not known
            test = ast.Tuple([self.primary()] if self.peek() != "{" else [])
            return ast.If(test, self.body(), [])
        if self.peek() == "{" and self.peek(3) not in (",", "}", ":"):
            return ast.If(ast.Constant(True), self.body(), [])
        if word := self.take("return", "throw", "continue"):
            value = NOTHING if self.peek() in (";", "}") else self.expression()
            return ast.Continue() if word == "continue" else ast.Return(value)
        value = self.expression()
        if self.peek() == ":" and self.peek(3) in ("=", "["):  # a type
            while self.peek() not in ("=", ";", "") and self.take():
                pass
        return ast.Assign([value], self.expression()) if self.take("=") else ast.Expr(value)

    def expression(self) -> ast.expr:
        value = self.comparison()
        while word := self.take("&&", "||", "??"):
            value = ast.BoolOp(ast.And() if word == "&&" else ast.Or(), [value, self.comparison()])
        if self.peek(2) != ":" and self.take("?"):
            first = self.comparison()
            return ast.IfExp(value, first, self.comparison() if self.take(":") else NOTHING)
        return value

    def comparison(self) -> ast.expr:
        value = self.operand()
        while word := self.take("+", "-", "*", "/", "<", ">", "==", "===", "!=", "!=="):
            if "=" in word:
                operator = ast.NotEq() if "!" in word else ast.Eq()
                value = ast.Compare(value, [operator], [self.operand()])
            else:
                value = ast.BinOp(value, ast.Add() if word == "+" else ast.Sub(), self.operand())
        return value

    def operand(self) -> ast.expr:
        while self.take(*SKIPPED):
            pass
        nots = 0
        while self.take("!"):
            nots += 1
        value = self.primary()
        while True:
            if self.take("."):
                value = ast.Attribute(value, self.take())
            elif self.take("("):
                arguments = self.items(")")
                if isinstance(value, ast.Name) and self.peek() == "{":  # a method's definition
                    return self.function(value.id, arguments)
                value = ast.Call(value, arguments, [])
            elif self.take("["):
                value = ast.Subscript(value, [*self.items("]"), NOTHING][0])
            elif self.peek()[:1] == "`":  # a tag
                value = ast.Call(value, [self.primary()], [])
            elif self.peek() == "as":
                del self.waiting[-2:]
            elif self.peek() != "!" or self.peek(2) not in (".", ",", ")", ";") or not self.take():
                break
        for _ in range(min(nots, 2)):
            value = ast.UnaryOp(ast.Not(), value)
        return value

    def items(self, closer: str) -> list[ast.expr]:
        """What follows a colon is a type, but in an object it is the value."""
        found: list[ast.expr] = []
        while self.waiting and not self.take(closer):
            if self.take(":") and closer == "}" and found:
                found[-1] = ast.Tuple([found[-1], self.expression()])
            elif self.take("="):
                self.expression()
            elif not self.take(",", ";"):
                found.append(ast.Starred(self.operand()) if self.take("...") else self.expression())
        return found

    def function(self, name: str, parameters: list[ast.expr]) -> ast.expr:
        names = [ast.arg(getattr(each, "id", "")) for each in parameters]
        is_block = self.peek() == "{"
        body = self.body()
        if body and isinstance(body[0], ast.Expr) and not is_block:
            body = [ast.Return(body[0].value)]
        return Function(name, names, body)

    def primary(self) -> ast.expr:
        token = self.take()
        if token == "function":
            name = "" if self.peek() == "(" else self.take()
            parameters = self.items(")") if self.take("(") else []
            while self.peek() not in ("{", "") and self.take():
                pass
            return self.function(name, parameters)
        if token[:1] in ("'", '"', "`") and token:
            return _string(token)
        if token[:1] == "/" and token[1:] and not self.peek().isalpha():  # a pattern with no flags
            return ast.Constant(token)
        inside: list[ast.expr]
        inside = self.items(CLOSERS[token]) if token in CLOSERS else [ast.Name(token)]
        if self.take("=>"):
            return self.function("", inside)
        if token == "{":
            pairs = [each.elts if isinstance(each, ast.Tuple) else [each, each] for each in inside]
            keys = [getattr(key, "id", getattr(key, "value", "")) for key, _ in pairs]
            return ast.Dict([ast.Constant(key) for key in keys], [value for _, value in pairs])
        if token in CONSTANTS or token.isdecimal():
            return ast.Constant(CONSTANTS[token] if token in CONSTANTS else int(token[:9]))
        return inside[0] if len(inside) == 1 and token != "[" else ast.List(inside)


class Function(ast.expr):
    """Unlike Python's, it is a value and may have statements."""

    def __init__(self, name: str, parameters: list[ast.arg], body: list[ast.stmt]) -> None:
        self.name, self.body, self.decorator_list = name, body, list[ast.expr]()
        self.args = ast.arguments([], parameters, None, [], [], None, [])


def _string(literal: str) -> ast.expr:
    text = re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), literal[1:-1])
    if literal[0] != "`":
        return ast.Constant(text)
    parts: list[ast.expr] = []
    for at, piece in enumerate(re.split(r"\$\{([^{}]*)\}", text)):
        first = [*parse(piece), None][0] if at % 2 else None
        parts.append(getattr(first, "value", NOTHING) if at % 2 else ast.Constant(piece))
    return ast.JoinedStr(parts)
