"""Archivers: what goes into an archive is as secret as it was outside."""

from __future__ import annotations

from ..base.marks import OUTPUT, mark, only_marks
from ..match.options import read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell


def _pack(words: list[str], archive: str, run: Run, shell: Shell) -> str:
    content = only_marks(shell.trace.read_all(run, words)) + mark(OUTPUT)
    if archive in ("", "-"):
        return content
    shell.trace.write(run, archive, "replace", content)
    return ""


def _unpack(folder: str, run: Run, shell: Shell) -> str:
    """The names inside are not known, so this shows only where they land."""
    if folder:
        shell.trace.write(run, f"{folder}/{mark(OUTPUT)}", "edit", mark(OUTPUT))
    return mark(OUTPUT)


def tar(run: Run, shell: Shell) -> str:
    args = list(run.args)
    if args and not args[0].startswith("-"):  # as in `tar czf`
        args[0] = "-" + args[0]
    options = read_options(args, "-f= -C= -T= -X= --file= --directory= --exclude= --files-from=")
    folder = options.value("-C --directory")
    if not options.has("-c -r -u --create"):
        return _unpack(folder if options.has("-x --extract") else "", run, shell)
    words = [f"{folder}/{w}" if folder and w[:1] != "/" else w for w in options.operands]
    output = _pack(words, options.value("-f --file"), run, shell)
    if options.has("--remove-files"):
        for word in words:
            shell.trace.delete(run, word, "move", options.value("-f --file"))
    return output


def zip(run: Run, shell: Shell) -> str:
    args = run.args[: run.args.index("-x")] if "-x" in run.args else run.args
    operands = read_options(args, "-P=").operands
    if run.name == "7z":
        operands = operands[1:] if operands[:1] == ["a"] else []
    return _pack(operands[1:], operands[0], run, shell) if operands else mark(OUTPUT)


def unzip(run: Run, shell: Shell) -> str:
    return _unpack(read_options(run.args, "-d=").value("-d"), run, shell)


def gzip(run: Run, shell: Shell) -> str:
    options = read_options(run.args)
    to_stdout = options.has("-c --stdout") or not options.operands
    return _pack(options.operands or ["-"], "", run, shell) if to_stdout else ""
