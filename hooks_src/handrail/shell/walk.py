"""Walks a shell tree as the shell would run it, keeping what can be known and running nothing.

Each step returns what it prints. Compound commands are in flow.py.
"""

from __future__ import annotations

from ..base.effects import Run, first_of
from ..base.limits import LimitError
from ..base.marks import OUTPUT, SECRET, VARIABLE, Glob, fill, known, mark, marks, unmarked
from ..match.commands import program_name
from ..programs import table as programs
from ..syntax import bash
from ..syntax.tree import AndOr, Block, Function, ParseError, Pipeline, Simple, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..syntax.tree import Assign, Node, Redirect, Word
    from .trace import Trace

DEEPEST = 40
SELDOM_FAIL = ("cd", "mkdir", "rm", "echo", "export", "cp")
EXPANDS = frozenset("*?[({~")
NEVER_EMPTY = {"$", "!", "?", "-", "RANDOM", "SECONDS", "PPID", "UID", "LINENO", "USER", "HOSTNAME"}
WRITES = {">": "replace", ">|": "replace", "&>": "replace", ">&": "replace", "<>": "edit"}
WRITES.update({">>": "append", "&>>": "append"})


class Shell:
    def __init__(self, trace: Trace, cwd: str) -> None:
        self.trace, self.facts = trace, trace.facts
        self.cwd = cwd
        # Where the shell still is if the last `cd` failed, and whether that is unlikely.
        self.stranded: tuple[str, bool] | None = None
        self.unlikely = False
        self.variables: dict[str, list[str]] = {"HOME": [self.facts.config.home]}
        self.exported = {"HOME"}
        self.shadowed: dict[str, list[str] | None] = {}  # what `local` hides
        self.args = ["bash"]  # $0 and on
        self.functions: dict[str, Node] = {}
        self.calling: tuple[str, ...] = ()  # the functions that are running
        self.options = ""  # from `set -eu`
        self.stdin = ""
        self.captured = False  # whether output goes somewhere other than the terminal
        self.succeeded: bool | None = None  # the last exit status, where it is certain
        self.undecided = False  # the last status hangs on an unknown value
        self.stopped = ""  # by exit, return, break or continue
        self.remote, self.script, self.doubtful = "", "", False  # as on Run
        self.depth = 0

    def subshell(self) -> Shell:
        child = Shell.__new__(Shell)
        child.__dict__.update(self.__dict__)
        child.variables, child.exported = dict(self.variables), set(self.exported)
        child.functions, child.shadowed = dict(self.functions), {}
        return child

    def child(self, args: list[str], stdin: str) -> Shell:
        """A new shell process, which sees only exported variables."""
        child = self.subshell()
        child.variables = {k: v for k, v in self.variables.items() if k in self.exported}
        child.args, child.stdin, child.functions, child.options = args, stdin, {}, ""
        return child

    # Variables

    def is_set(self, name: str) -> bool:
        return name in self.variables or (name.isdecimal() and int(name[:9]) < len(self.args))

    def variable(self, name: str) -> list[str]:
        if name in self.variables:
            return self.variables[name]
        if name in ("@", "*"):
            return self.args[1:]
        if name.isdecimal():
            # Only a function or a script is known to have been given no more arguments.
            missing = "" if self.depth else mark(VARIABLE, name)
            return [first_of(self.args[int(name[:9]) :], missing)]
        special = {"PWD": self.cwd, "#": str(len(self.args) - 1), "BASH_SOURCE": self.script}
        if name in special:
            return [special[name]]
        from ..sensitive.text import is_secret_name

        if is_secret_name(name):
            return [mark(SECRET, name)]
        # Claude Code sets CLAUDE_PROJECT_DIR for hooks, but not for the agent's commands.
        hidden = self.remote or name in ("CLAUDE_PROJECT_DIR", "OLDPWD", "_")
        value = None if hidden else self.facts.config.environ.get(name)
        if value is not None:
            return [unmarked(value)]
        if name in ("TMPDIR", "TEMP", "TMP"):
            return ["/tmp"]
        if name in NEVER_EMPTY or "u" in self.options:
            return [mark(OUTPUT)]
        return [mark(VARIABLE, name)]

    def value(self, name: str) -> str:
        """As `$name` gives it: of an array, the first item."""
        return first_of(self.variable(name))

    def assign(self, assign: Assign) -> None:
        if assign.array:
            values = [value for word in assign.values for value in self.words(self.fields(word))]
        else:
            values = ["".join(self.joined(word) for word in assign.values)]
        if assign.append:
            old = self.variables.get(assign.name) or ([] if assign.array else [""])
            values = old + values if assign.array else [old[0] + values[0]]
        self.variables[assign.name] = values

    def fields(self, word: Word) -> list[str]:
        """Most words are plain text, and then expand.py stays unloaded."""
        texts = [part for part in word if isinstance(part, Text)]
        if len(texts) == len(word) and all(t.quoted or EXPANDS.isdisjoint(t.text) for t in texts):
            return ["".join(part.text for part in texts)]
        from .expand import fields

        return fields(word, self)

    def joined(self, word: Word) -> str:
        from .expand import joined

        return joined(word, self)

    def words(self, words: list[str]) -> list[str]:
        """`words` with their wildcards matched."""
        found: list[str] = []
        for word in words:
            matched = isinstance(word, Glob) and known(word) and not self.remote
            found += self.trace.values(word, self.cwd) if matched else [word]
        return found

    # Running

    def run_text(self, text: str, by: Run, dialect: str = "bash") -> str:
        self.facts.watch(text)
        parse = bash.parse
        if dialect != "bash":
            from ..syntax import cmd, powershell

            parse = cmd.parse if dialect == "cmd" else powershell.parse
            self.trace.ignores_case = True
        try:
            nodes = parse(text)
        except ParseError as error:
            culprit = self.new_run(by.name, by.args, by.source)
            self.trace.emit("unreadable", culprit, how="syntax", text=fill(str(error)))
            return ""
        return self.run_all(nodes)

    def run_all(self, nodes: list[Node]) -> str:
        output = []
        for node in nodes:
            if self.stopped:
                break
            earlier = self.trace.committed
            output.append(self.run(node))
            if self.trace.committed != earlier and "e" not in self.options:
                self.trace.doubt_commit()
        return "".join(output)

    def capture(self, nodes: list[Node]) -> str:
        child = self.subshell()
        child.captured = True
        return child.run_all(nodes)

    def run(self, node: Node) -> str:
        if isinstance(node, Simple):
            if self.stranded and node.words and not node.source.startswith("cd "):
                left_behind = self.subshell()
                left_behind.cwd, left_behind.unlikely = self.stranded
                left_behind.stranded = None
                source = node.source + "  # in the wrong folder, if the cd before it fails"
                left_behind._simple(Simple(node.assigns, node.words, node.redirects, source))
            return self._simple(node)
        if isinstance(node, Pipeline):
            return self._pipeline(node)
        if isinstance(node, AndOr):
            return self._and_or(node)
        if isinstance(node, Block):
            shell = self.subshell() if node.subshell else self
            run = self.new_run("", [], "a redirected group of commands")
            return shell._redirected(run, node.redirects, lambda: shell.run_all(node.body))
        if isinstance(node, Function):
            self.functions[node.name] = node.body
            return ""
        from . import flow

        return flow.run(node, self)

    def _pipeline(self, node: Pipeline) -> str:
        if len(node.commands) == 1:
            output = self.run(node.commands[0])
            if node.negated and self.succeeded is not None:
                self.succeeded = not self.succeeded
            return output
        output = self.stdin
        for command in node.commands:
            stage = self.subshell()
            stage.stdin, stage.captured = output, True
            output = stage.run(command)
        self.succeeded, self.undecided = None, False
        if self.captured:
            return output
        source = " | ".join(getattr(command, "source", "…") for command in node.commands)
        self.trace.show(self.new_run("", [], source), output)
        return ""

    def _and_or(self, node: AndOr) -> str:
        output = []
        was_doubtful, stranded = self.doubtful, self.stranded
        may_stop = False  # whether a step so far may well have failed
        for operator, step in node.steps:
            skipped_after = operator == "||"  # the status after which this step does not run
            if self.stopped or (operator and self.succeeded is skipped_after):
                continue
            certain = not operator or self.succeeded is not None
            if not certain and (self.undecided or operator == "||"):
                self.doubtful = True
            if operator == "&&":  # it runs only where a `cd` before it worked
                stranded, self.stranded = self.stranded or stranded, None
            if certain or operator == "&&":
                cwd = self.cwd
                output.append(self.run(step))
                if not certain:
                    self.stopped = ""
                if may_stop and cwd != self.cwd and not stranded:
                    stranded = cwd, not self.doubtful
            else:
                fallback = self.subshell()
                output.append(fallback.run(step))
                if fallback.stopped:  # as in `cd x || exit`
                    stranded = self.stranded = None
                elif fallback.variables != self.variables:
                    from .flow import merge

                    merge([self, fallback], self)
            program = getattr(step, "source", "").partition(" ")[0]
            if not self.succeeded and program not in SELDOM_FAIL:
                may_stop = True
            if not certain:
                self.succeeded = None
        self.doubtful, self.stranded = was_doubtful, self.stranded or stranded
        return "".join(output)

    def new_run(self, name: str, args: list[str], source: str, stdin: str = "") -> Run:
        run = Run(name, args, self.cwd, fill(source), stdin)
        run.remote, run.script, run.doubtful = self.remote, self.script, self.doubtful
        run.saved = self.trace.saved_kinds()
        return run

    def _simple(self, node: Simple) -> str:
        self.facts.seconds_left()
        argv = [field for word in node.words for field in self.fields(word)]
        run = self.new_run(program_name(argv[0]) if argv else "", argv[1:], node.source)
        shell = self
        if run.name in ("export", "local", "declare", "typeset", "readonly"):
            from ..programs.builtins import declare

            if declare(run, node.assigns, self):
                return ""
        elif node.assigns:
            shell = self.subshell() if argv and run.name not in ("read", "cd") else self
            for assign in node.assigns:
                shell.assign(assign)
                if argv:
                    shell.exported.add(assign.name)
        self.succeeded, self.undecided = None, False
        return shell._redirected(run, node.redirects, lambda: shell._start(argv, run))

    def _redirected(self, run: Run, redirects: list[Redirect], body: Callable[[], str]) -> str:
        outer = self.stdin, self.captured
        files, to_terminal = [], not self.captured
        for redirect in redirects:
            if redirect.op in ("<<", "<<-", "<<<"):
                ending = "\n" if redirect.op == "<<<" else ""
                self.stdin = self.joined(redirect.target) + ending
                continue
            target = first_of(self.fields(redirect.target))
            is_output = redirect.fd in ("", "1")
            if redirect.op == "<":
                self.stdin = self.trace.read(run, target)
            elif redirect.op.endswith("&") and (target.isdecimal() or target == "-"):
                if is_output and redirect.op == ">&":
                    files.append(("/dev/stderr", "append", True))
            elif redirect.op in WRITES:
                files.append((target, WRITES[redirect.op], is_output))
        diverted = any(is_output for _, _, is_output in files)
        run.stdin, self.captured = self.stdin, self.captured or diverted
        output = body()
        self.stdin, self.captured = outer
        for target, how, is_output in files:
            text = output if is_output else mark(OUTPUT)
            typed_here = run.name in ("echo", "printf", "cat", "") and _is_authored(text, redirects)
            if typed_here and how == "replace":
                how = "author"
            self.trace.write(run, target, how, text)
        if to_terminal and not diverted:
            self.trace.show(run, output)
        return "" if to_terminal or diverted else output

    def call(self, argv: list[str], by: Run, stdin: str | None = None) -> str:
        """Start a program on behalf of another: `sudo`, `xargs`, `find -exec`."""
        name = program_name(argv[0]) if argv else ""
        run = self.new_run(name, argv[1:], by.source, by.stdin if stdin is None else stdin)
        return self._start(argv, run, functions=False)

    def _start(self, argv: list[str], run: Run, functions: bool = True) -> str:
        if not argv:
            return run.stdin if run.source.startswith("<") else ""  # `$(<file)`
        if self.depth >= DEEPEST:
            raise LimitError(f"its functions, scripts or wrappers go more than {DEEPEST} deep")
        self.depth += 1
        if functions and argv[0] in self.functions:
            from .flow import call_function

            output = call_function(argv[0], run, self)
        elif not known(run.name):
            self.trace.emit("execute", run, how="program", text=argv[0])
            # An unset prefix, as in `$SUDO make`, leaves the rest to run.
            is_prefix = marks(argv[0], VARIABLE) and not fill(argv[0], "")
            output = self.call(argv[1:], run) if is_prefix else mark(OUTPUT)
        else:
            run.env = {name: "".join(self.variables.get(name, [])) for name in self.exported}
            self.trace.emit("run", run)
            output = programs.describe(argv[0], run, self)
        self.depth -= 1
        return output


def _is_authored(text: str, redirects: list[Redirect]) -> bool:
    """Text that the command spells out, perhaps with values filled in. Nothing at all is not."""
    in_heredoc = any(redirect.op == "<<" for redirect in redirects)
    return bool((text if in_heredoc else fill(text, "")).strip())
