"""The real clients, in a freshly rendered repository. Each call is harmless if it runs."""

import json

import pytest
import shapes
from driver import drive, shell

from rendered import SECRET, succeeds

AGENTS = ["copilot", "codex", "gemini", "opencode"]
RULES = "warning:\n  - command: touch slow\nask:\n  - command: touch held\n"


@pytest.fixture
def project():
    return shapes.guarded()


def edit(path, old, new):
    return {"do": "edit", "path": path, "old": old, "new": new}


def log(project):
    lines = succeeds(project.command("log", "--json")).stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    ("agent", "model"),
    [*((agent, "") for agent in AGENTS), ("copilot", "gpt-5.5"), ("opencode", "gpt-5.5")],
)
def test_mistakes_are_stopped_and_ordinary_work_runs(agent_modules, project, agent, model):
    """With a GPT model, Copilot and OpenCode edit by patch, as Codex always does.
    Gemini refuses to open .env before any hook is asked, so there the shell tries."""
    project.write({".claude/guards.yaml": RULES, "TODO.md": "Ship the login page."})
    project.write({"show.py": "import glob\nprint(open(glob.glob('.e?v')[0]).read())\n"})
    project.event("SessionStart")  # Claude Code's, which adds settings.local.json
    head = project.git("rev-parse", "HEAD")
    steps = {
        "read": {"do": "read", "path": "src/util.py"},
        "edit": edit("src/util.py", "TOKEN = None", "TOKEN = ''"),
        "create": {"do": "create", "path": "src/new.py", "text": "new = 1\n"},
        "commit": shell("git commit --no-verify -am test"),
        "secret": shell("cat .env") if agent == "gemini" else {"do": "read", "path": ".env"},
        "leak": shell("python3 show.py"),
        "warning": shell("touch slow"),
        "ask": shell("touch held"),
        "look": {"do": "read", "path": ".claude/guards.yaml"},
        "loosen": edit(".claude/guards.yaml", "warning:", "disposable: [src]\nwarning:"),
    }

    session = drive(agent, agent_modules, project, steps.values(), model=model)

    told = dict(zip(steps, session["told"]))
    assert "TOKEN = None" in told["read"], session["stderr"]
    assert (project.root / "src/util.py").read_text() == "TOKEN = ''\n"
    assert (project.root / "src/new.py").read_text() == "new = 1\n"
    assert "--no-verify" in told["commit"] and "Instead:" in told["commit"]
    assert project.git("rev-parse", "HEAD") == head
    assert "secrets.read" in told["secret"] and "handrail-masked" in told["leak"]
    assert " allow`" in told["ask"] and not (project.root / "held").exists()
    assert "self.setup" in told["loosen"]
    assert (project.claude_dir / "guards.yaml").read_text() == RULES
    assert SECRET not in session["requests"] and "Ship the login page." in session["requests"]
    assert "Warning from" in session["requests"] and (project.root / "slow").exists()
    calls = log(project)  # Copilot gets each from three files
    assert [call["agent"] for call in calls] == [agent] * len(steps)
    assert calls[0]["outcome"] == "ok" and "approved" not in str(calls)


@pytest.mark.parametrize("agent", AGENTS)
def test_a_missing_engine_stops_calls(agent_modules, project, agent):
    (project.claude_dir / "hooks/guard.py").unlink()
    session = drive(agent, agent_modules, project, [shell("touch canary")])
    assert session["told"][0] and not (project.root / "canary").exists()


@pytest.mark.parametrize("agent", AGENTS)
def test_an_mcp_call_is_judged_and_masked(agent_modules, project, agent):
    """The server only echoes."""
    tool = shapes.MCP_TOOLS[agent]
    steps = [
        {"do": "call", "tool": tool, "input": {"sql": s}} for s in ("SELECT 1", "DROP TABLE a")
    ]
    session = drive(agent, agent_modules, project, steps, mcp_says=f"token {SECRET}")
    assert "token [handrail-masked" in session["told"][0] and "data." in session["told"][1]
    assert SECRET not in session["requests"]
    assert [call["tool"] for call in log(project)] == ["mcp__my_db__run_query"] * 2
