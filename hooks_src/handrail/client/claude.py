"""Claude Code's tools, and the keys of their input."""

from __future__ import annotations

from ..base.calls import Call, EditFile, Mcp, ReadFile, RunShell, Search, WriteFile
from ..base.marks import unmarked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHELLS = {"Bash": "bash", "Monitor": "bash", "PowerShell": "powershell"}


def call_of(tool: str, given: dict[str, Any], cwd: str) -> Call:
    if tool == "Monitor" and "command" not in given:
        return Call(tool, cwd)  # it listens to a socket
    if tool in SHELLS:
        # The command is `eval`ed inside an `&&` list, where bash ignores `set -e`.
        return RunShell(tool, cwd, _text(given, "command"), SHELLS[tool], errexit_works=False)
    if tool == "Read":
        return ReadFile(tool, cwd, _text(given, "file_path"))
    if tool == "Write":
        return WriteFile(tool, cwd, _text(given, "file_path"), _text(given, "content", ""))
    if tool in ("Edit", "MultiEdit"):
        edits = [_edit(each) for each in given.get("edits") or [given]]
        return EditFile(tool, cwd, _text(given, "file_path"), edits)
    if tool == "NotebookEdit":
        cell = _text(given, "new_source", "")
        return EditFile(tool, cwd, _text(given, "notebook_path"), [(None, cell, False)])
    if tool == "Grep":
        pattern, glob = _text(given, "pattern", ""), _text(given, "glob", "")
        shows_lines = given.get("output_mode") == "content"
        return Search(tool, cwd, _text(given, "path", "."), pattern, glob, shows_lines)
    if tool.startswith("mcp__"):
        return Mcp(tool, cwd, tool.split("__")[-1], given)
    return Call(tool, cwd)


def _edit(edit: object) -> tuple[str | None, str, bool]:
    if not isinstance(edit, dict):
        raise ValueError("the hook's input has an edit that is not an object")
    old, new = _text(edit, "old_string", ""), _text(edit, "new_string", "")
    return old, new, bool(edit.get("replace_all"))


def _text(given: dict[str, Any], key: str, default: str | None = None) -> str:
    value = default if given.get(key) is None else given[key]
    if not isinstance(value, str):
        raise ValueError(f"the hook's input has no text in tool_input.{key}")
    return unmarked(value)
