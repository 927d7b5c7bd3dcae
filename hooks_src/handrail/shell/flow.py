"""Branches, loops and function calls. Where the way is not certain, every way is followed."""

from __future__ import annotations

from fnmatch import fnmatchcase

from ..base.effects import Run
from ..base.marks import known
from ..syntax.tree import Case, For, If, Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Node
    from .walk import Shell

MOST_ROUNDS = 30  # a longer list is walked once, with a value that stands for all of it


def run(node: If | Case | For | Loop, shell: Shell) -> str:
    if isinstance(node, If):
        return _if(node, shell)
    if isinstance(node, Case):
        return _case(node, shell)
    return _for(node, shell) if isinstance(node, For) else _loop(node, shell)


def call_function(name: str, run: Run, shell: Shell) -> str:
    if name in shell.calling and shell.facts.is_settled(shell.script):
        return ""  # the team's own recursion is taken to end
    outer = shell.args, shell.shadowed, shell.calling
    shell.args, shell.shadowed = [shell.args[0], *shell.words(run.args)], {}
    shell.calling += (name,)
    output = shell.run(shell.functions[name])
    for variable, values in shell.shadowed.items():
        shell.variables.pop(variable, None)
        if values is not None:
            shell.variables[variable] = values
    shell.args, shell.shadowed, shell.calling = outer
    shell.succeeded = None
    shell.stopped = "exit" if shell.stopped == "exit" else ""
    return output


def merge(outcomes: list[Shell], shell: Shell) -> None:
    """Leave `shell` knowing what holds whichever of the outcomes came about."""
    merged = {}
    for name in {name for outcome in outcomes for name in outcome.variables}:
        choices = [outcome.variable(name) for outcome in outcomes]
        if all(choice == choices[0] for choice in choices):
            merged[name] = choices[0]
        else:
            merged[name] = [_any_of([value for choice in choices for value in choice], shell)]
    for outcome in outcomes:
        shell.functions.update(outcome.functions)
        shell.exported |= outcome.exported
    places = list(dict.fromkeys(outcome.cwd for outcome in outcomes))
    shell.stranded = (places[1], True) if len(places) > 1 else outcomes[0].stranded
    shell.variables, shell.cwd, shell.args = merged, places[0], outcomes[0].args


def _any_of(values: list[str], shell: Shell) -> str:
    distinct = list(dict.fromkeys(values))
    return shell.trace.listing(lambda: distinct, distinct)


def _either(ways: list[tuple[list[Node], bool]], shell: Shell) -> str:
    """Follow each body, with whether an unknown value decides that it runs."""
    if len(ways) == 1 and not ways[0][1]:
        return shell.run_all(ways[0][0])
    output, outcomes = [], []
    for body, doubtful in ways:
        outcome = shell.subshell()
        outcome.doubtful, outcome.shadowed = shell.doubtful or doubtful, shell.shadowed
        output.append(outcome.run_all(body))
        if outcome.stopped not in ("exit", "return"):
            outcomes.append(outcome)
    merge(outcomes or [shell], shell)
    shell.succeeded = None
    return "".join(output)


def _if(node: If, shell: Shell) -> str:
    output, ways, doubtful = "", [], False
    for condition, body in [*node.branches, ([], [])]:
        output += shell.run_all(condition)
        holds = shell.succeeded if condition else True
        doubtful = doubtful or (holds is None and shell.undecided)
        if holds is not False:
            ways.append((body, doubtful))
        if holds:
            break
    return output + _either(ways, shell)


def _case(node: Case, shell: Shell) -> str:
    subject, ways = shell.joined(node.subject), []
    for words, body in node.arms:
        patterns = [shell.joined(word) for word in words]
        if not known(subject + "".join(patterns)):
            ways.append((body, True))
        elif any(fnmatchcase(subject, pattern) for pattern in patterns):
            return _either([*ways, (body, bool(ways))], shell)
    return _either([*ways, ([], False)], shell)


def _for(node: For, shell: Shell) -> str:
    items = shell.words([field for word in node.words for field in shell.fields(word)])
    if len(items) > MOST_ROUNDS:
        items = [_any_of(items, shell)]
    output = []
    for item in items:
        shell.variables[node.name] = [item]
        output.append(shell.run_all(node.body))
        if _leaves_loop(shell):
            break
    return "".join(output)


def _leaves_loop(shell: Shell) -> bool:
    stopped = shell.stopped
    shell.stopped = "" if stopped in ("break", "continue") else stopped
    return stopped not in ("", "continue")


def _loop(node: Loop, shell: Shell) -> str:
    """One round shows what a loop does, unless it works through the arguments."""
    output = shell.run_all(node.condition)
    tests = " ".join(getattr(test, "source", "") for test in node.condition)
    by_getopts = "getopts" in tests
    if not by_getopts and not any(sign in tests for sign in ("$#", "$1", "${1")):
        return output + _either([(node.body, False), ([], False)], shell)
    left: list[str] = []
    for _ in range(MOST_ROUNDS):
        has_shifted_to_more = len(shell.args) > 1 and shell.args != left
        if not (shell.succeeded if by_getopts else has_shifted_to_more):
            break
        left = shell.args
        output += shell.run_all(node.body)
        if _leaves_loop(shell):
            break
        shell.run_all(node.condition)
    return output
