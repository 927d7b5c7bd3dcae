"""The patches that GPT models edit with. One call may add, change, move and delete many files."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A header, its path, and the new text, the (old, new) pairs or the place that it moves to.
    Change = tuple[str, str, Any]

ADD, UPDATE, DELETE, MOVE = "*** Add File", "*** Update File", "*** Delete File", "*** Move to"


def changes_in(patch: str) -> list[Change]:
    sections: list[tuple[str, str, list[str]]] = []
    moves: dict[int, str] = {}
    for line in patch.replace("\r\n", "\n").split("\n"):
        # A header may be indented, except in a hunk, where that makes it a line of the file.
        in_hunk = sections and sections[-1][0] == UPDATE and sections[-1][2]
        header, _, path = (line if in_hunk else line.lstrip()).partition(":")
        if header in (ADD, UPDATE, DELETE):
            sections.append((header, path.strip(), []))
        elif header == MOVE:
            moves[len(sections) - 1] = path.strip()
        elif line.startswith("*** End Patch"):
            sections.append(("", "", []))
        elif sections and not line.startswith("***"):
            sections[-1][2].append(line)

    changes: list[Change] = []
    added = {path: number for number, (header, path, _) in enumerate(sections) if header == ADD}
    for number, (header, path, lines) in enumerate(sections):
        if header == ADD:
            content = "".join(line[1:] + "\n" for line in lines if line[:1] == "+")
            changes.append((ADD, path, content))
        elif header == DELETE and added.get(path, -1) < number:  # else it is only written anew
            changes.append((DELETE, path, None))
        elif header == UPDATE and (edits := _edits(lines)):
            changes.append((UPDATE, path, edits))
        if moves.get(number, path) != path:
            changes.append((MOVE, path, moves[number]))
    return changes


def _edits(lines: list[str]) -> list[tuple[str, str]]:
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            hunks.append([])
        else:
            hunks[-1].append(line)

    def without(sign: str, hunk: list[str]) -> str:
        return "\n".join(line[1:] for line in hunk if line[:1] != sign)

    return [(without("+", hunk), without("-", hunk)) for hunk in hunks if hunk]
