"""The patches that GPT models edit with. One call may add, change, move and delete many files."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Step = tuple[str, Any]  # a tool of Claude Code's, and its input

ADD, UPDATE, DELETE, MOVE = "*** Add File", "*** Update File", "*** Delete File", "*** Move to"


def steps_of_patch(patch: str) -> list[Step]:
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

    steps: list[Step] = []
    for number, (header, path, lines) in enumerate(sections):
        if header == ADD:
            content = "".join(line[1:] + "\n" for line in lines if line[:1] == "+")
            steps.append(("Write", {"file_path": path, "content": content}))
        elif header == DELETE:
            steps.append(file_command("rm", path))
        elif header == UPDATE and (edits := _edits(lines)):
            steps.append(("Edit", {"file_path": path, "edits": edits}))
        if number in moves and moves[number] != path:
            steps.append(file_command("mv", path, moves[number]))
    return steps


def file_command(program: str, *paths: str) -> Step:
    """Claude Code has no tool that deletes or moves a file. This text is judged, never run."""
    from shlex import quote

    words = ["~/" + quote(path[2:]) if path[:2] == "~/" else quote(path) for path in paths]
    return "Bash", {"command": " ".join([program, "--", *words])}


def _edits(lines: list[str]) -> list[dict[str, str]]:
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            hunks.append([])
        else:
            hunks[-1].append(line)

    def without(sign: str, hunk: list[str]) -> str:
        return "\n".join(line[1:] for line in hunk if line[:1] != sign)

    return [{"old_string": without("+", h), "new_string": without("-", h)} for h in hunks if h]
