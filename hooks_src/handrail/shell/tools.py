"""The effects of the file tools, and of MCP tools whose arguments are plainly a path, a command
or SQL."""

from __future__ import annotations

import re

from ..base.calls import Call, EditFile, Mcp, ReadFile, Search, WriteFile
from ..base.effects import Run, first_of
from ..base.marks import OUTPUT, mark, unmarked
from .calls import run_command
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


def describe(call: Call, run: Run, trace: Trace) -> None:
    if isinstance(call, Mcp):
        _mcp(run, call.arguments, trace)
    elif isinstance(call, Search):
        _grep(call, run, trace)
    elif isinstance(call, ReadFile):
        trace.show(run, trace.read(run, _name_path(run, call.path, trace)))
    elif isinstance(call, WriteFile):
        if len(call.content) > LONG_CONTENT:
            trace.facts.watch(call.content)
        trace.write(run, _name_path(run, call.path, trace), "author", call.content)
    elif isinstance(call, EditFile):
        path = _name_path(run, call.path, trace)
        trace.write(run, path, "edit", _edited(call, path, trace))


def _name_path(call: Run, typed: str, trace: Trace) -> str:
    path = trace.facts.config.home + typed[1:] if typed.partition("/")[0] == "~" else typed
    call.source += " " + trace.facts.short(path)
    return path


def _edited(call: EditFile, path: str, trace: Trace) -> str:
    """The whole file after the edits where that can be known, so that settings can be checked."""
    text = trace.facts.head_of(trace.facts.absolute(path, call.cwd), 1_000_000)
    for old, new, everywhere in call.edits:
        old = old and old.replace("\r\n", "\n")
        if not text and old == "":
            text = new
        elif old and old in text:
            text = text.replace(old, new, -1 if everywhere else 1)
        else:
            text += mark(OUTPUT) + new
    return text


def _grep(call: Search, run: Run, trace: Trace) -> None:
    path = _name_path(run, call.path, trace)
    run.args = ["-e", call.pattern, *(["-g", call.glob] if call.glob else [])]
    run.args += [] if call.shows_lines else ["-l"]
    content = trace.read(run, path)
    name = call.glob.rpartition("/")[2]
    if name and name[0] != "!" and not trace.facts.is_file(trace.facts.absolute(path, call.cwd)):
        content = trace.read(run, f"{path}/{name.replace('*', '') or '.'}")
    if call.shows_lines:
        trace.show(run, content)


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
