"""Bringing files back."""

from __future__ import annotations

import os
import shutil
import sys

from sessions import report, start, state

from rendered import REPOSITORY, UNSAVED, Project, run, succeeds


def test_an_undo_can_be_undone(project: Project) -> None:
    app = project.root / "src/app.py"
    start(project)
    app.write_text("wrecked")

    assert "Brought back src/app.py from snapshot 1" in project.command("undo", "src/app.py").stdout
    assert app.read_text() == UNSAVED["src/app.py"]
    succeeds(project.command("undo", "src/app.py"))
    assert app.read_text() == "wrecked"


def test_the_newest_version_that_differs_comes_back(project: Project) -> None:
    for text in ("one", "two", "three"):
        project.write({"notes/draft.md": text})
        project.bash("rm -r notes")
    assert report(project, "undo", "notes")["restored"] == [
        {"path": "notes/draft.md", "snapshot": 2}
    ]
    succeeds(project.command("undo", "--snapshot", "1", "notes/draft.md"))
    assert (project.root / "notes/draft.md").read_text() == "one"


def test_modes_links_bytes_and_odd_names_survive(project: Project) -> None:
    folder = project.root / "odd"
    folder.mkdir()
    for name in ["-rf", "a\nb", 'q"\\ é', os.fsdecode(b"\xff"), "\x1b[2J", "run.sh"]:
        (folder / name).write_bytes(bytes(range(256)) + os.fsencode(name))
    (folder / "run.sh").chmod(0o750)
    (folder / "empty").touch()
    (folder / "key").symlink_to(project.home / ".ssh/id_ed25519")
    (folder / "dangling").symlink_to("nowhere")

    def contents() -> dict[str, object]:
        return {
            path.name: (
                path.lstat().st_mode,
                os.readlink(path) if path.is_symlink() else path.read_bytes(),
            )
            for path in folder.iterdir()
        }

    before = contents()
    start(project)
    shutil.rmtree(folder)
    assert "\x1b" not in succeeds(project.command("undo", "--snapshot", "1")).stdout
    assert contents() == before


def test_work_comes_back_after_a_clean_and_the_loss_of_git_and_the_guards(project: Project) -> None:
    start(project)
    project.git("clean", "-qfdx")
    succeeds(project.command("undo", "notes"))
    assert (project.root / "notes/draft.md").read_text() == UNSAVED["notes/draft.md"]

    for name in (".git", ".claude", "src"):
        shutil.rmtree(project.root / name)
    uninstalled = [sys.executable, REPOSITORY / "hooks_src/guard.py", "undo", "../src/app.py"]
    succeeds(run(uninstalled, project.root / "docs", project.env))
    assert (project.root / "src/app.py").read_text() == UNSAVED["src/app.py"]


def test_nothing_is_written_through_a_link(project: Project) -> None:
    outside = project.home / "Documents"
    start(project)
    (project.root / "src/app.py").unlink()
    (project.root / "src/app.py").symlink_to(outside / "taxes.md")
    shutil.rmtree(project.root / "notes")
    (project.root / "notes").symlink_to(outside)

    for words in (["--snapshot", "1"], ["notes/draft.md"]):
        refused = project.command("undo", *words)
        assert refused.returncode == 2 and "through a link" in refused.stderr
    assert (project.root / "src/app.py").is_symlink()
    succeeds(project.command("undo", "src/app.py"))
    assert not (project.root / "src/app.py").is_symlink()
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"taxes.md": "2025\n"}


def test_an_undo_that_would_lose_something_is_refused(project: Project) -> None:
    def refusal(*words: str) -> str:
        done = project.command("undo", *words)
        assert done.returncode == 2 and "Traceback" not in done.stderr
        return done.stderr

    start(project)
    assert "no kept version of README.md" in refusal("README.md")
    assert "no snapshot 7" in refusal("--snapshot", "7")

    project.write({"src/app.py": "x" * 10_000_001})
    assert "too large" in refusal("src/app.py")

    (project.root / "notes/draft.md").unlink()
    (project.root / "notes/draft.md").mkdir()
    assert "is a folder" in refusal("notes")

    project.write({"src/app.py": "current"})
    for path in state(project).glob("snapshots/*/objects/*"):
        path.write_text("rot")
    assert "damaged" in refusal("src/app.py")
    assert (project.root / "src/app.py").read_text() == "current"
