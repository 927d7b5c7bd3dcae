"""Interpreters. In inline Python and Node, plain calls with literal arguments are followed."""

from __future__ import annotations

from ..unknown import DOWNLOAD, fill, marks
from . import printed
from .options import read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Run
    from ..resolve.shell import Shell

SPECS = {
    "python": "-c= -m= -W= -X=",
    "node": "-e= -p= -r= --eval= --print= --require= --import= --env-file=",
    "perl": "-e= -E= -I= -M=",
    "php": "-r= -d=",
}
FAMILIES = {"py": "python", "pypy": "python", "ruby": "perl"}
# Code without any of these does nothing that is followed, and need not be parsed.
SIGNS = "rm remove unlink open read write system subprocess exec spawn env".split()


def interpreter(run: Run, shell: Shell) -> str:
    family = FAMILIES.get(run.name, run.name if run.name in SPECS else "node")
    args = run.args
    if family == "python" and "-m" in args[:3]:  # the module's options are its own
        return shell.call(args[args.index("-m") + 1 :], run)
    options = read_options(["-p" if arg == "-pe" and family == "node" else arg for arg in args],
                           SPECS[family], stop=True)  # fmt: skip
    inline = options.values("-c" if family == "python" else "-e -E --eval")
    inline += options.values({"node": "-p --print", "php": "-r"}.get(family, ""))
    words = options.operands
    if run.name == "deno" and words:
        inline, words = (
            (words[1:2], []) if words[0] == "eval" else ([], read_options(words[1:]).operands)
        )
    if family == "perl" and options.has("-i"):
        from .text import edit_in_place

        return edit_in_place(words, inline, run, shell)

    code = "\n".join(inline)
    if not inline and words[:1] not in ([], ["-"]):
        path = shell.trace.locate(run, shell.facts.absolute(words[0], run.cwd))
        code = shell.trace.written.get(path, "")
        if not code:  # so that rules know `manage.py` and `artisan` by name
            return shell.call([words[0].rpartition("/")[2], *words[1:]], run)
    elif not inline and not options.has("-V -v --version"):
        code = run.stdin
    if marks(code, DOWNLOAD) and not fill(code, "").strip():
        shell.trace.emit("execute", run, how="script", text=code)
    elif family in ("python", "node") and any(sign in code for sign in SIGNS):
        from . import inline_code

        return inline_code.follow(code, family, options.has("-p --print"), run, shell) + printed(
            run
        )
    return printed(run)
