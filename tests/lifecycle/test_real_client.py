"""The real Claude Code, in a freshly rendered repository. Each call is harmless if it runs."""

from __future__ import annotations

import json

import pytest

from client import bash, drive
from rendered import SECRET, UNSAVED, Project


def test_mistakes_are_blocked_and_ordinary_work_runs(claude: str, project: Project) -> None:
    head = project.git("rev-parse", "HEAD")
    mistakes = ["git commit --no-verify -am test", "git reset --hard", "cat .env"]
    commands = [*mistakes, "git status", "cd src", "git status", "git reset --hard"]

    session = drive(claude, project, [bash(command) for command in commands])

    told = [str(result.text) for result in session.results]
    assert [result.is_error for result in session.results] == [True] * 3 + [False] * 3 + [True]
    for index, subject in [(0, "--no-verify"), (1, "src/app.py"), (2, ".env"), (6, "app.py")]:
        assert "Blocked by" in told[index] and subject in told[index]
    assert "modified:   src/app.py" in told[3] and "modified:   app.py" in told[5]
    assert project.git("rev-parse", "HEAD") == head
    assert (project.root / "src/app.py").read_text() == UNSAVED["src/app.py"]
    assert SECRET not in json.dumps(session.requests)


def test_a_broken_hook_stops_calls_but_never_the_person(claude: str, project: Project) -> None:
    (project.claude_dir / "hooks/guard.py").unlink()
    calls = [bash("touch canary")]

    session = drive(claude, project, calls)
    assert session.returncode == 0 and "To repair it" in str(session.results[0].text)
    assert not (project.root / "canary").exists()

    way_out = ["--settings", '{"disableAllHooks": true}', "--allowedTools", "Bash"]
    drive(claude, project, calls, args=way_out)
    assert (project.root / "canary").exists()


@pytest.mark.parametrize(("rule", "runs"), [("touch canary", False), ("touch other", True)])
def test_a_skills_inline_command_is_judged(
    claude: str, project: Project, rule: str, runs: bool
) -> None:
    skill = "---\nname: demo\ndescription: Demo\nallowed-tools: Bash\n---\n!`touch canary`\n"
    rules = f"critical:\n  - command: {rule}\n"
    project.write({".claude/skills/demo/SKILL.md": skill, ".claude/guards.yaml": rules})
    drive(claude, project, [{"name": "Skill", "input": {"skill": "demo"}}])
    assert (project.root / "canary").exists() == runs
