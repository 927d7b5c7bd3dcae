"""Updates from the first release, merges of two updates, and a PATH without `sh` or `python3`."""

import json
import os
import re
import shlex
import shutil
import sys

import pytest

import rendered
from handrail.base import config
from handrail.client import settings
from handrail.commands import machine, probes
from handrail.team.files import load_team
from releases import TEAM_SETTINGS, assert_merged, contents
from rendered import COPIER, Project, commit, git, run, succeeds, write_files

RELEASED = "be80710"
BLOCKED = "git commit --no-verify -m test"
# The `handrail` command, on the files of the template in its first argument.
HANDRAIL = """
import pathlib, shutil, sys
source = sys.argv.pop(1)
sys.path[:0] = [source, source + "/hooks_src"]
from installer import cli, init
def assemble(folder):
    shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
init._assemble_template, init._origin = assemble, lambda: None
sys.exit(cli.main())
"""


def handrail(project, *args):
    argv = [sys.executable, "-B", "-c", HANDRAIL, rendered.template(), *args]
    return run(argv, project.root, project.env)


@pytest.fixture(scope="module")
def updated():
    """On main, updated from the first release to this one. `other` took another update."""
    home = rendered.new_folder()
    source, root = home / "handrail", home / "project"
    git(home, "clone", "-q", "--no-checkout", str(rendered.REPOSITORY), "handrail")
    git(source, "checkout", "-qB", "release", RELEASED)
    git(source, "tag", "-f", "v100.1")
    write_files(root, {".claude/settings.json": json.dumps(TEAM_SETTINGS, indent=2)})
    succeeds(run([*COPIER, "copy", "-f", source, root], home))
    commit(root)
    git(root, "branch", "other")

    for name in ("template/includes/wiring.jinja", "hooks_src/guard.py"):
        (source / name).write_text((source / name).read_text().replace("repair it", "mend it"))
    commit(source)
    git(source, "tag", "v100.2")
    git(source, "rm", "-rq", ".")
    ignore = shutil.ignore_patterns(".git")
    shutil.copytree(rendered.template(), source, ignore=ignore, dirs_exist_ok=True)
    commit(source)
    git(source, "tag", "v100.3")
    for branch, tag in (("other", "v100.2"), ("main", "v100.3")):
        git(root, "switch", "-q", branch)
        succeeds(run([*COPIER, "update", "--defaults", "--vcs-ref", tag], root))
        assert git(root, "ls-files", "--unmerged") == ""
        commit(root)
    return root


@pytest.fixture
def merging(updated, scratch):
    shutil.copytree(updated, scratch / "project")
    project = Project(scratch / "project", scratch)
    assert run(["git", "merge", "other"], project.root).returncode == 1
    return project


def test_an_update_from_the_first_release_replaces_its_entries(updated):
    assert_merged(updated / ".claude", TEAM_SETTINGS)
    assert not [name for name, text in contents(updated).items() if b"\n<<<<<<< " in text]
    project = Project(updated, updated.parent)
    assert "--no-verify" in project.bash(BLOCKED).text
    succeeds(project.command("check"))


def test_after_a_merge_the_printed_remedy_works(merging):
    merging.git("checkout", "HEAD", ".claude/settings.json")  # as loaded before the merge
    reply = merging.bash("ls")
    assert reply.verdict == "deny"
    merging.git(*re.search(r"git (checkout HEAD [\w./]+)", reply.text)[1].split())
    assert [merging.bash(command).verdict for command in ("ls", BLOCKED)] == ["pass", "deny"]


def test_after_a_merge_init_works(merging):
    assert "merge conflict" in succeeds(handrail(merging, "init", "--defaults")).stderr
    assert_merged(merging.claude_dir, TEAM_SETTINGS)
    assert not [name for name, text in contents(merging.root).items() if b"\n<<<<<<< " in text]
    succeeds(merging.command("check"))


def test_a_conflict_in_the_teams_own_settings_is_left_to_them(project):
    text = '{\n<<<<<<< HEAD\n"model": "a"\n=======\n"model": "b"\n>>>>>>> other\n}\n'
    project.write({".claude/settings.json": text})
    done = handrail(project, "init", "--defaults")
    assert done.returncode == 1 and "merge conflict" in done.stderr
    assert (project.claude_dir / "settings.json").read_text() == text


def test_a_path_with_only_git_and_python(project):
    (project.home / "bin").mkdir()
    (project.home / "bin/git").symlink_to(shutil.which("git"))
    (project.home / "bin/python").symlink_to(os.path.realpath(sys.executable))
    project.env["PATH"] = str(project.home / "bin")
    said = succeeds(handrail(project, "init", "--defaults")).stderr
    [line] = [line for line in said.splitlines() if " explain " in line]
    succeeds(run([*shlex.split(line)[:2], "check"], project.root, project.env))

    said = succeeds(handrail(project, "new-hook", "mine", "--event", "PreToolUse")).stdout
    assert "| python " in said
    assert project.bash("echo example-to-block").verdict == "deny"


def test_check_through_powershell(project, pwsh, monkeypatch):
    monkeypatch.setattr(probes, "hook_shell", lambda: [pwsh, *machine.POWERSHELL])
    monkeypatch.setattr(probes, "SECONDS", 600)
    own = config.load(str(project.root), project.env)
    problems, _, count = probes.run(*settings.launcher(own), load_team(own), own)
    assert not problems and count
