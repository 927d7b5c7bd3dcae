"""Commands that run on another machine or in a container, where the disk cannot be looked at."""

from __future__ import annotations

from ..base.effects import CONTAINER, HOST, Execute
from ..base.paths import inside
from ..match.options import Options, assignments, read_options
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

HOME, WORKDIR = "/home/remote", "/container/workdir"
SSH = "".join(f"-{letter}= " for letter in "BbcDEeFIiJLlmOoPpQRSWw")
DOCKER = "-f= -p= -H= -c= --file= --project-name= --profile= --env-file= --context= --host= "
DOCKER += "--project-directory="
CONTAINER_RUN = "-e= -v= -p= -w= -u= -l= -h= -m= --env= --volume= --publish= --workdir= --user= "
CONTAINER_RUN += "--name= --network= --net= --env-file= --entrypoint= --platform= --mount= "
CONTAINER_RUN += "--label= --add-host= --memory= --cpus= --gpus= --restart= --pull= --index= "
CONTAINER_RUN += "--link="
KUBECTL = "-n= -c= --namespace= --container= --context= --kubeconfig="


def _elsewhere(place: str, cwd: str, run: Run, shell: Shell) -> Shell:
    there = shell.child(["sh"], run.stdin)
    there.remote, there.cwd, there.stranded = place, cwd, None
    there.variables = {"HOME": [HOME]}
    return there


def ssh(run: Run, shell: Shell) -> str:
    from .network import send

    host, *rest = read_options(run.args, SSH, stop=True).operands or [""]
    command = " ".join(read_options(rest, SSH, stop=True).operands)
    send(run.stdin, host, run, shell)
    there = _elsewhere(HOST, HOME, run, shell)
    return there.run_text(command, run) if command else there.call(["sh"], run)


def docker(run: Run, shell: Shell) -> str:
    if run.name != "docker":  # one set of rules covers them all
        program = ["docker", "compose"] if run.name == "docker-compose" else ["docker"]
        return shell.call(program + run.args, run)
    verb, *rest = read_options(run.args, DOCKER, stop=True).operands or [""]
    if verb in ("compose", "container"):
        verb, *rest = read_options(rest, DOCKER, stop=True).operands or [""]
    if verb not in ("exec", "run"):
        return printed(run)
    options = read_options(rest, CONTAINER_RUN, stop=True)
    command = options.values("--entrypoint") + options.operands[1:]
    there = _elsewhere(CONTAINER, options.value("-w --workdir") or WORKDIR, run, shell)
    given = assignments([pair for pair in options.values("-e --env") if "=" in pair])
    for name, value in given.items():
        there.variables[name] = [value]
        there.exported.add(name)
    if verb == "exec" or "compose" in run.args[:8]:
        return there.call(command, run)
    # A new container's own files are nobody's loss, but what is mounted in it is.
    effects, first = shell.trace.effects, len(shell.trace.effects)
    there.captured = True
    there.call(command, run)
    inner = effects[first:]
    effects[first:] = [
        effect for effect in inner if not effect.path and not isinstance(effect, Execute)
    ]
    for source, target in _mounts(options):
        for effect in (e for e in inner if e.kind == "delete" and inside(e.path, target)):
            if source.startswith(("/", ".")):
                shell.trace.delete(run, source + effect.path[len(target.rstrip("/")) :])
            else:
                effects.append(effect)
    return printed(run)


def _mounts(options: Options) -> list[list[str]]:
    found = [value.split(":")[:2] for value in options.values("-v --volume") if ":" in value]
    for mount in options.values("--mount"):
        given = assignments(mount.split(","))
        source = given.get("source", given.get("src"))
        target = given.get("target", given.get("dst"))
        if source and target:
            found.append([source, target])
    return found


def kubectl(run: Run, shell: Shell) -> str:
    options = read_options(run.args, KUBECTL)
    if options.operands[:1] != ["exec"]:
        return printed(run)
    command = options.after_dashes or options.operands[2:]
    return _elsewhere(CONTAINER, WORKDIR, run, shell).call(command, run)


def platform(run: Run, shell: Shell) -> str:
    """The ways into a hosted app or machine."""
    options = read_options(run.args, "-a= -r= -c= -C= -f= --app= --remote= --command= --file=")
    verb, command = options.operand(0), options.value("-c -C --command")
    if verb == "pg:psql":
        return shell.call(["psql", *run.args[run.args.index(verb) + 1 :]], run)
    if run.name == "heroku" and verb == "run":
        command = " ".join(options.operands[1:])
    elif "ssh" not in options.operands or not command:
        return printed(run)
    return _elsewhere(HOST, HOME, run, shell).run_text(command, run)
