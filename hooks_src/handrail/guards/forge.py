"""The rest of the `git` guard: history, hook managers, and overrides on GitHub and GitLab."""

from __future__ import annotations

from .rule import FORBIDDEN, IRREVERSIBLE, Rule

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
