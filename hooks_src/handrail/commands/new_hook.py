"""Start a hook of the team's own, and register it in settings.json.

example:
  new-hook lint-on-save --event PostToolUse

The hook is one short file in .claude/hooks that needs nothing of Handrail's, and that updates
leave alone. It exits 0, or 2 with nothing written.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
import re
import shlex
from pathlib import Path
from typing import Any

from ..base.config import Config
from ..client import settings, wiring
from .cli import CommandError
from .output import plain

HOOK = '''\
"""{name}: a Claude Code {event} hook."""

from __future__ import annotations

import json
import sys
from typing import Any


def run(payload: dict[str, Any]) -> dict[str, Any] | None:
    """The reply to Claude Code, or None to stay silent. A test calls this with a payload."""
{body}


if __name__ == "__main__":
    reply = run(json.load(sys.stdin.buffer))
    if reply:
        print(json.dumps(reply))
'''
BODIES = {
    "PreToolUse": """\
    if "example-to-block" not in payload["tool_input"].get("command", ""):
        return None
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",  # or "ask"
            "permissionDecisionReason": "Say why, and what to do instead.",
        }
    }""",
    "PostToolUse": """\
    path = payload["tool_input"].get("file_path", "")
    if not path.endswith(".example-to-note"):
        return None
    note = f"{path} has changed. Say what the agent should do next."
    return {"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": note}}""",
    "SessionStart": """\
    note = f"This session began in {payload['cwd']}."
    return {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": note}}""",
    "SessionEnd": """\
    # Clean up or record something here. Claude Code takes no reply at this event.
    print(f"Session {payload['session_id']} ended: {payload['reason']}", file=sys.stderr)
    return None""",
    "Stop": """\
    if payload.get("stop_hook_active"):  # it has been sent back once; twice could loop
        return None
    if "example-unfinished" not in payload.get("last_assistant_message", ""):
        return None
    return {"decision": "block", "reason": "Say what is left to do."}""",
}
SAMPLES: dict[str, dict[str, Any]] = {
    "PreToolUse": {"tool_name": "Bash", "tool_input": {"command": "echo example-to-block"}},
    "PostToolUse": {"tool_name": "Write", "tool_input": {"file_path": "a.example-to-note"}},
    "SessionStart": {"cwd": ".", "source": "startup"},
    "SessionEnd": {"session_id": "example", "reason": "other"},
    "Stop": {"stop_hook_active": False, "last_assistant_message": "example-unfinished"},
}
MATCHERS = {"PreToolUse": "Bash", "PostToolUse": "Write|Edit"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="letters, digits, - and _")
    parser.add_argument("--event", required=True, choices=BODIES, help="when it runs")
    defaults = ", ".join(f"{tools} at {event}" for event, tools in MATCHERS.items())
    parser.add_argument("--matcher", metavar="TOOLS", help=f"which tools (default: {defaults})")


def run(args: argparse.Namespace, config: Config) -> int:
    module = args.name.removesuffix(".py").replace("-", "_")  # so that a test can import it
    if not re.fullmatch("[a-zA-Z][a-zA-Z0-9_]{0,59}", module):
        raise CommandError("A hook's name starts with a letter, and has letters, digits, - and _.")
    script = Path(config.root, ".claude", "hooks", module + ".py")
    if script.exists() or script.is_symlink():
        raise CommandError(f"{script} exists. Choose another name.")
    if module.lower() == "guard" or importlib.util.find_spec(module):
        raise CommandError(f"A file named {script.name} would hide a module. Choose another name.")
    if script.parent.parent.resolve() == Path(config.user_dir):
        raise CommandError("This is your home folder. Run this in a project.")
    try:
        re.compile("" if args.matcher in (None, "*") else args.matcher)
    except re.error as error:
        raise CommandError(f"--matcher is not a regular expression: {error}") from error

    line = f'python3 -I "$CLAUDE_PROJECT_DIR/.claude/hooks/{script.name}"'
    group: dict[str, Any] = {"hooks": [{"type": "command", "command": line, "timeout": 10}]}
    if matcher := args.matcher or MATCHERS.get(args.event):
        group = {"matcher": matcher, **group}
    path = config.root + "/.claude/settings.json"
    try:
        text = wiring.read(path)
        content = settings.parse(text)
        content.setdefault("hooks", {}).setdefault(args.event, []).append(group)
        script.parent.mkdir(parents=True, exist_ok=True)
        source = HOOK.format(name=module, event=args.event, body=BODIES[args.event])
        script.write_bytes(source.encode())  # first: an entry without its script would block
        wiring.save(path, text, content)
    except (OSError, ValueError) as error:
        if script.exists():
            script.unlink()
        raise CommandError(f"Nothing was written: {error}") from error

    sample = json.dumps({"hook_event_name": args.event, **SAMPLES[args.event]})
    print(f"Wrote .claude/hooks/{script.name}, and registered it for {args.event}. Try it:\n")
    print(plain(f"  echo {shlex.quote(sample)} | python3 {shlex.quote(str(script))}"))
    return 0
