"""`test` and `which`: the exit statuses that can be known beforehand. None is "either"."""

from __future__ import annotations

import operator
import os

from ..base.marks import Glob, known
from ..match.globs import wildcard
from ..match.options import read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

COMPARISONS = ("-eq", "-ne", "-lt", "-le", "-gt", "-ge")


def test(run: Run, shell: Shell) -> str:
    words = [word for word in run.args if word not in ("]", "]]")]
    shell.succeeded = None if "(" in words or len(words) > 50 else _holds(words, run, shell)
    shell.undecided = shell.succeeded is None
    return ""


def _holds(words: list[str], run: Run, shell: Shell) -> bool | None:
    for joiner, decisive in (("||", True), ("-o", True), ("&&", False), ("-a", False)):
        if joiner in words[1:-1]:
            at = words.index(joiner, 1)
            sides = {_holds(words[:at], run, shell), _holds(words[at + 1 :], run, shell)}
            if decisive in sides:
                return decisive
            return None if None in sides else not decisive
    if words[:1] == ["!"]:
        holds = _holds(words[1:], run, shell)
        return None if holds is None else not holds
    if not all(map(known, words)):
        return None
    if len(words) == 3:
        return _compares(*words)
    test, subject = words if len(words) == 2 else ("-n", "".join(words))
    if test in ("-z", "-n"):
        return subject == "" if test == "-z" else subject != ""
    # A file that is missing now may have been made by then.
    path = shell.facts.absolute(subject, run.cwd)
    fits = test == "-e" or (test in ("-f", "-d") and shell.trace.is_folder(path) == (test == "-d"))
    return True if fits and not run.remote and shell.trace.will_exist(path) else None


def _compares(left: str, test: str, right: str) -> bool | None:
    if test in ("=", "==", "!=") and set(right).isdisjoint("?["):
        same = wildcard(right, left) if isinstance(right, Glob) else left == right
        return not same if test == "!=" else same
    if test in COMPARISONS and left.isdecimal() and right.isdecimal():
        return bool(getattr(operator, test[1:])(int(left[:18]), int(right[:18])))
    return None


def which(run: Run, shell: Shell) -> str:
    names = read_options(run.args).operands
    folders = shell.facts.config.environ.get("PATH", "").split(os.pathsep)
    found = any(shell.facts.is_file(f"{folder}/{name}") for folder in folders for name in names)
    shell.succeeded = True if found and not run.remote else None  # a profile may add to PATH
    shell.undecided = shell.succeeded is None
    return "".join(f"/usr/bin/{name}\n" for name in names)
