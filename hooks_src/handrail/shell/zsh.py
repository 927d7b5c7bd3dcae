"""Where zsh reads a word otherwise than bash does, the word is respelled as bash would need it."""

from __future__ import annotations

import posixpath
import re

from ..base.marks import OUTPUT, known, mark
from ..syntax.tree import Param, Text
from ..syntax.words import literal
from .state import ON, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Simple, Word
    from .step import Step

SUFFIX = re.compile(r"(?:\[(-?\d{1,6}|[@*])\])?((?::[htreaA])*)")  # of a name without braces
MODIFIERS = re.compile(r"[htreaA](:[htreaA])*")


def respelled(word: Word, step: Step) -> Word:
    parts = list(word)
    for at, part in enumerate(parts):
        if isinstance(part, Text):
            if not part.quoted and step.state.may("-extendedglob"):
                parts[at] = Text(_extended(part.text, is_first=not at), False)
        elif isinstance(part, Param):
            index, op, argument = part.index, part.op, part.argument
            after = parts[at + 1] if part.is_bare and parts[at + 1 :] else None
            if isinstance(after, Text) and (suffix := SUFFIX.match(after.text)):
                parts[at + 1] = Text(after.text[suffix.end() :], after.quoted)
                index = [Text(suffix[1], False)] if suffix[1] else None
                op, argument = suffix[2][:1], [Text(suffix[2][1:], False)]
            parts[at] = _parameter(Param(part.name, part.quoted, op, argument, index), step)
    return parts


def _extended(text: str, is_first: bool) -> str:
    """`^a` is all but a. What `~b` takes out of a pattern is left in, which only widens it."""
    text = re.sub(r"([*?][^~]*)~.*", r"\1", text)
    return re.sub(r"(^|/)\^([^/]+)" if is_first else r"(/)\^([^/]+)", r"\1!(\2)", text)


def _parameter(param: Param, step: Step) -> Param:
    """A bare name is the whole array, items count from 1, and only `${=name}` is split."""
    text, number = literal(param.argument), literal(param.index or [])
    if not param.name and text[:1] == "=" and text[1:].isidentifier():
        return Param(text[1:], False)
    if param.index is None and not step.state.must("-ksharrays"):
        is_array = len(step.variable(param.name)) > 1
        param.index = [Text("@", False)] if is_array else None
    elif number.isdecimal() and not step.state.must("-ksharrays"):
        param.index = [Text(str(int(number[:7]) - 1 if int(number[:7]) else 10**7), False)]
    elif number not in ("@", "*") and param.index:
        param.index = [Text(mark(OUTPUT), False)]  # any of its items
    if param.op == ":" and MODIFIERS.fullmatch(text):
        param.op = "zsh"
    param.splits = step.state.may("-shwordsplit")
    return param


def modified(value: str, modifiers: str, cwd: str) -> str:
    """`$f:h` and its kin, which take a path apart."""
    for letter in modifiers.split(":"):
        folder, name = posixpath.split(value.rstrip("/") or value)
        stem, ending = posixpath.splitext(value)
        parts = {"h": folder or ".", "t": name, "r": stem, "e": ending[1:]}
        value = parts.get(letter, posixpath.join(cwd, value)) if known(value) else mark(OUTPUT)
    return value


def setopt(node: Simple, step: Step) -> Outcome:
    state = step.state
    for name in (word.lower().replace("_", "") for word in step.run.args):
        is_on = (step.run.name == "setopt") != name.startswith("no")
        if name.removeprefix("no") in ("extendedglob", "shwordsplit", "ksharrays"):
            state = state.setting({"-" + name.removeprefix("no"): ON if is_on else ("",)})
    return Outcome(state, state)
