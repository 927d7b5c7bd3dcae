"""Whether reading a folder takes in a zero-access file below it.

A copy or an archive does, unless it excludes the file. Searching a whole project is everyday work,
so a search counts only if it would print a line of the file.
"""

from __future__ import annotations

from ..match.globs import names_part
from ..match.options import Options, read_options
from ..programs.searches import may_match
from ..programs.text import GREP, HIDES_LINES, RIPGREP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Effect
    from ..facts.disk import Facts

LONGEST_READ = 1_000_000


def would_take(effect: Effect, file: str, facts: Facts) -> bool:
    run, names = effect.by, file[len(effect.path) :].strip("/").split("/")
    is_grep = run.name.endswith("grep")
    if not is_grep and run.name not in ("rg", "ag", "ack", "Grep"):
        spec = "--exclude= -x=" if run.name in ("zip", "diff") else "--exclude="
        return not names_part(read_options(run.args, spec).values("--exclude -x"), names)

    options = read_options(run.args, GREP if is_grep else RIPGREP)
    globs = options.values("--include -g --glob")
    only = [glob for glob in globs if glob[:1] != "!"]
    left_out = [g[1:] for g in globs if g[:1] == "!"] + options.values("--exclude --exclude-dir")
    if (
        options.has(HIDES_LINES)
        or names_part(left_out, names)
        or (only and not names_part(only, names))
    ):
        return False
    if is_grep and not options.has("-r -R --recursive"):
        return False
    if not _finds(options, facts.head_of(file, LONGEST_READ)):
        return False
    skips_ignored = not is_grep and not options.has("-u --no-ignore")
    return not (skips_ignored and facts.is_ignored(file))


def _finds(options: Options, text: str) -> bool:
    patterns = options.values("-e --regexp") or options.operands[:1]
    if options.has("-v --invert-match -f --file"):
        return True
    return any(may_match(patterns, line) for line in text.splitlines())
