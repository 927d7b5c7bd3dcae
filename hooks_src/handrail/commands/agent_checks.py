"""For `check`: each other agent's files, made-up calls in its words, and what a person must do."""

from __future__ import annotations

from collections.abc import Iterator

from ..base.config import Config
from ..client import agent_files, claude, settings
from ..client.agents import SIGNS
from ..facts.disk import Facts
from ..judge import judge
from . import probes
from .machine import hook_shell

STOPS = ("ask", "deny")
TRUST = {
    "copilot": "Copilot CLI runs the hooks only in a folder that its user has trusted. In CI, set "
    "GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true.",
    "cursor": "Cursor runs the hooks only in a trusted workspace, with third-party configs on.",
    "codex": "Codex skips the hooks without a word until its user trusts the project, and then "
    "each of our hooks in /hooks.",
    "gemini": "Gemini CLI runs the hooks only when started in the root of a folder that its user "
    "has trusted, and not with --skip-trust.",
    "vscode": "VS Code runs the hooks only in a trusted workspace.",
}


def problems(agent: str, config: Config) -> list[str]:
    return list(agent_files.problems(config, agent)) or list(_probe(agent, config))


def _probe(agent: str, config: Config) -> Iterator[str]:
    line, variables = settings.launcher(config) or ("", {})
    own = config.answers.get("agent_wiring", {}).get(agent)
    if agent == "opencode":  # the plugin is checked by its hash
        variables[claude.WIRED_FOR] = agent
    elif own:
        entry = next(iter(own.values()))[0]
        handler = entry.get("hooks", [entry])[0]
        line = ("-c" not in hook_shell() and handler.get("commandWindows")) or handler["command"]
    for command in ("true", "handrail uninstall"):
        tool, given = claude.SHELL_TOOL, claude.input_for(claude.SHELL_TOOL, command)
        wanted = judge(claude.call_of(tool, given, config.root), Facts(config))
        verdict, said = probes.ask_once(line, (tool, given), variables, config, SIGNS[agent])
        stops = wanted.verdict in STOPS
        if (verdict in STOPS) != stops or (stops and wanted.rule not in said):
            yield f"For `{command}` from {agent} the hook gave {verdict}. {said}"
            return
