"""One pass through a script's tree, which works out the values that are plain to see.

A value is a text (perhaps with marks), a number, a truth, a list, a dict or a function. All else is
UNKNOWN. Functions are followed where they are called, and no import is.
"""

from __future__ import annotations

import ast
from posixpath import basename, dirname, join, splitext

from ..base.marks import ENVIRONMENT, OUTPUT, VARIABLE, known, mark, marks
from ..syntax.loose import Function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .context import Context

    OnCall = Callable[["Walk", ast.Call, str, Any, list[Any], dict[str, Any]], Any]

UNKNOWN, ENVIRON = mark(OUTPUT), mark(ENVIRONMENT)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, Function)
UNHURRIED_NODES = 20_000  # after these, a loop goes round once and a function is entered once
PATH_PARTS: dict[str, Callable[[str], str]] = {
    "parent": lambda path: dirname(path) or ".",
    "name": basename,
    "path": str,
    "suffix": lambda path: splitext(path)[1],
    "stem": lambda path: splitext(basename(path))[0],
}


def is_plain(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(is_plain, value))
    return known(value) if isinstance(value, str) else not isinstance(value, ast.AST)


def truth(value: Any) -> bool | None:
    return bool(value) if is_plain(value) else None


def as_text(value: Any) -> str:
    if isinstance(value, (list, dict)):
        inner = value.values() if isinstance(value, dict) else value
        return UNKNOWN + "".join(map(as_text, list(inner)[:100]))
    return str(value)[:100_000] if isinstance(value, (str, int)) else UNKNOWN


class Walk:
    def __init__(self, names: dict[str, Any], on_call: OnCall, context: Context) -> None:
        self.names, self.on_call, self.context = names, on_call, context
        self.imported: dict[str, tuple[str, str]] = {}  # each with its module and its name there
        self.methods: dict[str, Any] = {}
        self.statement: ast.AST | None = None  # the value that the statement in hand ends with
        self._nodes = 0
        self._entered: list[ast.AST] = []
        self._returned: list[Any] = []

    def doubt(self, is_doubtful: bool) -> None:
        self.context.run = self.context.run.but(doubtful=is_doubtful)

    def block(self, body: list[ast.stmt]) -> bool:
        """Gives whether it surely leaves early."""
        was_doubtful = self.context.run.doubtful
        for declared in (getattr(each, "value", None) for each in body):
            if isinstance(declared, Function):  # JavaScript may call it before this point
                self.value(declared)
        leaves = any(map(self._statement, body))
        self.doubt(was_doubtful)
        return leaves

    def _statement(self, node: Any) -> bool:
        value = getattr(node, "value", None)
        self.statement = value.value if isinstance(value, ast.Await) else value
        if isinstance(node, ast.If):
            return self._branch(truth(self.value(node.test)), node.body, node.orelse)
        if isinstance(node, (ast.For, ast.AsyncFor)):
            for item in self.items(self.value(node.iter)):
                self.bind(node.target, item)
                self.block(node.body)
        elif isinstance(node, FUNCTIONS):
            self.names[node.name] = node
        elif isinstance(node, ast.ImportFrom):
            self.imported |= {a.asname or a.name: (node.module or "", a.name) for a in node.names}
        elif isinstance(node, ast.ClassDef):
            self.methods |= {each.name: each for each in node.body if isinstance(each, FUNCTIONS)}
            fields = [each for each in node.body if isinstance(each, (ast.Assign, ast.AnnAssign))]
            for field in fields:
                target = field.targets[0] if isinstance(field, ast.Assign) else field.target
                self.names["." + getattr(target, "id", "")] = self.value(field.value)
            self.names[node.name] = self.methods.pop("__init__", UNKNOWN)
        elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            result = self.value(value)
            for target in getattr(node, "targets", None) or [getattr(node, "target", None)]:
                is_more = isinstance(node, ast.AugAssign)
                self.bind(target, _added(self.value(target), result) if is_more else result)
        elif isinstance(node, ast.Return):
            self._returned.append(self.value(value))
        elif value is not None:
            return self.value(value) is SystemExit
        else:  # with, try, while and match
            for item in getattr(node, "items", ()):
                self.bind(item.optional_vars, self.value(item.context_expr))
            self.block([*getattr(node, "body", ()), *getattr(node, "orelse", ())])
            for each in [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
                self._branch(None, each.body, [])
            self.block(getattr(node, "finalbody", []))
        return isinstance(node, (ast.Return, ast.Raise, ast.Continue, ast.Break))

    def _branch(self, holds: bool | None, first: list[ast.stmt], second: list[ast.stmt]) -> bool:
        if holds is not None:
            return self.block(first if holds else second)
        was_doubtful, before, ends = self.context.run.doubtful, self.names, []
        self.doubt(True)
        for body in (first, second):
            self.names = dict(before)
            ends += [] if self.block(body) else [self.names]
        if len(ends) == 2:
            self.doubt(was_doubtful)
        for name in {name for end in ends for name in end if end[name] is not before.get(name)}:
            before[name] = self.either([end[name] for end in ends if name in end])
        self.names = before
        return not ends

    def either(self, values: list[Any]) -> Any:
        if all(isinstance(value, str) for value in values) and values:
            return self.context.trace.any_of(values)
        return values[0] if len(values) == 1 else UNKNOWN

    def items(self, value: Any) -> Iterator[Any]:
        values = list(value) if isinstance(value, list) else [UNKNOWN]
        for at, item in enumerate(values):
            if at == 500 or self._nodes > UNHURRIED_NODES:
                yield self.either(values[at:])
                return
            yield item

    def bind(self, target: Any, value: Any) -> None:
        if isinstance(target, (ast.Name, ast.Attribute)):
            self.names[target.id if isinstance(target, ast.Name) else "." + target.attr] = value
        for at, part in enumerate(getattr(target, "elts", ())):
            self.bind(part, self.part_of(value, at))
        for key, part in zip(target.keys, target.values) if isinstance(target, ast.Dict) else ():
            self.bind(part, self.part_of(value, self.value(key)))

    def part_of(self, value: Any, key: Any) -> Any:
        if value == ENVIRON and isinstance(key, str) and known(key):
            return self.context.variable(key)
        if isinstance(value, dict):
            return value.get(as_text(key), UNKNOWN)
        if isinstance(value, list) and isinstance(key, slice):
            return value[key]
        if isinstance(value, list) and isinstance(key, int):
            return value[key] if -len(value) <= key < len(value) else None
        return UNKNOWN

    def enter(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        is_spent = self._nodes > UNHURRIED_NODES and hasattr(function, "was_entered")
        if function in self._entered or len(self._entered) > 12 or is_spent:
            return UNKNOWN
        outer, returned, function.was_entered = self.names, self._returned, True
        names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
        defaults = [] if function.decorator_list else map(self.value, function.args.defaults[::-1])
        given = dict(zip(names[::-1], defaults)) | dict(zip(names, arguments)) | named
        if function.args.vararg:
            given[function.args.vararg.arg] = arguments[len(names) :]
        self.names, self._returned = outer | dict.fromkeys(names, UNKNOWN) | given, []
        self._entered.append(function)
        self.block(function.body)
        self._entered.pop()
        result = self.either(self._returned)
        outer |= {name: value for name, value in self.names.items() if name[:1] == "."}
        self.names, self._returned = outer, returned
        return result

    def value(self, node: Any) -> Any:
        self._nodes += 1
        self.context.facts.seconds_left()
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self.names.get(node.id, UNKNOWN)
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.Attribute):
            return self._attribute(self.value(node.value), node.attr)
        if isinstance(node, ast.Subscript):
            whole, key = self.value(node.value), self.value(node.slice)
            return self.part_of(whole, key)
        if isinstance(node, Function):
            self.names[node.name or "function"] = self.methods[node.name] = node
            return node
        if isinstance(node, (ast.ListComp, ast.GeneratorExp, ast.SetComp)):
            return self._gathered(node.elt, node.generators[0])
        if isinstance(node, ast.BoolOp):
            return self._first_that(isinstance(node.op, ast.Or), node.values)
        if isinstance(node, ast.IfExp):
            holds = truth(self.value(node.test))
            sides = [node.body] * (holds is not False) + [node.orelse] * (holds is not True)
            return self.either([self.value(side) for side in sides])
        if isinstance(node, ast.Dict):
            return {as_text(self.value(k)): self.value(v) for k, v in zip(node.keys, node.values)}
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            return self._spread(node.elts)
        if node is None or isinstance(node, ast.Lambda):
            return UNKNOWN
        children = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return _combined(node, [*map(self.value, children)])

    def _spread(self, nodes: list[ast.expr]) -> list[Any]:
        pairs = [(isinstance(each, ast.Starred), self.value(each)) for each in nodes]
        return [item for many, value in pairs for item in (self.items(value) if many else [value])]

    def _first_that(self, wanted: bool, nodes: list[ast.expr]) -> Any:
        """`or` and `and`. A variable that is not set counts as false."""
        is_sure = True
        for node in nodes:
            value = self.value(node)
            is_unset = isinstance(value, str) and marks(value, VARIABLE)
            holds = False if is_unset else truth(value)
            if holds is wanted:
                return value if is_sure or not wanted else UNKNOWN
            if holds is None and wanted and isinstance(value, str) and value != UNKNOWN:
                return value
            is_sure &= holds is not None
        return value if is_sure else UNKNOWN

    def _gathered(self, element: ast.expr, loop: ast.comprehension) -> list[Any]:
        found = []
        for item in self.items(self.value(loop.iter)):
            self.bind(loop.target, item)
            if all(truth(self.value(test)) is not False for test in loop.ifs):
                found.append(self.value(element))
        return found

    def _attribute(self, owner: Any, name: str) -> Any:
        if name in ("environ", "env"):
            return ENVIRON
        if owner == ENVIRON or isinstance(owner, dict):
            return self.part_of(owner, name)
        if "." + name in self.names or owner == UNKNOWN:
            return self.names.get("." + name, UNKNOWN)
        if not isinstance(owner, str):
            return len(owner) if isinstance(owner, list) and name == "length" else UNKNOWN
        if name == "parents":
            return [owner.rsplit("/", up)[0] for up in range(1, owner.count("/"))]
        return PATH_PARTS[name](owner) if name in PATH_PARTS and known(owner) else UNKNOWN

    def _call(self, node: ast.Call) -> Any:
        called, is_last = node.func, self.statement is node
        name = str(getattr(called, "attr", getattr(called, "id", "")))
        is_method = isinstance(called, ast.Attribute)
        owner = self.value(called.value) if isinstance(called, ast.Attribute) else UNKNOWN
        function = self.methods.get(name) if is_method else self.value(called)
        arguments = self._spread(node.args)
        named = {each.arg or "": self.value(each.value) for each in node.keywords}
        if isinstance(function, FUNCTIONS) and function not in self._entered:
            result = self.enter(function, arguments, named)
            if not is_method:
                return result
        self.statement = node if is_last else None
        return self.on_call(self, node, name, owner, arguments, named)


def _added(left: Any, right: Any) -> Any:
    if isinstance(left, list) and isinstance(right, list):
        return (left + right)[:10_000]
    return as_text(left) + as_text(right) if str in (type(left), type(right)) else UNKNOWN


def _combined(node: Any, parts: list[Any]) -> Any:
    """The value of an operator, given those of its operands."""
    operator = getattr(node, "op", None) or [*getattr(node, "ops", ()), None][0]
    if isinstance(node, (ast.Await, ast.Starred, ast.FormattedValue)):
        return parts[0]
    if isinstance(node, ast.JoinedStr):
        return "".join(map(as_text, parts))
    if isinstance(operator, ast.Add):
        return _added(*parts)
    if isinstance(operator, ast.Div):
        return joined_path(parts)
    if isinstance(operator, ast.Mod) and isinstance(parts[0], str):
        return filled(parts[0], "%s", parts[1] if isinstance(parts[1], list) else parts[1:])
    if not all(map(is_plain, parts)):
        return UNKNOWN
    if isinstance(node, ast.Slice):
        is_tail = node.lower and len(parts) == 1 and isinstance(parts[0], int)
        return slice(parts[0], None) if is_tail else UNKNOWN
    if isinstance(operator, ast.Not):
        return not parts[0]
    if isinstance(operator, (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)):
        return (parts[0] == parts[1]) == isinstance(operator, (ast.Eq, ast.Is))
    # codespell:ignore-next-line
    if isinstance(operator, (ast.In, ast.NotIn)) and isinstance(parts[1], (list, str)):
        return (as_text(parts[0]) in parts[1]) == isinstance(operator, ast.In)
    if isinstance(operator, (ast.Lt, ast.Gt)) and all(isinstance(part, int) for part in parts):
        return parts[0] < parts[1] if isinstance(operator, ast.Lt) else parts[0] > parts[1]
    return UNKNOWN


def joined_path(parts: list[Any]) -> str:
    """A part that starts at the root replaces those before it."""
    return join("", *map(as_text, parts)).removesuffix("/") or "/" * any(parts)


def filled(template: str, slot: str, values: list[Any]) -> str:
    for value in values:
        template = template.replace(slot, as_text(value), 1)
    return template
