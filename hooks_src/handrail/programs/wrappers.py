"""Programs whose job is to start another."""

from __future__ import annotations

from ..base.marks import ENVIRONMENT, mark
from ..match.options import read_options
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

NPX = "-p= -c= -w= --package= --call= --workspace= --from= --with= --python="
# The options that take a value, and how many operands come before the command.
PREFIXES = {
    "sudo": ("-u= -g= -p= -h= -C= -D= -R= -T= -U= --user= --group= --chdir=", 0),
    "doas": ("-u= -C=", 0),
    "exec": ("-a=", 0),
    "nice": ("-n= --adjustment=", 0),
    "ionice": ("-c= -n=", 0),
    "time": ("-f= -o=", 0),
    "timeout": ("-s= -k= --signal= --kill-after=", 1),
    "gtimeout": ("-s= -k=", 1),
    "stdbuf": ("-i= -o= -e=", 0),
    "caffeinate": ("-t= -w=", 0),
    "flock": ("-w= -E=", 1),
    "strace": ("-e= -o= -p= -s=", 0),
    "env-cmd": ("-f= -e=", 0),
    "dotenv-cli": ("-e= -v= -c=", 0),
    "chroot": ("", 1),
    "wsl": ("-d= -u= --distribution= --user= --cd=", 0),
    "xvfb-run": ("-n= -s=", 0),
    "npx": (NPX, 0),
    "bunx": (NPX, 0),
    "uvx": (NPX, 0),
}
# Tools that run a command in an environment: the verbs that mean so.
RUN_VERBS = {"bundle": "exec", "composer": "exec", "mise": "exec x", "direnv": "exec"}
RUNNER = "-p= -n= -e= -f= -C= --with= --python= --project= --directory= --package= --extra= "
RUNNER += "--group= --env-file= --name= --prefix= --spec= --from= --with-requirements= --config="


def prefix(run: Run, shell: Shell) -> str:
    spec, skipped = PREFIXES.get(run.name, ("", 0))
    options = read_options(run.args, spec, stop=True)
    command = options.operands[skipped:]
    if run.name in ("command", "sudo") and options.has("-v -V -l"):  # these only look it up
        return shell.call(["which", *command], run)
    if run.name == "rtk" and command[:1] == ["proxy"]:
        command = command[1:]
    elif run.name == "rtk" and command[:1] == ["read"]:
        command = ["cat", *command[1:]]
    if options.has("--call") or (run.name == "npx" and options.has("-c")):
        return shell.child(["sh"], run.stdin).run_text(options.value("-c --call"), run)
    if run.name == "flock" and command[:1] == ["-c"]:
        command = ["sh", *command]
    if run.name in ("command", "builtin"):
        return shell.call(command, run)
    return _with_assignments(command, options.value("-D --chdir"), run, shell)


def _with_assignments(words: list[str], folder: str, run: Run, shell: Shell) -> str:
    inner = shell.subshell()
    inner.cwd = shell.facts.absolute(folder, shell.cwd)
    count = 0
    for name, equals, value in (word.partition("=") for word in words):
        if not equals or not name.isidentifier():
            break
        inner.variables[name] = [value]
        inner.exported.add(name)
        count += 1
    if run.name == "env" and count == len(words):
        return mark(ENVIRONMENT)
    return inner.call(words[count:], run)


def env(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-u= -C= -S= --unset= --chdir= --split-string=", stop=True)
    words = options.value("-S --split-string").split() + options.operands
    return _with_assignments(words, options.value("-C --chdir"), run, shell)


def runner(run: Run, shell: Shell) -> str:
    """`uv run`, `bundle exec`, `doppler run --` and their kin."""
    outer = read_options(run.args, RUNNER, stop=True)
    verb, *rest = outer.operands or [""]
    if run.name == "uv" and verb == "tool":
        verb, *rest = rest or [""]
    if run.name == "dotenv" and verb != "run":
        return shell.call(outer.operands, run)
    if verb not in RUN_VERBS.get(run.name, "run exec").split():
        return printed(run)
    options = read_options(rest, RUNNER, stop=True)
    command = options.operands
    if run.name in ("direnv", "aws-vault"):  # a folder or a profile comes first
        command = command[1:]
    if "--" in rest and run.name in ("mise", "aws-vault", "doppler", "op", "infisical", "dotenvx"):
        command = rest[rest.index("--") + 1 :]
    if options.has("-m --module"):
        command = ["python", "-m", *command]
    folder = options.value("--directory") or outer.value("--directory")
    return _with_assignments(command, folder, run, shell)


def joined(run: Run, shell: Shell) -> str:
    """These hand text to a shell."""
    options = read_options(run.args, "-n= -c= -s= -t= --interval= --command=", run.name == "watch")
    words = options.operands
    if run.name == "tmux":
        opens_pane = options.operand(0).startswith(("new", "split"))
        presses_enter = words[-1:] in (["Enter"], ["C-m"])
        texts = words[1:2] if opens_pane or presses_enter else []
    elif run.name == "watch":
        texts = [" ".join(words)]
    elif run.name == "concurrently" and words:
        texts = ["npm run " + word[4:] if word.startswith("npm:") else word for word in words]
    else:
        texts = options.values("-c --command")
    first = len(shell.trace.effects)
    output = "".join(shell.child(["sh"], run.stdin).run_text(text, run) for text in texts)
    if run.name == "tmux":  # keys that do not parse are meant for some other program
        shell.trace.drop_syntax_errors(first)
    return output
