"""Assignments, function calls, and the builtins that set variables or arguments."""

from __future__ import annotations

from ..base.choices import AS_BEFORE, THE_REST, either, stand_in
from ..base.effects import first_of
from ..base.marks import (
    ENVIRONMENT,
    EXTRACT,
    FILE,
    OUTPUT,
    SECRET,
    VARIABLE,
    known,
    mark,
    marks,
    only_marks,
)
from ..match.options import read_options
from .expand import fields, joined
from .state import Outcome, array, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.choices import Choices
    from ..syntax.tree import Assign, Node, Simple
    from .state import Scope, State
    from .step import Step

# The progress of `getopts`, in variables that no script can name.
OPTIONS_GIVEN, WORDS_READ = "options given", "option words"


def assign_all(assigns: list[Assign], step: Step, exports: bool) -> list[str]:
    """Gives the values."""
    values = []
    for assign in assigns:
        if assign.array:
            words = [field for word in assign.values for field in fields(word, step)]
            value = array(step.context().words(words))
        else:
            value = "".join(joined(word, step) for word in assign.values)
        if assign.append and step.chosen(assign.name) != AS_BEFORE:
            old = step.variable(assign.name)
            adds_item = assign.array or (step.chosen(assign.name)[:1] == "\0" and step.is_zsh())
            value = array(old + items_of(value)) if adds_item else first_of(old) + value
        _make_local(assign.name, step)
        step.assign(assign.name, value, exports)
        values.append(value)
    return values


def _locals_of(scope: Scope) -> str:
    """What `local x` hides is kept in a variable whose name is this and then `x`."""
    return f"local {len(scope.calling)} "


def _make_local(name: str, step: Step) -> None:
    in_function = step.scope.calling and step.scope.calling[-1]
    is_local = step.run.name in ("local", "declare", "typeset") and "-g" not in step.run.args
    key = _locals_of(step.scope) + name
    if in_function and is_local and step.chosen(key) == AS_BEFORE:
        hidden = step.state.variables.get(name, (AS_BEFORE,))
        step.state = step.state.setting({key: tuple("=" + each for each in hidden), name: ("",)})


def call_function(name: str, body: Node, step: Step) -> Outcome:
    if name in step.scope.calling and step.facts.is_settled(step.scope.script):
        return Outcome(step.state, step.state)  # the team's own recursion is taken to end
    scope = step.deeper().but(calling=(*step.scope.calling, name), loops=0)
    arguments, prefix = step.state.variables.get("@", (AS_BEFORE,)), _locals_of(scope)

    def returned(state: State) -> State:
        variables = state.variables | {"@": arguments}
        for key in [key for key in variables if key.startswith(prefix)]:
            name, hidden = key.removeprefix(prefix), variables.pop(key)
            old = tuple(each.removeprefix("=") for each in hidden if each != AS_BEFORE)
            variables[name] = either(old, variables[name]) if AS_BEFORE in hidden else old
        return state.but(variables=variables)

    start = step.state.setting({"@": (array(step.context().words(step.run.args)),)})
    return scope.walk([body], start).catching("return").each(returned)


def declare(node: Simple, step: Step) -> Outcome:
    """`export`, `local` and their kin. Their `name=value` words have been assigned already."""
    options = read_options(step.run.args, "+*")
    names = [assign.name for assign in node.assigns]
    if options.has("-p") or not (names or options.operands or options.has("-f -F")):
        shown = [value for name in options.operands for value in step.variable(name)]
        step.prints("\n".join(shown) if options.operands else mark(ENVIRONMENT))
        return Outcome(step.state, step.state)
    for name, equals, value in (word.partition("=") for word in options.operands):
        if name.isidentifier() and not options.has("-f -F"):
            _make_local(name, step)
            names.append(name)
            if equals:
                step.assign(name, value)
        for _, path in marks(name, FILE, EXTRACT, SECRET):  # as in `export $(cat .env | xargs)`
            step.load(step.facts.absolute(path, step.facts.config.root))
    for name in names:
        if (step.run.name == "export" or options.has("-x")) and step.chosen(name) != AS_BEFORE:
            step.assign(name, "" if options.has("-n") else step.chosen(name), exports=True)
    return Outcome(step.state, step.state if options.has("-f -F") else None)


def unset(node: Simple, step: Step) -> Outcome:
    options, state = read_options(step.run.args), step.state
    if options.has("-f"):
        functions = state.functions | dict.fromkeys(options.operands, (None,))
        return Outcome(state.but(functions=functions), None)
    unset: dict[str, Choices] = {name: (mark(VARIABLE, name),) for name in options.operands}
    # It is no longer exported. A child must only be kept from taking it from our own environment.
    environment = {name: value for name, value in state.environment.items() if name not in unset}
    environment |= {name: unset[name] for name in unset if name in step.facts.config.environ}
    return Outcome(state.setting(unset).but(environment=environment), None)


def shift(node: Simple, step: Step) -> Outcome:
    count, given = first_of(step.run.args, "1"), step.variable("@")
    if not known(count):  # as in `shift $((OPTIND - 1))`
        count = step.chosen(WORDS_READ)
    if not count.isdecimal() or THE_REST in first_of(given):
        state = step.state.setting({"@": (stand_in(given),)})
        return Outcome(state, state)
    if int(count[:9]) > len(given):
        return Outcome(None, step.state)
    return Outcome(step.state.setting({"@": (array(given[int(count[:9]) :]),)}), None)


def getopts(node: Simple, step: Step) -> Outcome:
    letters, name, *given = [*step.run.args, "", ""][: max(len(step.run.args), 2)]
    given = given or step.variable("@")
    spec = " ".join(f"-{letter}=" for letter, after in zip(letters, letters[1:]) if after == ":")
    options, progress = read_options(given, spec, stop=True), step.chosen(OPTIONS_GIVEN)
    step.assign(WORDS_READ, str(len(given) - len(options.operands)))
    number = int(progress) if progress.isdecimal() else 0
    if number >= len(options.flags):
        return Outcome(None, step.state.setting({OPTIONS_GIVEN: ("0",)}))
    flag, value = options.flags[number]
    found = {name: flag[1:], "OPTARG": value, OPTIONS_GIVEN: str(number + 1)}
    return Outcome(step.state.setting({key: (each,) for key, each in found.items()}), None)


def read(node: Simple, step: Step) -> Outcome:
    """`read` and `mapfile`: the variable stands for any line of the input."""
    run = step.run
    options = read_options(run.args, "-d= -n= -N= -p= -u=" + " -t=" * (run.name == "read"))
    names, lines = options.operands or ["REPLY"], run.stdin.splitlines()
    if len(names) > 1 or not lines or options.has("-a -n -N"):
        lines = [only_marks(run.stdin) + mark(OUTPUT)]
    for name in names:
        step.assign(name, step.scope.trace.any_of(lines))
    return Outcome(step.state, step.state)


def printf(node: Simple, step: Step) -> Outcome:
    """With `-v NAME`."""
    from ..programs.basics import formatted

    step.assign(first_of(step.run.args[1:]), formatted(step.run.args[2:], step.context()))
    return Outcome(step.state, None)
