"""`package.json` scripts and Makefile targets: what a short name will really run."""

from __future__ import annotations

import json
import re

from ..config import ancestors
from ..unknown import FILE, OUTPUT, VARIABLE, known, mark, unmarked
from . import printed
from .options import read_options
from .scripts import run_script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Run
    from ..resolve.shell import Shell

MANAGER = "-C= -F= -w= -p= --prefix= --dir= --cwd= --filter= --workspace= --package="
OWN_VERBS = """
    install i ci add remove rm uninstall update up upgrade publish unpublish pack audit link unlink
    list ls why outdated info view init create config cache store version patch prune dedupe pm npm
""".split()
NPM_SHORTHANDS = {"test": "test", "t": "test", "start": "start", "stop": "stop"}


def _text_of(path: str, shell: Shell) -> str:
    text = shell.trace.contents(shell.trace.written.get(path, mark(FILE, path)))
    return text if known(text) else ""


def _manifest(folder: str, shell: Shell) -> dict[str, object]:
    try:
        manifest = json.loads(_text_of(folder + "/package.json", shell))
    except (ValueError, RecursionError):
        return {}  # the package manager will refuse it too
    return manifest if isinstance(manifest, dict) else {}


def _package(folder: str, workspace: str, shell: Shell) -> str:
    """The folder of the nearest package, or of its workspace of that name."""
    packages = (f for f in ancestors(folder) if shell.trace.will_exist(f + "/package.json"))
    root = next(packages, folder)
    if not workspace:
        return root
    names_in = shell.facts.names_in
    groups = [root, *(f"{root}/{name}" for name in ("apps", "packages", "services", "libs"))]
    for member in (f"{group}/{name}" for group in groups for name in names_in(group)):
        name = str(_manifest(member, shell).get("name"))
        if workspace in (name, name.rpartition("/")[2]):
            return member
    return shell.facts.absolute(workspace, root)


def package_script(run: Run, shell: Shell) -> str:
    spec = MANAGER if run.name == "npm" else MANAGER.replace("-w= ", "")
    options = read_options(run.args, spec + " -e=", stop=True)
    verb, *rest = options.operands or [""]
    workspace = options.value("-F --filter -w --workspace")
    if run.name == "yarn" and verb == "workspace" and len(rest) > 1:
        workspace, verb, *rest = rest
    if run.name == "bun" and options.has("-e"):
        return shell.call(["node", *run.args], run)
    if verb in ("exec", "dlx", "x"):
        return shell.call(["npx", *rest], run)
    if verb in ("run", "run-script"):
        later = read_options(rest, spec, stop=run.name != "npm")
        options.flags += later.flags
        workspace = workspace or later.value("-F --filter -w --workspace")
        verb, *rest = later.operands or [""]
    elif run.name == "npm":
        verb = NPM_SHORTHANDS.get(verb, "")
    elif verb in OWN_VERBS or (run.name == "bun" and verb in ("test", "build")):
        verb = ""
    if not verb or run.remote:
        return shell.call([verb, *rest], run) if verb and run.name != "npm" else printed(run)

    start = shell.facts.absolute(options.value("-C --prefix --dir --cwd"), run.cwd)
    folder = _package(start, workspace, shell)
    scripts = _manifest(folder, shell).get("scripts")
    if not isinstance(scripts, dict) or verb not in scripts:  # then it is an installed program
        return printed(run) if run.name == "npm" else shell.call([verb, *rest], run)
    output = ""
    for name in filter(scripts.__contains__, ("pre" + verb, verb, "post" + verb)):
        extra = [word for word in rest if word != "--"] if name == verb else []
        child = shell.child(["sh", *extra], run.stdin)
        child.cwd, child.stranded = folder, ""
        text = unmarked(str(scripts[name])) + ' "$@"' * bool(extra)
        output += run_script(folder + "/package.json", text, run, child)
    return output


def make(run: Run, shell: Shell) -> str:
    options = read_options(run.args, "-C= -f= -I= -o= --directory= --file= --makefile=")
    if run.remote or options.has("-n -q --dry-run --just-print --version --help"):
        return printed(run)
    folder = shell.facts.absolute(options.value("-C --directory"), run.cwd)
    names = options.values("-f --file --makefile") or ["GNUmakefile", "makefile", "Makefile"]
    paths = [shell.facts.absolute(name, folder) for name in names]
    path = next(filter(shell.trace.will_exist, paths), paths[0])
    variables, targets = _read_makefile(_text_of(path, shell))
    variables.update(word.partition("=")[::2] for word in options.operands if "=" in word)
    variables.update(MAKE="make", CURDIR=folder)
    goals = [word for word in options.operands if "=" not in word and not word.isdecimal()]
    default = variables.get(".DEFAULT_GOAL") or next((t for t in targets if t[0] not in ".%"), "")

    output, waiting, seen = "", (goals or [default])[::-1], set()
    while waiting:
        goal = waiting.pop()
        if goal in targets and goal not in seen:
            seen.add(goal)
            needs, recipe = targets[goal]
            waiting += _expand(needs, variables, shell).split()
            for line in recipe:  # each has a shell of its own
                child = shell.child(["sh"], run.stdin)
                child.cwd, child.stranded, child.doubtful = (
                    folder,
                    "",
                    run.doubtful or line[0] == "?",
                )
                command = _expand(line[1:], {**variables, "@": goal}, shell).lstrip("@-+ \t")
                output += run_script(path, command, run, child)
    return output


def _read_makefile(text: str) -> tuple[dict[str, str], dict[str, tuple[str, list[str]]]]:
    """Variables, and each target's needs and recipe. A line under `ifeq` starts with `?`."""
    variables, targets = {"RM": "rm -f"}, dict[str, tuple[str, list[str]]]()
    recipe: list[str] = []
    conditions = 0
    for line in text.replace("\\\n", " ").split("\n"):
        if line.startswith("\t"):
            recipe.append(("?" if conditions else " ") + line[1:])
            continue
        line = line.partition("#")[0].strip()
        conditions += line.startswith(("ifeq", "ifneq", "ifdef", "ifndef")) - (line == "endif")
        if assignment := re.match(r"(?:export +)?([\w.-]+)\s*(:*|[?+!])=\s*(.*)", line):
            name, operator, value = assignment.groups()
            if operator != "?" or name not in variables:
                variables[name] = f"{variables.get(name, '')} " * (operator == "+") + value
        elif ":" in line and "=" not in line.partition(";")[0]:
            names, _, rest = line.partition(":")
            needs, _, inline = rest.lstrip(":").partition(";")
            recipe = [" " + inline] if inline else []
            for name in names.split():
                earlier_needs, earlier_recipe = targets.get(name, ("", []))
                targets[name] = (f"{earlier_needs} {needs}", earlier_recipe or recipe)
    return variables, targets


def _expand(text: str, variables: dict[str, str], shell: Shell) -> str:
    def value(found: re.Match[str]) -> str:
        name = found[1].strip("(){}")
        if name in variables:
            return variables[name].replace("$$", "\0")
        return mark(VARIABLE, name) if name.isidentifier() else mark(OUTPUT)

    text = text.replace("$$", "\0")
    for _ in range(10):  # from the innermost out, and so never for ever
        if "$" not in text or len(text) > 100_000:
            break
        shell.facts.seconds_left()
        text = re.sub(r"\$(\([^$()]*\)|\{[^${}]*\}|[^({])", value, text)
    return text.replace("\0", "$")
