"""Database clients: the statements that they would run, from an option, a file or a pipe."""

from __future__ import annotations

from ..base.marks import EXTRACT, FILE, fill, mark, marks
from ..match.options import read_options, taking_values
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

POSTGRES = ("-c --command", "-f --file", "-h= -p= -U= -d= -v= -o= -F= -P=")
MYSQL = ("-e --execute", "", "-h= -u= -P= -D= -S=")
# The options that hold statements, those that name a file, and others that take a value.
CLIENTS = {
    "psql": POSTGRES,
    "pgcli": POSTGRES,
    "usql": POSTGRES,
    "mysql": MYSQL,
    "mariadb": MYSQL,
    "mycli": MYSQL,
    "sqlcmd": ("-Q -q", "-i", "-S= -U= -P= -d="),
    "snowsql": ("-q --query", "-f --filename", ""),
    "clickhouse": ("-q --query", "--queries-file", ""),
    "clickhouse-client": ("-q --query", "--queries-file", ""),
    "cqlsh": ("-e --execute", "-f --file", ""),
    "cockroach": ("-e --execute", "-f --file", ""),
}
# These take statements as operands, or only after a verb.
VERBS = {
    "turso": "shell",
    "bq": "query",
    "wrangler": "d1",
    "prisma": "execute",
    "supabase": "query",
    "manage.py": "dbshell",
}
REDIS = "-h= -p= -a= -n= -u= -s= -r= -i= -t= --user= --pass= --pattern= --cacert= --cert= --key="
MOST_READ = 500_000  # of a dump; the statements that drop come first


def _with_files(text: str, shell: Shell) -> str:
    for kind, path in marks(text, FILE, EXTRACT):
        text = text.replace(mark(kind, path), f"\n{shell.facts.head_of(path, MOST_READ)}\n")
    shell.facts.watch(text)
    return fill(text, "unknown")


def sql_client(run: Run, shell: Shell) -> str:
    if (run.name in VERBS and VERBS[run.name] not in run.args) or "--dry_run" in run.args:
        return printed(run)
    inline, files, others = CLIENTS.get(run.name, ("--command", "--file", ""))
    spec = taking_values(f"{inline} {files}") + others
    args = [arg for arg in run.args if not (inline == MYSQL[0] and arg.startswith("-p"))]
    options = read_options(args, spec)
    texts = options.values(inline) + ([] if run.name in CLIENTS else options.operands)
    for text in list(texts):  # the client's own command to run a file
        command, _, file = text.strip().rstrip(";").partition(" ")
        if command.lower() in ("\\i", "source", ".read"):
            texts.append(shell.trace.read(run, file.strip()))
    texts += [shell.trace.read(run, file) for file in options.values(files)]
    database = ""
    if run.name.startswith(("sqlite", "duckdb")):
        named = next((word for word in options.operands if " " not in word), ":memory:")
        if named == ":memory:":
            return printed(run)
        database = shell.facts.absolute(named, run.cwd)
    statements = ";\n".join(_with_files(text, shell) for text in [*texts, run.stdin])
    shell.trace.emit("sql", run, "" if run.remote else database, text=statements)
    return printed(run)


def command_client(run: Run, shell: Shell) -> str:
    """Mongo's scripts are an effect. Redis's commands are command lines, in any case."""
    if run.name.startswith("mongo"):
        options = read_options(run.args, "--eval= -f= --file=")
        named = options.operands + options.values("-f --file")
        files = [word for word in named if word.endswith(".js")]
        texts = [*options.values("--eval"), *(shell.trace.read(run, f) for f in files), run.stdin]
        shell.trace.emit("mongo", run, text=_with_files("\n".join(texts), shell))
        return printed(run)
    words = read_options(run.args, REDIS, stop=True).operands
    lines = [words]
    if not words:
        lines = [line.split() for line in _with_files(run.stdin, shell).split("\n")]
    for line in filter(None, lines):
        shell.trace.emit("run", shell.new_run("redis", [w.lower() for w in line], run.source))
    return printed(run)
