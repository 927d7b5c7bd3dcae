"""A prompt that would attach a secret file, and notes that import one."""

import json

from rendered import guarded


def refusal(project, prompt, **fields):
    reply = project.event("UserPromptSubmit", prompt=prompt, **fields)
    assert reply.code == 0
    return json.loads(reply.stdout or "{}").get("reason", "")


def test_each_spelling_that_attaches_is_stopped(project):
    project.write({"my dir/.env": "A_TOKEN=other-value-2\n"})
    (project.root / "settings.txt").symlink_to(".env")
    spellings = [".env", "./.env", "../project/.env", "~/project/.env", f"{project.root}/.env"]
    spellings += ['"my dir/.env"', '".env#L1"', *".env#L1-2 .env, .env. .env?! .envを見て".split()]
    for name in [*spellings, "settings.txt", "~/.ssh/id_ed25519"]:
        assert "secrets.read" in refusal(project, f"See @README.md and\n@{name} now"), name
    reason = refusal(project, "。@../.env", cwd=str(project.root / "src"))
    assert "attach .env, which holds credentials" in reason and "To send it anyway" in reason


def test_other_prompts_go_through(project):
    notice = "<task-notification>it printed @.env </task-notification>"
    prompts = ["@README.md @.env.example @. @src/ @~", "(@.env) me@.env `@.env` .env @ @.env.local"]
    assert [refusal(project, prompt) for prompt in [*prompts, notice]] == ["", "", ""]


def test_zero_access_paths_are_stopped_whatever_the_guards():
    project = guarded(guards=["git"])
    project.write({".claude/guards.yaml": "zero_access: [docs/]\n"})
    assert all("team.zero-access" in refusal(project, p) for p in ("@docs/guide.md", "@docs"))
    assert refusal(project, "@. @.env") == ""


def test_the_exception_that_the_reason_names_lets_it_through(project):
    project.write({".claude/guards.local.yaml": "exceptions: [{rule: secrets.read, path: .env}]\n"})
    assert refusal(project, "@.env") == ""


def test_a_broken_hook_never_traps_a_prompt(project):
    for damage in ("handrail/judge.py", "handrail/hook.py", "guard.py"):
        (project.claude_dir / "hooks" / damage).write_text("not ( python")
        reply = project.event("UserPromptSubmit", prompt="@.env")
        assert (reply.code, reply.stdout) == (1, "")
    assert "onFailure" not in project.settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]


def test_check_reports_an_import(project):
    project.write({"CLAUDE.md": "Never read `@.env`.\n@docs/guide.md @CLAUDE.md\n"})
    assert project.command("check").returncode == 0
    project.write({"docs/guide.md": "\ufeff@../.env\r\n"})
    done = project.command("check")
    assert done.returncode == 1 and "docs/guide.md imports .env, which holds" in done.stdout
