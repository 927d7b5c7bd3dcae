"""Lists, pipelines and subshells. Each step goes from a State to an Outcome.

a ; b     b starts from both ends of a
a && b    b starts from a.ok, and a.failed goes round it
a || b    the other way about
"""

from __future__ import annotations

from ..syntax.tree import AndOr, Block, Function, Pipeline, Simple
from ..syntax.words import literal
from .code import own_shell, run_text
from .command import BUILTINS, simple
from .state import ON, ZSH, Outcome, Scope, State, join
from .step import every_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.disk import Facts
    from ..programs.context import Child, Context
    from ..syntax.tree import Node
    from .step import Step

ZSH_PLACES = ("/bin/zsh", "/usr/bin/zsh", "/usr/local/bin/zsh")


def _is_zsh(facts: Facts) -> tuple[str, ...]:
    """The user's shell. Where that is neither bash nor zsh, a client may take either."""
    environ = facts.config.environ
    for variable in ("CLAUDE_CODE_SHELL", "SHELL"):
        name = environ.get(variable, "").rpartition("/")[2]
        if "bash" in name or "zsh" in name:
            return ON if "zsh" in name else ()
    return (*ON, "") if any(map(facts.exists, ZSH_PLACES)) else ()


def walk_text(by: Context, child: Child, errexit_works: bool, in_users_shell: bool) -> None:
    """A whole command, as the client hands it to a shell."""
    state = State(by.run.cwd, {"HOME": (by.facts.config.home,)}, by.changes)
    if child.dialect == "bash" and (is_zsh := _is_zsh(by.facts)):
        state = state.setting({ZSH: is_zsh if in_users_shell else (*ON, "")})
    scope = Scope(by.trace, walk_all).but(is_tested=not errexit_works)
    own_shell(lambda start: run_text(by.run.source, child, by, start, scope), state, scope)


def walk_all(nodes: list[Node], state: State, scope: Scope) -> Outcome:
    outcome = Outcome(state, None)
    for node in nodes:
        start = outcome.either()
        if start is None:
            break
        last = _walk(node, start, scope)
        outcome = last.join(outcome.only_left()) if outcome.left else last
    return outcome


def _walk(node: Node, state: State, scope: Scope) -> Outcome:
    if isinstance(node, Simple):
        return _errexit(simple(node, state, scope), scope)
    if isinstance(node, AndOr):
        return _and_or(node, state, scope)
    if isinstance(node, Pipeline) and node.negated:
        inner = Pipeline(node.commands) if len(node.commands) > 1 else node.commands[0]
        outcome = _walk(inner, state, scope.but(is_tested=True))
        return outcome.but(ok=outcome.failed, failed=outcome.ok)
    if isinstance(node, Pipeline):
        source = " | ".join(getattr(command, "source", "…") for command in node.commands)
        return _errexit(every_way(source, state, scope, lambda step: _pipe(node, step)), scope)
    if isinstance(node, Block):
        outcome = _redirected_block(node, state, scope)
        return _errexit(outcome, scope) if node.subshell else outcome
    if isinstance(node, Function):
        return Outcome(state.but(functions=state.functions | {node.name: (node.body,)}), None)
    from . import flow

    return flow.walk(node, state, scope)


def _errexit(outcome: Outcome, scope: Scope) -> Outcome:
    """Where `set -e` is on and really works, a step that fails ends the shell."""
    failed = outcome.failed
    if scope.is_tested or failed is None or not failed.may("-e"):
        return outcome
    going_on = outcome.but(failed=None) if failed.must("-e") else outcome
    return going_on.join(Outcome(None, None, {("exit", 1): failed}))


def _and_or(node: AndOr, state: State, scope: Scope) -> Outcome:
    outcome, is_doubtful = Outcome(state, None), scope.is_doubtful
    for number, (operator, step) in enumerate(node.steps, 1):
        is_fallback = operator == "||"
        start = outcome.failed if is_fallback else outcome.ok
        passed_by = outcome.but(failed=None) if is_fallback else outcome.but(ok=None)
        is_doubtful |= passed_by.either() is not None and (is_fallback or outcome.is_undecided)
        inner = scope.but(is_tested=scope.is_tested or number < len(node.steps))
        inner.is_doubtful = is_doubtful
        if start:
            outcome = _walk(step, start, inner).join(passed_by)
        elif outcome.unexpected:
            _walk(step, outcome.unexpected, inner)
    return outcome


def _pipe(node: Pipeline, step: Step) -> Outcome:
    """Each stage is a subshell, but for the last in zsh. Only the last one's status counts."""
    *firsts, last = node.commands
    text, may_fail, before = step.scope.stdin, False, step.state.changes
    for command in firsts:
        text = step.capture([command], text)
        may_fail |= step.substituted[1]
        step.state = step.state.but(changes=before.join(step.state.changes))  # they run at once
    may_fail &= step.state.may("-pipefail")
    if _may_change_shell(last, step.state) and step.is_zsh():
        outcome = step.scope.but(stdin=text).walk([last], step.state)
        return outcome.but(failed=outcome.either()) if may_fail else outcome
    scope = step.scope.but(stdin=text, is_captured=True, loops=0)
    text, ok, failed = step.ending_of(lambda inner: scope.walk([last], inner), step.state, scope)
    if may_fail:
        failed = ok.join(failed) if ok else failed
    step.prints(text)
    ends = [step.state.but(changes=end) if end else None for end in (ok, failed)]
    return Outcome(ends[0], ends[1])


def _may_change_shell(node: Node, state: State) -> bool:
    if not isinstance(node, Simple) or not node.words:
        return True
    name = literal(node.words[0])
    return name in BUILTINS or name in state.functions


def _redirected_block(node: Block, state: State, scope: Scope) -> Outcome:
    if not node.redirects:
        return _block(node, state, scope)
    from .redirects import redirected

    def take(step: Step) -> Outcome:
        return redirected(node.redirects, step, lambda: _block(node, step.state, step.scope))

    return every_way("a redirected group of commands", state, scope, take)


def _block(node: Block, state: State, scope: Scope) -> Outcome:
    if not node.subshell:
        return walk_all(node.body, state, scope)
    inner = scope.but(loops=0)
    outcome = own_shell(lambda start: walk_all(node.body, start, inner), state, inner)
    # What follows a job in the background cannot count on any of it having been done.
    return Outcome(join(state, outcome.either()), None) if node.in_background else outcome
