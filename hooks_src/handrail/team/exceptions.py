"""An exception lifts one rule for the command or path that it names, and for nothing else."""

from __future__ import annotations

import time

from ..model import Effect, Finding, Run
from ..patterns import program_name, wildcard
from ..unknown import ALIAS, EXTRACT, FILE, known, mark, marks
from .paths import PathList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts import Facts
    from . import Entry

NO_DIFFERENCE = ("-q", "--quiet", "--verbose")


def has_expired(exception: Entry) -> bool:
    """`expires` is the last day on which it applies."""
    return bool(exception.get("expires", "9999") < time.strftime("%Y-%m-%d"))


def what_is_left(
    finding: Finding, exception: Entry, call: Run, runs: list[Run], facts: Facts
) -> Finding | None:
    """The finding, less what the exception lifts. `runs` were typed as its command was."""
    if has_expired(exception):
        return finding
    if "command" in exception and not _names(exception, finding.effect.by, call, runs, facts):
        return finding
    if "path" not in exception:
        return None

    effect, listed = finding.effect, PathList("exceptions", [exception["path"]])
    if effect.path and not effect.by.remote and _covers(listed, effect.path, facts):
        return None
    # One effect may show or send several files, so the rule is asked again about the others.
    text = effect.text
    for kind, path in marks(text, FILE, EXTRACT, ALIAS):
        text = text.replace(mark(kind, path), "") if _covers(listed, path, facts) else text
    if text == effect.text or not finding.rule.when:
        return finding
    rest = Effect(effect.kind, effect.by, effect.path, effect.how, text, effect.typed)
    detail = finding.rule.when(rest, facts)
    return (
        Finding(finding.rule, rest, detail if isinstance(detail, str) else "") if detail else None
    )


def _covers(listed: PathList, path: str, facts: Facts) -> bool:
    return known(path[:1]) and listed.find_whole(path, facts) is not None


def _names(exception: Entry, by: Run, call: Run, runs: list[Run], facts: Facts) -> bool:
    """By its text, which may be a whole pipeline, or by the words that the program gets."""
    if exception["command"].split() in (by.source.split(), call.source.split()):
        return True
    # A describer may stand in a run without the leading words, as git's does for its verb.
    same = [
        r for r in runs if r.name == by.name and r.args[len(r.args) - len(by.args) :] == by.args
    ]
    own = [by] if by in runs or not same else same
    words = [facts.config.home + w[1:] if w[:2] == "~/" else w for w in exception["words"]]
    return bool(words) and all(_is_same(words, run) for run in own)


def _is_same(words: list[str], run: Run) -> bool:
    """The same operands in order and the same options in any. A last `...` allows more."""
    more = words[-1] == "..."
    options, operands = _split(words[1 : len(words) - more])
    has_options, has_operands = _split(run.args)
    return (
        program_name(words[0]) == run.name
        and (len(has_operands) == len(operands) or (more and len(has_operands) > len(operands)))
        and all(map(_fits, operands, has_operands))
        and all(any(_fits(option, given) for given in has_options) for option in options)
        and (more or all(any(_fits(option, given) for option in options) for given in has_options))
    )


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    options = [word for word in words if word[:1] == "-" and word not in NO_DIFFERENCE]
    return options, [word for word in words if word[:1] != "-"]


def _fits(wanted: str, word: str) -> bool:
    """A `*` stays within one name, and stands for nothing unknown."""
    within = wanted.count("/") == word.count("/") and ".." not in word and known(word)
    return wanted == word or (within and wildcard(wanted, word))
