"""The real Claude Code's own worktree tools, in a scratch repository."""

from client import bash, drive

ENTER = {"name": "EnterWorktree", "input": {"name": "trial"}}
DISCARD = {"name": "ExitWorktree", "input": {"action": "remove", "discard_changes": True}}
ALLOWED = ["--allowedTools", "Bash,EnterWorktree,ExitWorktree"]
PLAN = ".claude/worktrees/trial/plan.md"


def test_a_worktrees_work_is_asked_about_or_kept(claude, project):
    commit = bash("echo idea > plan.md && git add plan.md && git commit -qm Plan")
    calls = [ENTER, commit, DISCARD, bash("git reset -q HEAD~"), DISCARD]
    calls.append(bash(f".claude/hooks/guard.py undo {PLAN}"))
    results = drive(claude, project, calls, args=ALLOWED).results

    stopped = [result.is_error for result in results]
    assert stopped == [False, False, True, False, False, False], [r.text for r in results]
    assert "worktree-trial" in results[2].text
    assert (project.root / PLAN).read_text() == "idea\n"
