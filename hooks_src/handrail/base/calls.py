"""One use of a tool, in words that belong to no client. client/ makes these from payloads."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Call:
    """A tool that touches nothing that is judged. `tool` is the client's name, for messages."""

    def __init__(self, tool: str, cwd: str) -> None:
        self.tool, self.cwd = tool, cwd


class RunShell(Call):
    """`dialect` is bash, powershell or cmd. Some clients run a command where `set -e` is inert."""

    def __init__(self, tool: str, cwd: str, text: str, dialect: str, errexit_works: bool) -> None:
        self.tool, self.cwd = tool, cwd
        self.text, self.dialect, self.errexit_works = text, dialect, errexit_works


class ReadFile(Call):
    def __init__(self, tool: str, cwd: str, path: str) -> None:
        self.tool, self.cwd, self.path = tool, cwd, path


class WriteFile(Call):
    def __init__(self, tool: str, cwd: str, path: str, content: str) -> None:
        self.tool, self.cwd, self.path, self.content = tool, cwd, path, content


class EditFile(Call):
    """Each edit is the old text (None if the call does not give it), the new, and whether every
    occurrence is replaced."""

    def __init__(self, tool: str, cwd: str, path: str, edits: list[tuple[str | None, str, bool]]):
        self.tool, self.cwd, self.path, self.edits = tool, cwd, path, edits


class Search(Call):
    """As ripgrep searches. `glob` narrows the files, and may be empty."""

    def __init__(self, tool: str, cwd: str, path: str, pattern: str, glob: str, shows_lines: bool):
        self.tool, self.cwd, self.path = tool, cwd, path
        self.pattern, self.glob, self.shows_lines = pattern, glob, shows_lines


class Mcp(Call):
    """`name` is the tool's own, without its server's."""

    def __init__(self, tool: str, cwd: str, name: str, arguments: dict[str, Any]) -> None:
        self.tool, self.cwd, self.name, self.arguments = tool, cwd, name, arguments
