"""Justfiles, Taskfiles and Composer's scripts: the commands that a short name will really run."""

from __future__ import annotations

import json
import re
from posixpath import dirname

from ..base.marks import OUTPUT, mark
from ..base.paths import ancestors
from ..match.options import assignments, read_options
from .context import Child, printed
from .scripts import from_file
from .writes import is_dry_run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..base.effects import Run
    from .context import Context

JUST = "-f= -d= --justfile= --working-directory= --set== --dotenv-path= --shell= -* --*"
JUST_LOOKS = "-n --dry-run -l --list -s --show --summary --dump --evaluate --fmt --help --version"
JUSTFILES = ["justfile", "Justfile", ".justfile"]
TASK = "-t= -d= -o= -C= --taskfile= --dir= --output= -* --*"
TASK_LOOKS = "-n --dry -l --list -a --list-all --summary --status -h --help --version"
ENDINGS = (".yml", ".yaml", ".dist.yml", ".dist.yaml")
TASKFILES = [f"{name}{end}" for end in ENDINGS for name in ("Taskfile", "taskfile")]
RECIPE = (
    r"(?m)^@?([\w-]+)((?: +(?:[^:\n'\" ]|'.*?'|\".*?\")+)*) *:(?!=)([^#\n]*).*((?:\n[ \t].*|\n$)*)"
)
WORD = r"""(?:[^\s'"()]|'[^']*'|"[^"]*")+"""


def _nearest(names: list[str], start: str, context: Context) -> str:
    folders = ancestors(context.absolute(start))
    paths = (context.facts.absolute(name, folder) for folder in folders for name in names)
    return "" if context.run.remote else next(filter(context.changes.will_exist, paths), "")


def _fill_in(text: str, values: dict[str, str]) -> str:
    """`{{name}}` and `{{.NAME}}`. Any other expression is unknown."""
    return re.sub(r"\{\{(.*?)\}\}", lambda m: values.get(m[1].strip(" ."), mark(OUTPUT)), text)


def _start(command: str, file: str, folder: str, context: Context, **more: object) -> str:
    return context.start(command, from_file(file, context, Child(cwd=folder, **more)))


def just(run: Run, context: Context) -> str:
    options = read_options(run.args, JUST, stop=True)
    file = _nearest(options.values("-f --justfile") or JUSTFILES, ".", context)
    if not file or is_dry_run(context, options, JUST_LOOKS):
        return printed(run)
    text, words = context.text_of(file).replace("\\\n", " "), list(options.operands)
    context.facts.watch(text)
    recipes = {name: rest for name, *rest in re.findall(RECIPE, text)}
    aliases = re.findall(r"(?m)^alias +(\S+) *:= *(\S+)", text)
    recipes |= {alias: recipes[name] for alias, name in aliases if name in recipes}
    pairs = re.findall(r"""(?m)^(?:export +)?([\w-]+) *:= *(['"])([^'"\n]*)\2 *(?:#.*)?$""", text)
    values = {name: value for name, _, value in pairs}
    values |= {b: c for a, b, c in zip(run.args, run.args[1:], run.args[2:]) if a == "--set"}
    while words and "=" in words[0]:
        values |= assignments([words.pop(0)])
    folder, done = options.value("-d --working-directory"), set[tuple[str, ...]]()

    def follow(name: str, given: list[str]) -> str:
        """Takes its arguments out of `given`."""
        if name not in recipes or (name, *given) in done:
            return ""
        done.add((name, *given))
        (parameters, needs, body), own = recipes[name], dict(values)
        for key, _, default in (each.partition("=") for each in re.findall(WORD, parameters)):
            taken = [given.pop(0) for _ in given[: None if key[0] in "+*" else 1]]
            own[key.lstrip("+*$")] = " ".join(taken) or values.get(default, default.strip("'\""))
        output = ""
        for need in re.findall(r"\([^)]*\)|[\w-]+", needs):
            first, *rest = re.findall(WORD, need) or [""]
            output += follow(first, [own.get(word, word.strip("'\"")) for word in rest])
        script = _fill_in(body, own).strip()
        if script.startswith("#!"):  # one script, in that language
            lines = [script] if script.partition("\n")[0].rstrip(" -eux").endswith("sh") else []
        else:
            lines = [line.lstrip(" \t@-") for line in script.split("\n")]
        cwd = context.absolute(folder) if folder else dirname(file)
        return output + "".join(_start(line, file, cwd, context) for line in lines if line)

    output, words = printed(run), words or [*recipes][:1]
    while words:
        output += follow(words.pop(0), words)
    return output


def task(run: Run, context: Context) -> str:
    options = read_options(run.args, TASK)
    files = options.values("-t --taskfile") or TASKFILES
    file = _nearest(files, options.value("-d --dir"), context)
    if not file or is_dry_run(context, options, TASK_LOOKS):
        return printed(run)
    extra = options.after_dashes or []
    words = options.operands[: len(options.operands) - len(extra)]
    given = assignments([word for word in words if "=" in word]) | {"CLI_ARGS": " ".join(extra)}
    given["ROOT_DIR"] = dirname(file)
    names = [word for word in words if "=" not in word] or ["default"]
    return "".join(_task(name, file, given, [], context) for name in names) + printed(run)


def _part(whole: Any, key: str, kind: Any) -> Any:
    part = whole.get(key) if isinstance(whole, dict) else None
    return part if isinstance(part, kind) else kind()


def _task(name: str, file: str, given: dict[str, Any], above: list[str], context: Context) -> str:
    """`above` are the tasks that wait for this one."""
    from ..syntax import yaml

    try:
        whole = yaml.parse(context.text_of(file))
    except ValueError:
        return ""
    body, (space, _, inner) = _part(whole, "tasks", dict).get(name), name.partition(":")
    if body is None and (other := _part(whole, "includes", dict).get(space)):
        path = context.facts.absolute(_part(other, "taskfile", str) or str(other), dirname(file))
        path = _nearest(TASKFILES, path, context) if context.facts.is_folder(path) else path
        return _task(inner, path, given, above, context)
    values = {"TASKFILE_DIR": dirname(file), "USER_WORKING_DIR": context.run.cwd}
    for key, value in (_part(whole, "vars", dict) | given | _part(body, "vars", dict)).items():
        values[key] = _fill_in(value, values) if isinstance(value, str) else mark(OUTPUT)
    folder = context.facts.absolute(_fill_in(_part(body, "dir", str), values), given["ROOT_DIR"])
    needs = [{"task": dep} if isinstance(dep, str) else dep for dep in _part(body, "deps", list)]
    steps = body if isinstance(body, list) else [*needs, *_part(body, "cmds", list), body]
    settings = (_part(whole, "env", dict) | _part(body, "env", dict)).items()
    output, env = "", [(k, _fill_in(v, values)) for k, v in settings if isinstance(v, str)]
    for step in [] if name in above else steps:
        if called := _part(step, "task", str):
            own = given | _part(step, "vars", dict)
            output += _task(called, file, own, [*above, name], context)
        if command := step if isinstance(step, str) else _part(step, "cmd", str):
            output += _start(_fill_in(command, values), file, folder, context, env=env)
    return output


def composer(run: Run, context: Context) -> str:
    options = read_options(run.args, "-d= --working-dir= --timeout=")
    name, *extra = options.operands[options.operand(0) in ("run", "run-script") :] or [""]
    if name == "exec":
        rest = run.args[run.args.index(name) + 1 :]
        return context.become(read_options(rest, stop=True).operands)
    file = _nearest(["composer.json"], options.value("-d --working-dir"), context)
    try:
        steps = _part(json.loads(context.text_of(file)), "scripts", dict).get(name, [])
    except (ValueError, RecursionError):
        return printed(run)
    output = printed(run)
    for step in map(str, steps if isinstance(steps, list) else [steps]):
        is_program = step.startswith(("@php ", "@composer ")) or step[:1] != "@"
        command = step.removeprefix("@") if is_program else "composer run " + step[1:]
        output += _start(command + ' "$@"', file, dirname(file), context, args=["sh", *extra])
    return output
