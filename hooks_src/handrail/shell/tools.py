"""The effects of the file tools, and of MCP tools whose arguments are plainly a path, a command
or SQL."""

from __future__ import annotations

import re

from ..base.effects import Run, first_of
from ..base.marks import OUTPUT, mark, unmarked
from .calls import run_command, text_field
from .trace import Trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONG_CONTENT = 1_000_000  # characters; less is searched for secrets in a moment
# Argument names, in lower case without `_`.
PATH_KEYS = {"path", "paths", "filepath", "filepaths", "file", "files", "filename", "directory"}
PATH_KEYS |= {"dir", "relativepath", "absolutepath", "pathinproject"}
ELSEWHERE_KEYS = {"owner", "repo", "repository", "bucket", "url", "projectid", "method", "fileid"}
COMMAND_KEYS = {"command", "cmd", "commands", "commandline", "shellcommand"}
SQL_KEYS = {"sql", "statement", "statements", "sqlquery", "sqlstatement", "sqlstatements"}
# Words in a tool's name.
DELETES = {"delete", "remove", "rm", "unlink", "rmdir"}
FILES = {"file", "files", "directory", "dir", "folder", "path", "item", "fs"}
EDITS = {"edit", "append", "patch", "replace", "insert", "update"}
WRITES = {"write", "create", "save", "overwrite"}
READS = {"read", "cat", "view", "open", "content", "contents", "text"}
RUNS_COMMANDS = {"shell", "bash", "terminal", "run", "exec", "execute", "process", "command"}
RUNS_SQL = {"sql", "query", "execute", "exec", "migration", "run"}
SEARCHES = {"search", "docs", "documentation", "find", "ask", "explain", "analyze", "library"}


def describe(call: Run, given: dict[str, Any], trace: Trace) -> None:
    if call.name.startswith("mcp__"):
        _mcp(call, given, trace)
    elif call.name == "Grep":
        _grep(call, given, trace)
    elif call.name in ("Read", "Write", "Edit", "MultiEdit", "NotebookEdit"):
        _file_tool(call, given, trace)


def _file_tool(call: Run, given: dict[str, Any], trace: Trace) -> None:
    key = "notebook_path" if call.name == "NotebookEdit" else "file_path"
    path = _name_path(call, text_field(given, key), trace)
    if call.name == "Read":
        trace.show(call, trace.read(call, path))
    elif call.name == "Write":
        content = text_field(given, "content", "")
        if len(content) > LONG_CONTENT:
            trace.facts.watch(content)
        trace.write(call, path, "author", content)
    elif call.name == "NotebookEdit":
        trace.write(call, path, "edit", mark(OUTPUT) + text_field(given, "new_source", ""))
    else:
        trace.write(call, path, "edit", _edited(call, path, given.get("edits") or [given], trace))


def _name_path(call: Run, typed: str, trace: Trace) -> str:
    path = trace.facts.config.home + typed[1:] if typed.partition("/")[0] == "~" else typed
    call.source += " " + trace.facts.short(path)
    return path


def _edited(call: Run, path: str, edits: list[dict[str, Any]], trace: Trace) -> str:
    """The whole file after the edits where that can be known, so that settings can be checked."""
    text = trace.facts.head_of(trace.facts.absolute(path, call.cwd), 1_000_000)
    for edit in edits:
        if not isinstance(edit, dict):
            raise ValueError("the hook's input has an edit that is not an object")
        old, new = text_field(edit, "old_string", ""), text_field(edit, "new_string", "")
        old = old.replace("\r\n", "\n")
        if not text and not old:
            text = new
        elif old and old in text:
            text = text.replace(old, new, -1 if edit.get("replace_all") else 1)
        else:
            text += mark(OUTPUT) + new
    return text


def _grep(call: Run, given: dict[str, Any], trace: Trace) -> None:
    path = _name_path(call, text_field(given, "path", "."), trace)
    content = trace.read(call, path)
    name = text_field(given, "glob", "").rpartition("/")[2]
    if name and name[0] != "!" and not trace.facts.is_file(trace.facts.absolute(path, call.cwd)):
        content = trace.read(call, f"{path}/{name.replace('*', '') or '.'}")
    if given.get("output_mode", "content") == "content":
        trace.show(call, content)


def _mcp(call: Run, given: dict[str, Any], trace: Trace) -> None:
    words = set(re.findall("[a-z]+", re.sub("(?=[A-Z])", "_", call.name.split("__")[-1]).lower()))
    for wrapper in ("params", "arguments", "input"):  # some servers nest them all under one key
        if isinstance(given.get(wrapper), dict):
            given = {**given, **given[wrapper]}
    arguments = {key.lower().replace("_", ""): value for key, value in given.items()}

    def texts(keys: set[str]) -> list[str]:
        values = [arguments[key] for key in sorted(keys) if key in arguments]
        items = [item for v in values for item in (v if isinstance(v, list) else [v])]
        return [unmarked(item) for item in items if isinstance(item, str)]

    runs_sql = words & RUNS_SQL and not words & SEARCHES
    for statements in texts(SQL_KEYS | {"query"} if runs_sql else SQL_KEYS):
        trace.facts.watch(statements)
        trace.emit("sql", call, text=statements)

    commands = texts(COMMAND_KEYS)
    if commands and (isinstance(arguments.get("command"), list) or texts({"args"})):
        import shlex

        program = commands + texts({"args"})
        commands = [f"{program[0]} {shlex.join(program[1:])}"]
    for command in (text for text in commands if " " in text or words & RUNS_COMMANDS):
        cwd = trace.facts.absolute(first_of(texts({"cwd", "workdir"})), call.cwd)
        run_command(Run(call.name, [], cwd, command), "bash", trace)
    trace.drop_syntax_errors()  # what does not parse was prose, or some other language

    if not ELSEWHERE_KEYS.isdisjoint(arguments):
        return
    content = "".join(texts({"content", "text"})) or mark(OUTPUT)
    for path in [_name_path(call, typed, trace) for typed in texts(PATH_KEYS)]:
        if words & DELETES and (words <= DELETES or words & FILES):
            trace.delete(call, path)
        elif words & (EDITS | DELETES) or arguments.get("mode") == "append":
            trace.write(call, path, "edit", mark(OUTPUT) + content)
        elif words & WRITES:
            trace.write(call, path, "author", content)
        elif words & READS:
            trace.show(call, trace.read(call, path))
    if words & {"move", "rename", "copy"}:
        for source, target in zip(texts({"source"}), texts({"destination"})):
            source, target = _name_path(call, source, trace), _name_path(call, target, trace)
            trace.write(call, target, "replace", trace.read(call, source))
            if "copy" not in words:
                trace.delete(call, source, "move", trace.facts.absolute(target, call.cwd))
