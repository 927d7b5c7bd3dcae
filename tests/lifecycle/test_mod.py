"""The mod that masks a failed command's output comes and goes with the `secrets` guard."""

from releases import Upstream, contents
from rendered import new_folder, succeeds

MOD = ".claude/skills/handrail-masking"


def test_an_update_follows_the_guard_and_overwrites_an_edit():
    upstream, root = Upstream(), new_folder()
    succeeds(upstream.copy(root))
    shipped = contents(root / MOD)
    (root / MOD / "hooks/register.js").write_text("// mine\n")
    upstream.edit("template/includes/mod/hooks/hooks.json", "{ ", "{")
    upstream.release()
    upstream.update(root)
    changed = {name for name, text in contents(root / MOD).items() if text != shipped[name]}
    assert changed == {"hooks/hooks.json"}

    upstream.update(root, guards=["git"])
    assert not contents(root / MOD)


def test_check_finds_it_edited_and_the_agent_may_not_edit_it(project):
    assert project.bash(f"rm -r {MOD}").stopped
    assert project.tool("Write", {"file_path": f"{MOD}/hooks/register.js", "content": ""}).stopped
    project.write({f"{MOD}/hooks/register.js": ""})
    done = project.command("check")
    assert done.returncode == 1 and "edited: hooks/register.js" in done.stdout
    project.git("checkout", "HEAD", MOD)
    succeeds(project.command("check"))


def test_uninstall_takes_it_and_leaves_other_skills(project):
    project.write({f"{MOD}/tsconfig.json": "{}", ".claude/skills/deploy/SKILL.md": "Deploy"})
    assert "tsconfig.json" not in project.git("status", "--porcelain", "-uall")
    succeeds(project.command("uninstall", "--yes"))
    assert [path.name for path in (project.claude_dir / "skills").iterdir()] == ["deploy"]
