"""`new-hook`."""

import json
import runpy
import shlex
import shutil
import sys

import pytest

import rendered
from handrail.client.starters import BODIES


def test_each_event_gets_a_typed_hook_that_answers_its_sample(project):
    verdicts = {}
    for event in BODIES:
        shown = rendered.succeeds(
            project.command("new-hook", f"my-{event.lower()}", "--event", event)
        ).stdout
        _, payload, _, _, script = shlex.split(shown.splitlines()[-1])
        reply = runpy.run_path(script)["run"](json.loads(payload))

        line = project.settings["hooks"][event][-1]["hooks"][0]["command"]
        env = {**project.env, "CLAUDE_PROJECT_DIR": str(project.root)}
        done = rendered.succeeds(rendered.run(["sh", "-c", line], project.home, env, payload))
        assert json.loads(done.stdout or "null") == reply
        verdicts[event] = (reply or {}).get("decision") or rendered.read_reply(done).verdict
    assert list(verdicts.values()) == ["deny", "warn", "warn", "pass", "block"]

    scripts = list(project.claude_dir.glob("hooks/my_*.py"))
    for linter in (["mypy", "--strict"], ["ruff", "check"]):
        rendered.succeeds(rendered.run([sys.executable, "-m", *linter, *scripts], project.home))
    assert project.bash("ls").verdict == "pass"
    rendered.succeeds(project.command("check"))


@pytest.mark.parametrize("name", ["../up", "a b", "guard", "json", "handrail", "taken"])
def test_a_bad_name_changes_nothing(project, name):
    project.write({".claude/hooks/taken.py": "mine\n"})
    before = project.git("status", "--porcelain")
    assert project.command("new-hook", name, "--event", "Stop").returncode == 2
    assert project.git("status", "--porcelain") == before
    assert (project.claude_dir / "hooks/taken.py").read_text() == "mine\n"


def test_a_matcher_must_be_a_regular_expression(project):
    args = ("new-hook", "lint", "--event", "PreToolUse", "--matcher")
    assert project.command(*args, "Bash(git").returncode == 2
    rendered.succeeds(project.command(*args, "*"))


def test_broken_settings_change_nothing(project):
    project.write({".claude/settings.json": "{,}"})
    done = project.command("new-hook", "lint", "--event", "Stop")
    assert (done.returncode, "not valid JSON" in done.stderr) == (2, True)
    assert not (project.claude_dir / "hooks/lint.py").exists()


def test_an_update_leaves_it_alone(scratch):
    source, project = scratch / "template", rendered.Project(scratch / "project", scratch)
    shutil.copytree(rendered.template(), source)
    rendered.git(source, "tag", "v1.0.0")
    rendered.succeeds(rendered.run([*rendered.COPIER, "copy", "-f", source, project.root], scratch))
    rendered.succeeds(project.command("new-hook", "lint", "--event", "PreToolUse"))
    rendered.commit(project.root)
    script = (project.claude_dir / "hooks/lint.py").read_text()

    rendered.write_files(source, {"hooks_src/handrail/added.py": "NEW = 1\n"})
    rendered.commit(source)
    rendered.git(source, "tag", "v1.1.0")
    update = [*rendered.COPIER, "update", "--defaults", "--data=guard_tier=strict"]
    rendered.succeeds(rendered.run(update, project.root))

    assert (project.claude_dir / "hooks/handrail/added.py").exists()
    assert (project.claude_dir / "hooks/lint.py").read_text() == script
    assert project.bash("echo example-to-block").verdict == "deny"
    rendered.succeeds(project.command("check"))
