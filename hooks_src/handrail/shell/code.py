"""Text that becomes commands, and shells that start and end."""

from __future__ import annotations

from ..base.choices import AS_BEFORE
from ..base.effects import EVAL, Delete, Execute, Unreadable
from ..base.limits import LimitError
from ..base.marks import LISTING, OUTPUT, VARIABLE, fill, known, mark, marks
from ..syntax import bash
from ..syntax.tree import ParseError
from .state import EXIT_TRAP, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..programs.context import Child, Context
    from .state import Scope, State


def run_text(text: str, child: Child, by: Context, state: State, scope: Scope) -> Outcome:
    """`child` says how the text is read. Where a whole command is unknown, that is the effect."""
    if not child.form:
        return _parsed(text, child, by, state, scope)
    either_way = Outcome(state, state)
    if marks(text, LISTING) and not fill(text, "").strip():
        for choice in by.values(text, exact=False):
            either_way = either_way.join(run_text(choice, child, by, state, scope))
        return either_way
    text = by.with_files(text)
    is_unknown = not known(text) and not fill(text, "").strip()
    starts_unknown = marks(text.lstrip().partition(" ")[0], VARIABLE) and "=" not in text
    if is_unknown or (child.form == EVAL and by.run.name == "eval" and starts_unknown):
        by.emit(Execute(by.run.but(script=scope.script), child.form, text))
    if is_unknown:
        return either_way.each(lambda each: each.printing(mark(OUTPUT) * scope.is_captured))
    try:
        return _parsed(text, child, by, state, scope)
    except LimitError as error:
        # The team's own script may be past a limit, and what follows it must still be judged.
        if scope.depth > 1 or not child.script or not by.facts.is_settled(scope.script):
            raise
        by.emit(Unreadable(by.run.but(script=scope.script), str(error)))
        return either_way


def _parsed(text: str, child: Child, by: Context, state: State, scope: Scope) -> Outcome:
    by.facts.watch(text)
    parse = bash.parse
    if child.dialect != "bash":
        from ..syntax import cmd, powershell

        parse = cmd.parse if child.dialect == "cmd" else powershell.parse
        scope.trace.ignores_case = scope.trace.is_windows_shell = True
    try:
        nodes = parse(text)
    except ParseError as error:
        if not child.may_be_prose:
            by.emit(Unreadable(by.run.but(script=scope.script), fill(str(error))))
        return Outcome(state, state)
    return scope.walk(nodes, state)


def own_shell(body: Callable[[State], Outcome], state: State, scope: Scope) -> Outcome:
    """A subshell or a new shell. Only what it prints and what it changes outlast it."""
    inner = state.setting({EXIT_TRAP: ("",)}) if EXIT_TRAP in state.variables else state
    ended = body(inner).catching("exit", "return", "break", "continue")
    last = ended.either()
    if not last:  # it is killed at some point
        return Outcome(state, state)
    for handler in last.variables.get(EXIT_TRAP, ()):
        if handler not in ("", AS_BEFORE):
            ended = _with_trap(handler, last, ended, scope)
    return ended.each(lambda end: state.but(changes=end.changes, printed=end.printed))


def _with_trap(handler: str, last: State, ended: Outcome, scope: Scope) -> Outcome:
    try:
        nodes = bash.parse(handler)
    except ParseError:
        return ended  # the shell cannot run it either
    start = len(scope.trace.effects)
    after = scope.walk(nodes, last).catching("exit", "return", "break", "continue").either()
    for effect in scope.trace.effects[start:]:  # a working copy was not made to outlast a clean-up
        if isinstance(effect, Delete):
            effect.by = effect.by.but(saved=frozenset())
    changes = after.changes if after else None
    return ended.each(lambda end: end.but(changes=end.changes.join(changes)))
