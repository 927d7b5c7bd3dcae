"""An exception lifts one rule for the command or path that it names, and for nothing else."""

from __future__ import annotations

import posixpath
import time

from ..base.effects import Run
from ..base.marks import ALIAS, EXTRACT, FILE, known, mark, marks
from ..guards.rule import Finding
from ..match.commands import program_name
from ..match.globs import wildcard
from .paths import PathList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.disk import Facts
    from .paths import Entry

# Any other option may widen a command, as `--delete`, `--all` and `--context=prod` do.
NO_DIFFERENCE = ["-q", "--quiet", "--verbose"]
FOR_GIT = "-u --set-upstream -v --progress --tags --follow-tags --no-pager".split()
QUIETERS = ("2>&1", ">/dev/null", "2>/dev/null", "&>/dev/null")


def has_expired(exception: Entry) -> bool:
    """`expires` is the last day on which it applies."""
    return bool(exception.get("expires", "9999") < time.strftime("%Y-%m-%d"))


def scope_of(exception: Entry) -> str:
    """In words. Empty if it lifts its rule for everything."""
    named = (exception.get("command"), exception.get("path", {}).get("text"))
    scope = " on ".join(f"`{name}`" for name in named if name)
    return f"{scope or 'all'} in `{exception['folder']}`" if "folder" in exception else scope


def folder_of(run: Run, facts: Facts) -> str:
    """As an exception names it, alike in each worktree. Empty if it is unknown or not here."""
    if run.remote or not known(run.cwd):
        return ""
    project = facts.project_of(run.cwd)
    return (run.cwd[len(project) + 1 :] or ".") if project else facts.short(run.cwd)


def essentials(command: str) -> str:
    """The command on one line, less the redirections that only hide or merge its output."""
    words = command.replace("\\\n", " ").replace("> /dev/null", ">/dev/null").split()
    return " ".join(word for word in words if word not in QUIETERS)


def what_is_left(
    finding: Finding, exception: Entry, call: Run, runs: list[Run], facts: Facts
) -> Finding | None:
    """The finding, less what the exception lifts. `runs` were typed as its command was."""
    if has_expired(exception):
        return finding
    folder = exception.get("folder")
    if folder and posixpath.normpath(folder) != folder_of(finding.effect.by, facts):
        return finding
    if "command" in exception and not _names(exception, finding.effect.by, call, runs, facts):
        return finding
    if "path" not in exception:
        return None

    effect, listed = finding.effect, PathList("exceptions", [exception["path"]])
    paths = () if effect.by.remote else (effect.path, finding.file)
    if any(path and _covers(listed, path, facts) for path in paths):
        return None
    # One effect may show or send several files, so the rule is asked again about the others.
    text = before = getattr(effect, "text", "")
    for kind, path in marks(text, FILE, EXTRACT, ALIAS):
        if _covers(listed, path, facts):
            text = text.replace(mark(kind, path), "")
    if text == before or not finding.rule.when:
        return None if text != before and finding.rule.is_mild else finding
    rest = finding.rule.findings(effect.but(text=text), facts)
    return next((found for found in rest if not found.lifted_by), None)


def _covers(listed: PathList, path: str, facts: Facts) -> bool:
    return known(path[:1]) and listed.find_whole(path, facts) is not None


def _names(exception: Entry, by: Run, call: Run, runs: list[Run], facts: Facts) -> bool:
    """By its text, which may be a whole pipeline, or by the words that the program gets."""
    # What is harmless here need not be so on a server, so the way there must be named too.
    sent_away = by.remote and not by.script and all(run.remote for run in runs)
    texts = [call.source] if sent_away else [call.source, by.source]
    if "[" in exception["command"]:  # `explain` offers a command with its keys masked
        from ..sensitive.text import mask

        texts += [mask(text) for text in texts]
    if essentials(exception["command"]) in map(essentials, texts):
        return True
    words = [facts.config.home + w[1:] if w[:2] == "~/" else w for w in exception["words"]]
    retargeted = by.name != "git" and any(f"{name}=" in by.source for name in by.env)
    if not words or retargeted:  # as by RAILS_ENV=production
        return False
    # The words may name a wrapper. And git's describer stands in a run without the verb.
    name = program_name(words[0])
    same = [r for r in runs if r.name == name and r.args[len(r.args) - len(by.args) :] == by.args]
    own = [by] if by in same or not same else same
    if any(run.name != name or run.remote for run in own):
        return False
    return all(_is_same(words[1:], run, False) or _is_same(words[1:], run, True) for run in own)


def _is_same(words: list[str], run: Run, joined: bool) -> bool:
    """The same operands in order and the same options in any. A last `...` allows more."""
    more = words[-1:] == ["..."]
    if more:
        words = words[:-1]
    ignored = NO_DIFFERENCE + FOR_GIT if run.name == "git" else NO_DIFFERENCE
    options, operands = _split([w for w in words if w not in ignored], joined)
    has_options, has_operands = _split([w for w in run.args if w not in ignored], joined)
    return (
        (len(has_operands) == len(operands) or (more and len(has_operands) > len(operands)))
        and all(map(_fits, operands, has_operands))
        and all(any(_fits(option, given) for given in has_options) for option in options)
        and (more or all(any(_fits(option, given) for option in options) for given in has_options))
    )


def _split(words: list[str], joined: bool) -> tuple[list[str], list[str]]:
    """The options and the operands. If `joined`, the word after an option is read as its value."""
    options: list[str] = []
    operands = []
    for before, word in zip(["", *words], words):
        if word[:1] == "-":
            is_cluster = len(word) <= 4 and word[1:].isalpha()
            options += ["-" + letter for letter in word[1:]] if is_cluster else [word]
        elif joined and before[:1] == "-" and "=" not in before:
            options[-1] += "=" + word
        else:
            operands.append(word)
    return options, operands


def _fits(wanted: str, word: str) -> bool:
    """A `*` stays within one name, and stands for nothing unknown."""
    within = wanted.count("/") == word.count("/") and ".." not in word and known(word)
    return wanted == word or (within and wildcard(wanted, word))
