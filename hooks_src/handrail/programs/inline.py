"""Interpreters: which code they would run, and where it comes from."""

from __future__ import annotations

from ..base.marks import DOWNLOAD, fill, marks
from ..match.options import read_options, taking_values
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

# The options that hold code, and the others that take a value.
FAMILIES = {
    "python": ("-c", "-W= -X="),
    "node": ("-e -p --eval --print", "-r= --require= --import= --env-file="),
    "perl": ("-e -E", "-I= -M= -r="),
    "php": ("-r", "-d="),
}
RELATIVES = {"py": "python", "pypy": "python", "ruby": "perl"}
# Code without any of these does nothing that is followed, and need not be read.
SIGNS = "rm remove delete unlink open read write system subprocess exec spawn env query".split()


def interpreter(run: Run, shell: Shell) -> str:
    family = RELATIVES.get(run.name, run.name if run.name in FAMILIES else "node")
    for at, arg in enumerate(run.args[:3]):
        if family == "python" and arg.startswith("-m"):
            attached = [] if arg == "-m" else [arg[2:]]
            return shell.call(attached + run.args[at + 1 :], run)
        if family == "node" and arg == "--run":
            return shell.call(["npm", "run", *run.args[at + 1 :]], run)
    holds_code, others = FAMILIES[family]
    args = ["-p" if arg == "-pe" and family == "node" else arg for arg in run.args]
    if run.name == "deno" and args[:1] == ["eval"]:
        args[0] = "-e"
    options = read_options(args, taking_values(holds_code) + others, stop=True)
    code, words = "\n".join(options.values(holds_code)), options.operands
    if family == "perl" and options.has("-i -n -p"):  # used as sed is
        sed = ["sed", "-i"] if options.has("-i") else ["sed"]
        return shell.call([*sed, "-e", code, *words], run)

    if not code and words[:1] not in ([], ["-"]):
        code = shell.trace.written.get(shell.trace.path_of(run, words[0]), "")
        if not code:  # so that rules know `manage.py`, `artisan` and a package by name
            package = words[0].partition("node_modules/")[2].removeprefix(".bin/").partition("/")[0]
            return shell.call([package or words[0].rpartition("/")[2], *words[1:]], run)
    elif not code and not options.has("-V -v --version"):
        code = run.stdin
    shown = ""
    if marks(code, DOWNLOAD) and not fill(code, "").strip():
        shell.trace.emit("execute", run, how="script", text=code)
    elif any(sign in code for sign in SIGNS):
        from .inline_code import follow

        shown = follow(code, family, family == "node" and options.has("-p --print"), run, shell)
    return shown + printed(run)
