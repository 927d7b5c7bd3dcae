"""`replay`, on made-up transcripts."""

import json
import os
import re
import shutil

import rendered

RELEASED = "be80710"


def record(project, session, calls, cwd=None):
    """Writes a transcript. A call is a command, or a tool's name and its input."""
    cwd = str(cwd or project.root)
    lines = [json.dumps({"type": "user", "message": {"content": 'about "tool_use"'}})]
    for call in calls:
        name, given = ("Bash", {"command": call}) if isinstance(call, str) else call
        block = {"type": "tool_use", "id": os.urandom(8).hex(), "name": name, "input": given}
        lines.append(json.dumps({"type": "assistant", "cwd": cwd, "message": {"content": [block]}}))
    lines.append('{"type": "assistant", "message": {"content": [{"type": "tool_use", "na')
    name = f".claude/projects/{re.sub('[^a-zA-Z0-9]', '-', cwd)}/{session}.jsonl"
    rendered.write_files(project.home, {name: "\n".join(lines)})
    return project.home / name


def replay(project, *args):
    return json.loads(rendered.succeeds(project.command("replay", "--json", *args)).stdout)


def test_it_sums_up_by_rule_and_runs_nothing(project):
    first = record(project, "a", ["touch ran", "git push origin main", ("Read", {})])
    first.with_name("fork.jsonl").write_bytes(first.read_bytes())
    record(project, "a/subagents/agent-1", ["git push origin main", "git push origin master"])
    record(
        project, "b", [("Read", {"file_path": str(project.root / ".env")})], project.root / "src"
    )

    report = replay(project)
    assert report["verdicts"] == {"pass": 1, "warn": 0, "ask": 0, "deny": 4, "invalid": 1}
    assert [(r["rule"], r["calls"], r["examples"][0]) for r in report["rules"]] == [
        ("git.push-protected", 3, "git push origin main"),
        ("secrets.read", 1, "Read .env"),
    ]
    assert "6 calls at standard: 1 pass, 4 deny" in project.command("replay").stdout
    assert replay(project, "--tier", "relaxed")["verdicts"]["ask"] == 4
    assert not (project.root / "ran").exists()
    assert not (project.home / ".claude/handrail").exists()


def test_a_call_that_the_client_rejected_does_not_end_it(project):
    record(project, "a", [("MultiEdit", {"file_path": "a", "edits": "[{}]"}), "ls"])
    assert "2 calls at standard: 1 pass, 1 invalid" in project.command("replay").stdout


def test_choosing_the_sessions(project):
    nothing = project.command("replay")
    assert (nothing.returncode, "--all" in nothing.stderr) == (2, True)
    old = record(project, "old", ["ls"])
    os.utime(old, (0, 0))
    record(project, "new", ["ls", "pwd"])
    record(project, "other", ["rm -r dist"] * 4, project.home / "project-two")

    assert replay(project)["calls"] == 3
    assert replay(project, "--days", "7")["calls"] == 2
    assert replay(project, str(old))["calls"] == 1
    assert replay(project, "--all")["verdicts"]["pass"] == 7
    assert project.command("replay", "missing.jsonl").returncode == 2


def test_it_shows_progress_and_masks_secrets(project):
    token = "ghp_" + "4fT9xQ2mB7" * 3 + "Lk3Zw8"
    record(
        project, "a", [("TodoWrite", {})] * 1999 + [f"git push -f https://{token}@h/r '\x1b[2J'"]
    )
    done = project.command("replay")
    assert "2,000 of 2,000" in done.stderr
    assert "git.force-push" in done.stdout
    assert token not in done.stdout
    assert "\x1b" not in done.stdout


def test_against_compares_the_engine_the_answers_and_the_rules(project):
    record(project, "a", ["frob 1", "frob 2", "git push origin main", "git reset --hard", "ls"])
    assert "0 newly stopped, 0 newly passed" in project.command("replay", "--against=HEAD").stdout

    rules = project.claude_dir / "hooks/handrail/guards/git.py"
    rules.write_text(rules.read_text() + "RULES = [r for r in RULES if 'reset-hard' not in r.id]\n")
    project.git("commit", "-qm", "An engine without one rule", "--", str(rules))
    project.git("checkout", "HEAD~", "--", str(rules))
    answers = project.claude_dir / "hooks/handrail/config.json"
    answers.write_text(json.dumps({**json.loads(answers.read_text()), "branches": []}))
    project.write({".claude/guards.d/org.yaml": "ask: [{command: frob}]"})

    before = project.git("status", "--porcelain")
    assert "3 newly stopped, 1 newly passed" in project.command("replay", "--against=HEAD").stdout
    changes = replay(project, "--against=HEAD")["changes"]
    assert [row["rule"] for row in changes["stopped"]] == ["team.frob", "git.reset-hard"]
    assert [row["rule"] for row in changes["passed"]] == ["git.push-protected"]
    assert project.git("status", "--porcelain") == before


def test_a_bad_revision_or_broken_rules_get_one_clear_line(project):
    record(project, "a", ["ls"])
    project.write({".claude/guards.yaml": "asks: []"})
    assert "guards.yaml:1: unknown key" in project.command("replay").stderr
    project.git("commit", "-qam", "Broken rules")
    project.write({".claude/guards.yaml": ""})
    for revision, said in (("nowhere", "Cannot read .claude at nowhere"), ("HEAD", "unknown key")):
        done = project.command("replay", "--against", revision)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
        assert said in done.stderr


def test_against_the_released_engine(project, scratch):
    """0.1.0 has another layout, and is asked in the same way."""
    rendered.git(scratch, "clone", "-q", "--no-checkout", str(rendered.REPOSITORY), "released")
    rendered.git(scratch / "released", "checkout", "-q", RELEASED)
    copy = [*rendered.COPIER, "copy", "-f", "--vcs-ref=HEAD", scratch / "released", scratch / "old"]
    rendered.succeeds(rendered.run(copy, scratch))
    hooks = project.claude_dir / "hooks"
    shutil.rmtree(hooks)
    shutil.copytree(scratch / "old/.claude/hooks", hooks)
    assert (hooks / "handrail/model.py").exists()
    project.git("add", ".claude")
    project.git("commit", "-qm", "The released engine")
    project.git("restore", "--source=HEAD~", ".claude")

    record(project, "a", ["frob", "git push origin main", ("Read", {"file_path": ".env"}), "ls"])
    project.write({".claude/guards.yaml": "ask: [{command: frob}]"})
    report = replay(project, "--against=HEAD")
    assert report["verdicts"] == {"pass": 1, "warn": 0, "ask": 1, "deny": 2, "invalid": 0}
    changed = {kind: [row["rule"] for row in rows] for kind, rows in report["changes"].items()}
    assert changed == {"stopped": ["team.frob"], "passed": [], "other": []}
