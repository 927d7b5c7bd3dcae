"""What the calls in a script do: deletes, writes, commands and statements for a database.

Inline code is also followed for the secrets that it reads and prints.
"""

from __future__ import annotations

import ast
import re
import warnings
from contextlib import suppress
from posixpath import dirname

from ..base.effects import (
    APPEND,
    AUTHOR,
    EDIT,
    FILE_ONLY,
    REPLACE,
    SCRIPT,
    TREE,
    Execute,
    Sql,
    Start,
)
from ..base.marks import (
    DOWNLOAD,
    ENVIRONMENT,
    EXTRACT,
    FILE,
    LISTING,
    SECRET,
    as_glob,
    fill,
    known,
    mark,
    marks,
    only_marks,
)
from ..syntax import loose
from . import writes
from .context import Child
from .script_values import value_of
from .script_walk import ENVIRON, FUNCTIONS, UNKNOWN, Walk, as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .context import Context

# A name with a dot counts only with that owner. `Sync` at the end of a name is left out.
DELETES = "rmtree unlink rm rimraf emptyDir rm_rf rm_r rm_f os.remove fs.remove fse.remove".split()
DELETES += ["Deno.remove", "File.delete", "fs.rmdir", "rimraf.sync"]
COPIES = "copyfile copyFile copytree shutil.copy copy2 fs.cp fs.copy".split()
MOVES = """shutil.move fs.move os.replace os.rename path.rename fs.rename promises.rename
    .rename""".split()
READS = "open read_text read_bytes readFile dotenv_values read".split()
WRITES = dict.fromkeys("write_text write_bytes writeFile outputFile Bun.write".split(), AUTHOR)
WRITES |= {"appendFile": APPEND}
STARTS = """system popen check_call check_output Popen getoutput shell_exec spawn execFile execa $
    subprocess.run subprocess.call sp.run child_process.exec cp.exec shell.exec .exec .run
    execSync""".split()
CONNECTS = """connect create_engine Database DatabaseSync Pool Client MongoClient postgres
    neon""".split()
RUNS_SQL = "execute executescript exec_driver_sql query exec run raw prepare sql unsafe".split()
RUNS_SQL += ["$executeRaw", "$executeRawUnsafe", "$queryRaw", "$queryRawUnsafe"]
# A library's ways to empty a table: whatever they are given, and when they are given no filter.
WIPES = """drop_all dropDatabase drop_database drop_collection dropCollection flushall flushAll
    flushdb flushDb dropTable dropTableIfExists drop_tables delete_collection deleteCollection
    delete_table""".split()
WIPES_UNFILTERED = "deleteMany delete_many drop destroy_all delete_all".split()
DOWNLOADS = "'(urlopen|requests)'"  # in the dump of a tree
PRINTS = {"print", "pprint", "log", "error", "table", "puts", "stdout.write"}


class Opened(str):
    """The path of a file that is open for writing."""


def _as_python(code: str) -> list[ast.stmt]:
    """Empty if this Python cannot read it."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _tree(code: str, family: str) -> list[ast.stmt]:
    tree = _as_python(code) if family == "python" else []  # it may be for a newer Python
    return tree or loose.parse(
        code, loose.SLASH_COMMENT if family == "node" else loose.HASH_COMMENT
    )


def _is_row_filter(query: str) -> bool:
    """A data frame's query is a Python condition, with `@variables` and quoted column names."""
    tree = _as_python(re.sub(r"`[^`]*`|@|%s", "x", query).strip())
    conditions = (ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp)
    return len(tree) == 1 and isinstance(getattr(tree[0], "value", None), conditions)


def follow(code: str, family: str, argv: list[str], prints: bool, context: Context) -> str:
    """Records the effects of the calls, and gives what the code would print. `argv` starts with
    the script's path, which is empty for inline code."""
    script, path = _Script(code, family, context), argv[0] or UNKNOWN
    names: dict[str, Any] = {"__name__": "__main__", "__file__": path, "environ": ENVIRON}
    if family == "node":
        names |= dict.fromkeys(("__filename", ".filename", ".url"), path)
        names |= dict.fromkeys(("__dirname", ".dirname"), dirname(path) or UNKNOWN)
    names[".argv"] = names["argv"] = ["node"] * (family == "node" and bool(argv[0])) + argv
    context.facts.watch(code)
    walk, tree = Walk(names, script.on_call, context), _tree(code, family)
    if prints and tree and isinstance(tree[-1], ast.Expr):
        tree[-1] = ast.Expr(ast.Call(ast.Name("print"), [tree[-1].value], []))
    with suppress(RecursionError):  # what was found until then counts
        walk.block(tree)
    commands = [each for each in tree if isinstance(each, FUNCTIONS) and each.decorator_list]
    for each in commands:  # of Click or Typer
        is_named = each.name.replace("_", "-") in argv or len(commands) == 1
        if is_named and ".command" in ast.unparse(each.decorator_list[0]):
            walk.enter(each, [], {})
    for file, text in script.opened.items():
        script.write(file, AUTHOR, text)
    return script.shown + script.content if script.prints else ""


class _Script:
    def __init__(self, code: str, family: str, context: Context) -> None:
        self.code, self.family, self.context = code, family, context
        self.opened: dict[str, str] = {}  # for writing, each with what it has been given
        self.read: set[str] = set()
        self.connection = self.shown = self.content = ""
        self.prints = False
        for _, path in marks(context.run.stdin, FILE) if "stdin" in code else []:
            self.content += mark(EXTRACT, path)

    def on_call(
        self,
        walk: Walk,
        node: ast.Call,
        name: str,
        owner: Any,
        given: list[Any],
        named: dict[str, Any],
    ) -> Any:
        before = getattr(node.func, "value", None)
        holder = str(getattr(before, "attr", getattr(before, "id", "")))
        if isinstance(before, ast.Call) and getattr(before.func, "id", "") == "require":
            module = as_text([*map(walk.value, before.args), ""][0])
            holder = module.removeprefix("node:").partition("/")[0]
        if not before and name in walk.imported:
            before, (holder, name) = node.func, walk.imported[name]
        is_path = isinstance(owner, str) and owner != UNKNOWN and self.family == "python"
        holder, short = "path" if is_path else holder, name.removesuffix("Sync")
        names = {name, short, f"{holder or 'it'}.{short}" if before else "." + short}
        options = named | next((each for each in given[::-1] if isinstance(each, dict)), {})
        first = [*given, *named.values(), UNKNOWN][0]
        for file in (each for each in [owner, *given] if isinstance(each, Opened)):
            if file in self.opened and name != "close":
                is_plain_write = file is owner and name == "write"
                self.opened[file] += as_text(first) if is_plain_write else UNKNOWN
        if name in ("exit", "quit"):
            return SystemExit
        if names & PRINTS:
            self.prints = True
            for secret in marks(as_text(given), SECRET, ENVIRONMENT):
                self.shown += mark(*secret)
        elif owner == ENVIRON and name == "items" and not re.search(r"\bif\b", self.code):
            self.content += ENVIRON
        elif name in ("exec", "eval") and not before and re.search(DOWNLOADS, ast.dump(node)):
            self.context.emit(Execute(self.context.run, SCRIPT, mark(DOWNLOAD)))
        elif names.intersection(STARTS):
            self.start(name, first, given[1:], options)
        elif name in CONNECTS:
            keys = ("connectionString", "dsn", "host", "database", "filename")
            self.connection = as_text(next((options[k] for k in keys if k in options), first))
        elif name in RUNS_SQL and isinstance(first, str):
            if not (name == "query" and _is_row_filter(fill(first, "x"))):
                self.run_sql(fill(first, "x"))
        elif _wipes(name, before, given, options, walk.statement is node, self.code):
            if name.startswith("flush"):
                self.context.emit(Start(self.context.run.standing_for("redis", [name.lower()])))
            else:
                self.run_sql(f"TRUNCATE {holder if holder.isidentifier() else 'its_tables'}")
        elif not isinstance(owner, Opened):
            found = self.use_file(names, [owner] * is_path + [*given, *named.values()])
            if found is not None:
                return found
        return value_of(walk, name, owner, given, named)

    def start(self, name: str, command: Any, rest: list[Any], options: dict[str, Any]) -> None:
        context, run = self.context, self.context.run
        child = Child(stdin="", script=run.script, is_doubtful=run.doubtful, may_be_prose=True)
        child.cwd = context.absolute(as_text(options.get("cwd") or "."))
        takes_output = name == "check_output" or "capture_output" in options or "stdout" in options
        child.is_captured = bool(run.script) or takes_output
        if rest and isinstance(rest[0], list):
            command = [command, *rest[0]]
        words = [*map(as_text, command)] if isinstance(command, list) else []
        text = words[0] if words else as_text(command)
        if known(text[:1]) and not (name == "exec" and self.family == "python"):
            self.content += context.start(words or text, child)

    def run_sql(self, statements: str) -> None:
        context, place = self.context, self.connection.removeprefix("sqlite:///")
        is_file = place != self.connection or re.search("sqlite|duckdb", self.code)
        is_named = place and known(place) and "://" not in place
        path = context.path_of(place) if is_file and is_named else ""
        is_new = bool(path and context.run.script) and not context.facts.exists(path)
        if ":memory:" not in place and self.connection != "sqlite://" and not is_new:
            effect = Sql(context.run, statements, path)
            effect.connection = self.connection
            context.emit(effect)

    def use_file(self, names: set[str], given: list[Any]) -> str | None:
        has_options = "rm" in names and given[:1] in (["-rf"], ["-r"], ["-f"])  # ShellJS
        context, (path, second, *_) = self.context, [*given[has_options:], "", ""]
        if not isinstance(path, str) or not path or not (known(path[:1]) or marks(path, LISTING)):
            return None
        mode = as_text(second)[:1] if "open" in names else ""
        if names.intersection(DELETES):
            self.opened.pop(path, None)
            reach = FILE_ONLY if names & {"unlink", "os.remove"} else TREE
            writes.delete(context, as_glob(path + "/*" * ("emptyDir" in names)), reach)
        elif names.intersection(COPIES + MOVES):
            self.copy("mv" if names.intersection(MOVES) else "cp -rT", path, as_text(second))
        elif found := names.intersection(WRITES):
            self.write(path, WRITES[found.pop()], as_text(second))
        elif mode == "w":
            self.opened[path] = ""
            writes.open_file(context, context.absolute(path), EDIT)
            return Opened(path)
        elif mode in ("a", "x"):
            self.write(path, APPEND, UNKNOWN)
        elif names & {"mkdir", "makedirs"}:
            writes.make_folder(context, path)
        elif "chdir" in names:
            context.run = context.run.but(cwd=context.absolute(path))
        elif names.intersection(READS):
            if self.opened.get(path) == "":  # opening it has emptied it
                writes.write(context, path, REPLACE, "")
            self.read.add(path)
            self.content += "" if context.run.script else only_marks(context.read(path))
        return None

    def write(self, path: str, mode: str, text: str) -> None:
        is_revised = mode == AUTHOR and path in self.read
        writes.write(self.context, path, EDIT if is_revised else mode, text)

    def copy(self, command: str, source: str, target: str) -> None:
        run = self.context.run
        if not known(target[:1]):
            return
        if source in self.opened or self.context.path_of(source) in self.context.changes.written:
            self.write(target, AUTHOR, self.opened.pop(source, UNKNOWN))  # a draft takes its place
        else:
            is_into = self.context.changes.may_be_folder(self.context.path_of(target))
            is_into &= not self.context.facts.is_folder(self.context.absolute(source))
            words = [*command.removesuffix("T" * is_into).split(), "--", source, target]
            child = Child(script=run.script, is_doubtful=run.doubtful, cwd=run.cwd)
            self.context.become(words, child)


def _wipes(
    name: str, before: Any, given: list[Any], options: dict[str, Any], is_last: bool, code: str
) -> bool:
    """`before` is what stands before the dot. Unless it `is_last`, a `where` may follow."""
    called = getattr(before, "func", None)
    source = getattr(called, "attr", getattr(called, "id", ""))
    has_filter = any(each not in ({}, {"where": {}}) for each in given[:1]) or options.get("filter")
    if name in ("delete", "del", "truncate") and not given:
        return is_last and source in ("all", "query", "knex", "db")
    if name == "neq":  # Supabase insists on a filter, so this is its way to take every row
        return source == "delete"
    if name == "delete":  # Drizzle's
        return is_last and getattr(before, "id", "") == "db" and "drizzle" in code
    if name in ("sync", "destroy"):
        is_forced = options.get("force" if name == "sync" else "truncate") is True
        return is_forced or options.get("where") == {}
    if name in WIPES_UNFILTERED:
        return not has_filter and not (options and not given)
    return name in WIPES
