"""The seam: a made-up client with other words gets all of the hook, through `Event` and `Reply`."""

import pytest
from sessions import logged, report

from handrail import hook
from handrail.base import calls, config
from rendered import SECRET

KINDS = {"hello": calls.START, "may-i": calls.BEFORE, "did": calls.AFTER, "bye": calls.END}
TOOLS = {
    "sh": lambda cwd, text: calls.RunShell("sh", cwd, text, "bash", errexit_works=True),
    "view": lambda cwd, path: calls.ReadFile("view", cwd, path),
    "put": lambda cwd, path: calls.WriteFile("put", cwd, path, ""),
}


def event_of(payload, environ):
    cwd = payload["in"]
    event = calls.Event(KINDS[payload["on"]], payload["on"], "s1", cwd, config.load(cwd, environ))
    event.tool, event.target = payload.get("use", ("", ""))
    event.call = lambda: TOOLS[event.tool](cwd, event.target)
    if "got" in payload:
        event.outcome, event.map_output = "ok", lambda change: change(payload["got"])
    return event


def encode(reply):
    """It cannot ask."""
    return {"stop": reply.verdict in ("ask", "deny"), "say": reply.output or reply.message}


@pytest.fixture
def send(project):
    def send(on, **fields):
        payload = {"on": on, "in": str(project.root), **fields}
        return encode(hook.reply_to(event_of(payload, project.env)))

    return send


def test_its_calls_are_judged_masked_and_logged(project, send):
    assert send("may-i", use=("sh", "ls")) == {"stop": False, "say": ""}
    stopped = [("sh", "git push origin main"), ("view", ".env"), ("put", ".claude/hooks/guard.py")]
    assert all(send("may-i", use=use)["stop"] for use in stopped)
    shown = send("did", use=("sh", "./settings"), got=f"token {SECRET}")
    assert shown["say"] == "token [handrail-masked: PAYMENT_TOKEN]"
    send("bye")
    assert [(line.get("tool"), line.get("rule", line["event"])) for line in logged(project)] == [
        ("sh", ""),
        ("sh", "git.push-protected"),
        ("view", "secrets.read"),
        ("put", "self.engine"),
        ("sh", "result"),
        (None, "cost"),
    ]


def test_its_session_has_notes_snapshots_and_scratch_files(project, send):
    project.write({"TODO.md": "Ship it."})
    assert "Ship it." in send("hello")["say"]
    project.write({"scratch.txt": "the session's own"})
    assert not send("may-i", use=("sh", "rm scratch.txt"))["stop"]
    assert send("may-i", use=("sh", "rm -r notes"))["stop"]
    assert "scratch.txt" in report(project, "undo")[-1]["files"]
