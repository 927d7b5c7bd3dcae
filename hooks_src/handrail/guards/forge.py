"""The rest of the `git` guard: history, hook managers, and overrides on GitHub and GitLab."""

from __future__ import annotations

from ..base.effects import UseTool
from .rule import FORBIDDEN, IRREVERSIBLE, Rule

FIELDS = ("-f", "-F", "--field", "--raw-field")
PUBLIC = ("private=false", "public=true", "visibility=public")


def _publishes(effect: UseTool, facts: object) -> bool:
    name = effect.name.lower()
    given = {f"{key}={value}".lower() for key, value in effect.arguments.items()}
    is_change = any(verb in name for verb in ("create", "update", "edit", "set"))
    return is_change and ("repo" in name or "gist" in name) and not given.isdisjoint(PUBLIC)


RULES = [
    Rule(
        "git.rewrite-history",
        IRREVERSIBLE,
        commands=[
            "git filter-branch",
            "git filter-repo !--analyze|--version",
            "git-filter-repo !--analyze|--version",
            "bfg !--version",
            "java bfg*.jar|*/bfg*.jar",
            "git lfs migrate import|export --everything",
        ],
        reason="would rewrite every commit, so that no other clone or open branch fits any more",
        instead="make the change in a new commit, and leave a rewrite to the user.",
        stops=["git filter-branch --tree-filter true HEAD", "git filter-repo --path src"],
        passes=["git filter-repo --analyze", "git log --grep filter-branch"],
    ),
    Rule(
        "git.drop-recovery",
        IRREVERSIBLE,
        commands=[
            "git reflog expire|delete|drop",
            "git gc --pr*=now|--pr*=all",
            "git prune",
            "git update-ref -d",
        ],
        reason="would delete what git keeps for bringing back lost commits",
        instead="leave it: plain `git gc` clears out only what is weeks old.",
        stops=[
            "git reflog expire --expire=now --all",
            "git gc --prun=now",
            "git update-ref -d HEAD",
        ],
        passes=["git reflog", "git gc", "git --no-pager remote prune origin", "git prune -n"],
    ),
    Rule(
        "git.remove-hooks",
        FORBIDDEN,
        commands=[
            "pre-commit|pre_commit|prek|lefthook|husky uninstall",
            "overcommit -u|--uninstall",
        ],
        reason="would switch off the repository's git hooks for every later commit",
        instead="let the hooks run, and fix what they report.",
        stops=["pre-commit uninstall", "npx lefthook uninstall"],
        passes=["pre-commit install", "pre-commit run --all-files"],
    ),
    Rule(
        "git.admin-merge",
        FORBIDDEN,
        commands=["gh pr merge --admin"],
        reason="would merge past the reviews and checks that the branch requires",
        instead="`gh pr merge --auto` merges once they have passed.",
        stops=["gh pr merge 58 --admin --squash", "gh -R a/b pr merge --admin"],
        passes=["gh pr merge 58 --squash --delete-branch", "gh pr merge --auto"],
    ),
    Rule(
        "git.change-protection",
        IRREVERSIBLE,
        commands=[
            "gh|glab api */protection|*/protection/*|*/rulesets/*|*/protected_branches/* "
            "-X=DELETE|-X=PUT|-X=PATCH|--method=DELETE|--method=PUT|--method=PATCH"
        ],
        reason="would replace or remove the rules that protect a branch",
        instead="tell the user which rule is in the way.",
        stops=[
            "gh api -X DELETE repos/a/b/branches/main/protection",
            "gh api repos/a/b/rulesets/7 --method PUT -f enforcement=disabled",
        ],
        passes=["gh api repos/a/b/branches/main/protection", "gh ruleset list"],
    ),
    Rule(
        "git.make-public",
        IRREVERSIBLE,
        commands=[
            "gh|glab repo|project create|new --public",
            "gh gist create|new -p|--public",
            "glab snippet create -v=public|--visibility=public",
            "gh|glab api " + "|".join(f"{o}={v}" for o in FIELDS for v in PUBLIC),
        ],
        when=lambda effect, facts: "GET" not in effect.by.args,
        reason="would make it public, and what has been public cannot be taken back",
        instead="keep it private, and let the user open it up.",
        stops=["gh repo create shop --public --source .", "gh api repos/a/b -F private=false"],
        passes=["gh repo create shop --private", "gh api -X GET user/repos -f visibility=public"],
    ),
    Rule(
        "git.tool-makes-public",
        IRREVERSIBLE,
        on=[UseTool],
        when=_publishes,
        reason="would make it public, and what has been public cannot be taken back",
        instead="keep it private, and let the user open it up.",
        stops=[("mcp__github__create_gist", {"content": "notes", "public": True})],
        passes=[("mcp__github__create_repository", {"name": "shop", "private": True})],
    ),
    Rule(
        "git.forge-delete",
        IRREVERSIBLE,
        commands=[
            "gh repo archive",
            "glab repo|project transfer",
            "gh repo edit --visibility",
            "gh repo sync --force",
            "gh|glab repo|release|issue|gist|project|mr delete|del|delete-asset",
            "gh repo deploy-key delete",
        ],
        reason="would delete, close off or expose something that the team shares on the forge",
        stops=["gh repo delete a/b --yes", "gh repo edit --visibility public", "gh issue delete 7"],
        passes=["gh repo view a/b", "gh issue close 7", "gh release create v1 --notes delete"],
    ),
]
