"""Secrets that stay out of the store, databases that come back whole, and needless notices."""

import shutil
import sqlite3
import time

import pytest
from sessions import TOKEN, report, start, stored
from test_asked_or_kept import NOTES, UNKNOWN, after, follow, ignore

from rendered import succeeds

VALUE = "Zq8xV2mK9" + "pLw4Rt7"  # made up
SECRETS = {
    "#.env#": "A=1",
    "terraform.tfstate.1699.backup": "{}",
    "secrets/db_password": f"{VALUE}\n",
    "token.txt": VALUE,
    "env.sh": f"export DB_PASSWORD={VALUE}\n",
    "setenv.bat": f"set DB_PASSWORD={VALUE}\r\n",
    "compose.override.yml": f"environment:\n  - POSTGRES_PASSWORD={VALUE}!\n",
    "hosts.yaml": f"api-key: {VALUE}\n",
    "settings.xml": f"<password>{VALUE}</password>",
    "nuget.config": f'<add key="Password" value="{VALUE}" />',
    "appsettings.json": f'{{"Default": "Server=db;User Id=app;Password={VALUE[:7]}"}}',
    "latest.json": f'{{"db": "postgres://app:{VALUE[:7]}@db/shop"}}',
    "my.json": f'{{"github": "{TOKEN}"}}',
}
WORK = {
    "token-design.md": NOTES,
    "keys.txt": "hello",
    "local.json": '{"db": "Server=db;Integrated Security=true", "api": "https://me@example.com"}',
    "client.py": "password = input()\ntoken = fetch_token(user)\n",
    "REVISION": VALUE,
}
UNTRACKED_WORK = {
    "en.json": '{"password": "Your password"}',
    "compose.yml": "POSTGRES_PASSWORD: postgres\n",
    "tests/login.json": f'{{"token": "{VALUE}"}}',
    "config.py": f"TOKEN = '{VALUE}'",
}


@pytest.mark.parametrize("is_ignored", [True, False])
def test_secret_files_stay_out_of_the_store_and_their_look_alikes_go_in(project, is_ignored):
    work = WORK if is_ignored else WORK | UNTRACKED_WORK
    ignore(project, "mine/" * is_ignored)
    project.write({f"mine/{name}": text for name, text in (SECRETS | work).items()})
    (project.root / "mine/wide.json").write_text(f'{{"password": "{VALUE}"}}', "utf-16")
    start(project)
    kept = report(project, "undo")[-1]["files"]
    assert {name[5:] for name in kept if name.startswith("mine/")} == set(work)


def test_a_bisect_may_run_any_program(project):
    assert project.bash("git bisect run make").verdict == "pass"
    assert b"never committed" in stored(project)


def test_work_in_a_worktree_inside_the_project_is_kept_from_outside_it(project):
    project.git("worktree", "add", "-q", ".claude/worktrees/one")
    path = project.root / ".claude/worktrees/one/idea.md"
    path.write_text(NOTES)
    assert after(project, path.unlink) == ""  # the agent that works there may have meant it
    succeeds(project.command("undo", str(path)))
    assert path.read_text() == NOTES


def open_database(project):
    """Its row is in the write-ahead log alone, for as long as it stays open."""
    (project.root / "data").mkdir()
    database = sqlite3.connect(project.root / "data/dev.db", isolation_level=None)
    database.executescript("pragma journal_mode=wal; create table t (n); insert into t values (1)")
    return database


def rows(project):
    return sqlite3.connect(project.root / "data/dev.db").execute("select n from t").fetchall()


def test_a_database_comes_back_with_its_log(project):
    database = open_database(project)
    told = after(project, lambda: shutil.rmtree(project.root / "data"))
    database.close()
    follow(project, told)
    assert rows(project) == [(1,)]


def test_an_older_log_does_not_come_back_beside_a_newer_database(project):
    database = open_database(project)
    project.bash(UNKNOWN)
    database.execute("insert into t values (2)")
    database.close()
    project.bash(UNKNOWN)
    shutil.rmtree(project.root / "data")
    succeeds(project.command("undo", "data"))
    assert rows(project) == [(1,), (2,)]


def test_a_database_is_not_put_beside_the_log_of_another_version(project):
    open_database(project).close()
    project.bash(UNKNOWN)
    project.write({"data/dev.db": "another", "data/dev.db-wal": "its log"})
    done = project.command("undo", "data/dev.db")
    assert done.returncode and "dev.db-wal" in done.stderr
    assert (project.root / "data/dev.db").read_text() == "another"


def writing(project, name, text):
    def act():
        time.sleep(0.05)  # file times are coarse
        project.write({name: text})

    return act


def test_a_program_that_rewrites_its_own_output_is_no_news(project):
    for word in ("passed", "failed", "skipped"):
        assert after(project, writing(project, "results.txt", word), f"npm test -- {word}") == ""
    assert "results.txt" in after(project, writing(project, "results.txt", "gone"), UNKNOWN)


@pytest.mark.parametrize(
    "name, first",
    [("notes/draft.md", "npm run format"), ("new.md", "echo never > new.md; npm test")],
)
def test_what_a_program_only_revised_or_the_agent_wrote_is_not_output(project, name, first):
    assert after(project, writing(project, name, "never  committed"), first) == ""
    assert name in after(project, (project.root / name).unlink, "npm run clean")


@pytest.mark.parametrize("edit, is_told", [("TOKEN  =  None;\n", False), ("TOKEN != None\n", True)])
def test_formatting_a_file_back_to_its_commit_is_no_loss(project, edit, is_told):
    project.write({"src/util.py": edit})
    assert bool(after(project, writing(project, "src/util.py", "TOKEN = None\n"))) == is_told


def test_a_compressed_file_is_no_loss(project):
    def compress():
        (project.root / "notes/draft.md").unlink()
        project.write({"notes/draft.md.gz": "\0"})

    assert after(project, compress, "gzip notes/draft.md") == ""


def test_what_another_call_writes_meanwhile_is_no_news(project):
    def write():
        project.tool("Write", {"file_path": "notes/draft.md", "content": "other words"})
        project.write({"notes/draft.md": "other words"})

    assert after(project, write) == ""
    assert "draft.md" in after(project, (project.root / "notes/draft.md").unlink)
