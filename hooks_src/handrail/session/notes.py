"""What the model is told when a session starts."""

from __future__ import annotations

import os
from posixpath import basename

from ..base.calls import Event
from ..base.paths import inside, real
from ..facts.disk import Facts
from ..facts.secret_files import is_secret_file
from ..sensitive.file_names import has_secret_name
from ..sensitive.text import mask
from ..team.files import load_team
from .briefing import briefing
from .masking import secrets_shown
from .once import is_first_time
from .state import start_of

NOTES = (".claude/context.md", "TODO.md", "ARCHITECTURE.md")
ROOM = 10_000  # one more, and the client shows the model only a preview
MOST_FILES = 20
HINT = "There are no project notes. Whatever is in .claude/context.md starts every session."


def context(event: Event) -> str:
    """The guards in force, then the notes. A resumed session still has what it was sent."""
    config = event.config
    notes = _read_notes(event)
    has_own = any(os.path.isfile(f"{config.root}/{name}") for name in event.own_notes)
    if not (notes or has_own) and event.is_new:
        event.notices.append(HINT)
    opening = briefing(event)
    text = opening + share(notes, ROOM - length(opening))
    is_news = is_first_time(event, "notes", text)
    return text if is_news or not event.is_resumed else ""


def _read_notes(event: Event) -> dict[str, str]:
    config = event.config
    notes: dict[str, str] = {}
    facts, rules = Facts(config), load_team(config)
    seen = _loaded_by_client(event, facts)
    for name in [*NOTES, *rules.context]:
        typed = facts.absolute(name, config.root)
        path = real(typed)
        if path in seen or not (name in rules.context or os.path.lexists(typed)):
            continue
        seen.add(path)
        text = start_of(path, 10 * ROOM)  # more than fits, so that no secret is cut in two
        if any(_is_secret(each, facts) or rules.is_zero_access(each) for each in (typed, path)):
            why = "it is secret"
        elif not inside(path, config.root):  # a cloned repository must not pick files to send
            why = "it lies outside the project"
        elif text is None:
            why = "it is not a readable file"
        elif len(notes) == MOST_FILES:
            why = f"{MOST_FILES} files are the most"
        else:
            if text.strip():
                notes[facts.short(typed)[-200:]] = mask(text, secrets_shown(text, event)).strip()
            continue
        event.notices.append(f"Handrail did not load the notes in {name!r}: {why}.")
    return notes


def _is_secret(path: str, facts: Facts) -> bool:
    return has_secret_name(basename(path).lower()) or is_secret_file(path, facts)


def _loaded_by_client(event: Event, facts: Facts) -> set[str]:
    """The client's own notes, and the files that they import with `@`."""
    paths = set()
    for name in event.own_notes:
        path = f"{facts.config.root}/{name}"
        imports = [word[1:] for word in (start_of(path, 200_000) or "").split() if word[0] == "@"]
        paths |= {real(facts.absolute(each, os.path.dirname(path))) for each in [path, *imports]}
    return paths


def share(notes: dict[str, str], room: int) -> str:
    """Each file gets an equal share, and what a short one leaves goes to the longer ones."""
    sections = {name: f"\n\n## {name}\n\n{text}" for name, text in notes.items()}
    for done, name in enumerate(sorted(sections, key=lambda name: length(sections[name]))):
        allowed = room // (len(sections) - done)
        if length(sections[name]) > allowed:
            ending = f"\n[Cut here to fit. Read {name} for the rest.]"
            start = sections[name].encode("utf-16-le", "replace")[: 2 * (allowed - length(ending))]
            sections[name] = start.decode("utf-16-le", "ignore") + ending
        room -= length(sections[name])
    return "".join(sections.values())


def length(text: str) -> int:
    """As JavaScript counts, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
