"""Branches and loops. Where the way is not certain, every way is followed."""

from __future__ import annotations

from itertools import cycle

from ..base.marks import Glob, known
from ..match.globs import fits_glob
from ..syntax.tree import Case, For, If, Loop
from .expand import fields, joined, pattern
from .state import Outcome, array, items_of, join
from .step import every_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..syntax.tree import Node
    from .state import Scope, State
    from .step import Step

    Round = Callable[[State], tuple[Outcome, State | None]]  # how a loop ends here, and goes on

MOST_ROUNDS = 30  # that are followed one by one. A longer list is walked with any of its values
PRECISE_ROUNDS = 3  # of a loop that may end at any round. What still changes then is unknown
NOTHING = Outcome(None, None)


def walk(node: If | Case | For | Loop, state: State, scope: Scope) -> Outcome:
    if isinstance(node, If):
        return _if(node, state, scope)
    if isinstance(node, Case):
        return every_way("case", state, scope, lambda step: _case(node, step))
    scope = scope.but(loops=scope.loops + 1)
    if isinstance(node, For):
        return every_way("for", state, scope, lambda step: _for(node, step))
    return _repeat(lambda start: _while_round(node, start, scope), state)


def _if(node: If, state: State, scope: Scope) -> Outcome:
    outcome = NOTHING
    for number, (condition, body) in enumerate(node.branches, 1):
        test = scope.but(is_tested=True).walk(condition, state)
        scope = scope.but(is_doubtful=scope.is_doubtful or test.is_undecided)
        outcome = outcome.join(test.only_left())
        if test.ok:
            outcome = outcome.join(scope.walk(body, test.ok))
        elif test.unexpected:
            scope.walk(body, test.unexpected)
        if not test.failed:
            if test.unexpected:
                _if(If(node.branches[number:]), test.unexpected, scope)
            return outcome
        state = test.failed
    return outcome.join(Outcome(state, None))


def _case(node: Case, step: Step) -> Outcome:
    subject = joined(node.subject, step)
    arms = [[_fits(pattern(word, step), subject) for word in words] for words, _, _ in node.arms]
    outcome, scope = NOTHING, step.scope
    testing: State | None = step.state
    falling: State | None = None
    for fits, (_, body, end) in zip(arms, node.arms):
        if testing and None in fits and True not in fits:
            scope = scope.but(is_doubtful=True)
        start = join(falling, testing if any(fit is not False for fit in fits) else None)
        testing, falling = None if True in fits else testing, None
        if start:
            arm = scope.walk(body, start)
            outcome = outcome.join(arm)
            if end == ";&":
                falling = arm.either()
            elif end in (";;&", ";|"):
                testing = join(testing, arm.either())
    return outcome.join(Outcome(testing, None))


def _fits(word: str, subject: str) -> bool | None:
    if word == "*" and isinstance(word, Glob):
        return True
    if not known(word + subject) or (isinstance(word, Glob) and ("(" in word or "[:" in word)):
        return None
    return fits_glob(word.pattern, subject) if isinstance(word, Glob) else word == subject


def _for(node: For, step: Step) -> Outcome:
    words = [field for word in node.words for field in fields(word, step)]
    items = step.context().words(words)
    if len(items) > MOST_ROUNDS:
        items = [step.scope.trace.any_of(items)]
    if (size := node.name.count(" ") + 1) > 1 and all(map(known, items)):  # zsh's `for k v in`
        items = [array([*items[at : at + size], *[""] * size]) for at in range(0, len(items), size)]
    ended, going = NOTHING, Outcome(step.state, None)  # the loop's status is its last round's
    for item in items:
        start = going.either()
        if start is None:
            break
        if known(item):
            left, going = _for_round(node, item, step, start)
        else:
            left = _any_rounds(node, item, step, start)
            going = Outcome(left.ok, left.failed)
        ended = ended.join(left)
    return ended.join(going)


def _for_round(node: For, item: str, step: Step, state: State) -> tuple[Outcome, Outcome]:
    step.state = state
    for name, value in zip(node.name.split(), cycle(items_of(item))):
        step.assign(name, value)
    return _round(node.body, step.state, step.scope)


def _any_rounds(node: For, item: str, step: Step, start: State) -> Outcome:
    """An unknown item stands for any number of words, or for none."""

    def one_round(state: State) -> tuple[Outcome, State | None]:
        left, going = _for_round(node, item, step, state)
        return left.join(Outcome(state, state)), going.either()

    return _repeat(one_round, start)


def _while_round(node: Loop, state: State, scope: Scope) -> tuple[Outcome, State | None]:
    left, test = _round(node.condition, state, scope.but(is_tested=True))
    start, end = (test.failed, test.ok) if node.until else (test.ok, test.failed)
    left = left.join(Outcome(end, end))
    if start is None:
        return left, None
    more, after = _round(node.body, start, scope)
    return left.join(more), after.either()


def _round(body: list[Node], state: State, scope: Scope) -> tuple[Outcome, Outcome]:
    """How the body leaves its loop, and how it goes on to the next round."""
    outcome = scope.walk(body, state)
    left, going = NOTHING, Outcome(outcome.ok, outcome.failed)
    for (way, number), end in outcome.left.items():
        if way not in ("break", "continue"):
            left = left.join(Outcome(None, None, {(way, number): end}))
        elif number > 1:
            left = left.join(Outcome(None, None, {(way, number - 1): end}))
        elif way == "break":
            left = left.join(Outcome(end, None))
        else:
            going = going.join(Outcome(end, None))
    return left, going


def _repeat(one_round: Round, state: State) -> Outcome:
    """Rounds are followed one by one while the loop is certain to go on. From then on each starts
    from all that went before, until that no longer grows."""
    ended, starts, rounds, unsure = NOTHING, NOTHING, 0, 0
    while True:
        left, after = one_round(state)
        ended, starts, rounds = ended.join(left), starts.join(Outcome(state, state)), rounds + 1
        if after and (unsure or left.either() or rounds > MOST_ROUNDS):
            unsure += 1
            after = join(state, after, grows=unsure <= PRECISE_ROUNDS)
        if after is None:
            return ended
        if vars(after) == vars(state):
            # A loop that seems endless waits for something that is not modelled.
            return ended if ended.either() else ended.join(starts)
        state = after
