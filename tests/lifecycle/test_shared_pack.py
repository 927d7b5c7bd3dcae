"""The recipe in docs/updating.md by which one pack of rules reaches many repositories."""

from __future__ import annotations

import re
from pathlib import Path

from rendered import COPIER, REPOSITORY, commit, git, guarded, run, succeeds, write_files

PACK = ".claude/guards.d/org.yaml"


def test_a_pack_arrives_by_update(scratch: Path) -> None:
    page = (REPOSITORY / "docs/updating.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"(?s)`org-rules/([^`]+)`:\n\n```\w+\n(.*?)```", page))
    write_files(scratch, files)
    commit(scratch)
    git(scratch, "tag", "v1.0.0")
    projects = [guarded(), guarded()]
    for project in projects:
        succeeds(run([*COPIER, "copy", scratch, "."], project.root))
        assert project.bash("make release").verdict == "deny"
        assert project.bash("make ship").verdict == "pass"
    projects[1].write({PACK: "critical:\n  - command: make edited\n"})

    write_files(scratch, {"rules/" + PACK: files["rules/" + PACK].replace("release", "ship")})
    commit(scratch)
    git(scratch, "tag", "v1.1.0")
    for project in projects:
        commit(project.root)
        succeeds(run([*COPIER, "update", "-a", ".copier-answers.org-rules.yml"], project.root))
        assert project.bash("make ship").verdict == "deny"
