"""Interpreters: which code they would run, and where it comes from."""

from __future__ import annotations

from ..base.effects import SCRIPT, Execute
from ..base.marks import DOWNLOAD, fill, marks
from ..match.options import taking_values
from .context import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from .context import Context

# The options that hold code, and the others that take a value.
FAMILIES = {
    "python": ("-c", "-W= -X= -* --*"),
    "node": ("-e -p --eval --print", "-r= --require= --import= --env-file= -* --test --watch"),
    "perl": ("-e -E", "-I= -M= -r= -i? -F? -*"),
    "php": ("-r", "-d= -c= -*"),
}
RELATIVES = {"py": "python", "pypy": "python", "ruby": "perl"}
# Code without any of these does nothing that is followed, and need not be read.
SIGNS = "rm remove delete unlink open read write system subprocess exec spawn env query".split()


def interpreter(run: Run, context: Context) -> str:
    family = RELATIVES.get(run.name, run.name if run.name in FAMILIES else "node")
    for at, arg in enumerate(run.args[:5]):
        if arg == "-c" or arg.endswith((".py", ".js")):
            break
        if family == "python" and arg.startswith("-m"):
            attached = [] if arg == "-m" else [arg[2:]]
            return context.become(attached + run.args[at + 1 :])
        if family == "node" and arg == "--run":
            return context.become(["npm", "run", *run.args[at + 1 :]])
    holds_code, others = FAMILIES[family]
    args = ["-p" if arg == "-pe" and family == "node" else arg for arg in run.args]
    if run.name == "deno" and args[:1] == ["eval"]:
        args[0] = "-e"
    options = context.options(taking_values(holds_code) + others, stop=True, args=args)
    code, words = "\n".join(options.values(holds_code)), options.operands
    if family == "perl" and options.has("-i -n -p"):  # used as sed is
        sed = ["sed", "-i" + options.value("-i")] if options.has("-i") else ["sed"]
        return context.become([*sed, "-e", code, *words])

    if not code and words[:1] not in ([], ["-"]):
        path = context.path_of(words[0])
        if path in context.changes.written:
            code = context.pick(context.changes.contents(path))
        if not code:  # so that rules know `manage.py`, `artisan` and a package by name
            package = words[0].partition("node_modules/")[2].removeprefix(".bin/").partition("/")[0]
            return context.become([package or words[0].rpartition("/")[2], *words[1:]])
    elif not code and not options.has("-V -v --version"):
        code = run.stdin
    shown = ""
    if marks(code, DOWNLOAD) and not fill(code, "").strip():
        context.emit(Execute(run, SCRIPT, code))
    elif any(sign in code for sign in SIGNS):
        from .inline_code import follow

        shown = follow(code, family, family == "node" and options.has("-p --print"), context)
    return shown + printed(run)
