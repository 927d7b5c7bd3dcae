"""Publishing and withdrawing packages, and installs that override a package manager's refusal."""

from __future__ import annotations

from ..base.marks import known
from .conditions import IN_A_CONTAINER
from .rule import FORBIDDEN, IRREVERSIBLE, NOTABLE, Rule

# What a machine stops working without.
ESSENTIAL = "python3|libc6|glibc|systemd|sudo|bash|coreutils|openssh-server|apt|dpkg|kernel"
REMOVES = "remove|rm|purge|autoremove|erase|del"

RULES = [
    Rule(
        "packages.publish",
        NOTABLE,
        commands=[
            "npm|pnpm|yarn|bun|lerna|changeset|jsr|deno|vsce|ovsx publish",
            "yarn npm publish",
            "uv|poetry|pdm|hatch|flit|rye|maturin publish",
            "twine upload",
            "cargo publish",
            "gem|nuget|helm push",
            "dotnet nuget push",
            "pod trunk push",
            "dart|flutter pub publish",
            "mix hex.publish",
            "mvn|mvnw ... deploy|release:perform",
            "gradle|gradlew ... publish|*:publish|publishPlugins|publish*Central*",
        ],
        reason="publishes a version, and most registries never let its number be used again",
        instead="packing it locally, as with `npm pack`, shows what would go out.",
        stops=["npm publish", "python -m twine upload dist/*", "cargo publish"],
        passes=["npm publish --dry-run", "npm pack", "./gradlew publishToMavenLocal"],
    ),
    Rule(
        "packages.withdraw",
        IRREVERSIBLE,
        commands=[
            "npm|pnpm unpublish|deprecate",
            "npm|pnpm|yarn owner|author rm|remove",
            "npm access revoke",
            "cargo|gem yank !--undo",
            "cargo|gem owner -r|--remove",
            "nuget delete",
            "dotnet nuget delete",
            "pod trunk delete|deprecate",
            "mix hex.retire !--unretire",
            "mix hex.publish --revert",
            "vsce unpublish",
        ],
        reason="would withdraw a published package, or access to it, from those who depend on it",
        instead="publish a fixed version.",
        stops=["npm unpublish shop@1.2.0", "cargo yank --version 1.2.0"],
        passes=["npm uninstall shop", "cargo yank --undo --version 1.2.0"],
    ),
    Rule(
        "packages.forced-upgrade",
        FORBIDDEN,
        commands=["npm audit fix -f|--force"],
        reason="would move dependencies across major versions, up or down, without review",
        instead="run `npm audit fix`, then upgrade what is left one package at a time.",
        stops=["npm audit fix --force", "npm audit --force fix"],
        passes=["npm audit fix", "npm audit fix --force --dry-run"],
    ),
    Rule(
        "packages.override-system",
        NOTABLE,
        commands=[
            "pip install|uninstall --break-system-packages",
            "uv pip install|uninstall|sync --break-system-packages",
        ],
        unless=[IN_A_CONTAINER],
        reason="overrides the check that keeps the operating system's own packages working",
        instead="install into a virtual environment.",
        stops=["pip3 install --break-system-packages httpx"],
        passes=["pip install httpx"],
    ),
    Rule(
        "packages.remove-system",
        IRREVERSIBLE,
        commands=[
            f"apt|apt-get|dnf|yum|zypper|apk {REMOVES} ... {ESSENTIAL}",
            "apt|apt-get purge|autopurge ... postgresql*|mysql-server*|mariadb-server*|docker*",
            "apt|apt-get --allow-remove-essential|--force-yes",
            "dpkg --force-all|--force-depends|--force-remove-essential",
            "rpm -e|--erase --nodeps",
            "pacman -Rdd",
            "brew uninstall|remove|rm --zap",
            "brew bundle cleanup -f|--force",
        ],
        unless=[IN_A_CONTAINER],
        reason="would remove software that the machine depends on, or the data kept with it",
        instead="`apt-get -s` shows all that would go; let the user confirm it.",
        stops=["apt-get remove -y python3", "apt purge postgresql-16"],
        passes=["apt-get remove -y cowsay", "apt-get install python3"],
    ),
    Rule(
        "packages.remove-many",
        IRREVERSIBLE,
        commands=["apt|apt-get|dnf|yum|brew remove|purge|erase|uninstall|rm"],
        when=lambda effect, facts: any("*" in word or not known(word) for word in effect.by.args),
        unless=[IN_A_CONTAINER],
        guess=True,
        reason="would remove system packages by a pattern or a list that nobody has read",
        instead="list the packages first, then remove them by name.",
        stops=["apt-get purge 'lib*'", "brew uninstall --force $(brew list)"],
        passes=["brew uninstall wget", "apt-get -s purge 'lib*'"],
    ),
]
