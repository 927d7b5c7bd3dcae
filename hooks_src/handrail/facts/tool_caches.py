"""The caches that tools keep in the home folder, on Linux, macOS and Windows."""

from __future__ import annotations

from ..base.marks import known
from ..base.paths import inside
from .disk import Facts

# By each system's convention, every folder in these is some tool's cache.
SHARED = (".cache", "Library/Caches")
OWN = """
    .npm .pnpm-store .local/share/pnpm/store Library/pnpm/store .yarn/cache .yarn/berry/cache
    .bun/install/cache .node-gyp .electron-gyp .nvm/.cache .pip/cache .conda/pkgs .ccache
    .gradle/caches .gradle/daemon .gradle/wrapper/dists .m2/repository .ivy2/cache .cargo/registry
    .cargo/git go/pkg/mod .nuget/packages .composer/cache .bundle/cache .hex/packages .pub-cache
    .terraform.d/plugin-cache .kube/cache .android/cache .android/build-cache .cocoapods/repos/trunk
    Library/Developer/Xcode/DerivedData Library/Developer/CoreSimulator/Caches
    AppData/Roaming/npm-cache
""".split()
LOCAL_APP_DATA = """
    npm-cache pnpm-cache pnpm/store Yarn/Cache Yarn/Berry/cache node-gyp pip/cache uv/cache go-build
    pypoetry/Cache NuGet/v3-cache Composer/files Pub/Cache ms-playwright Cypress/Cache
""".split()
# Kept in such a folder, though nothing makes them again: logins, global installs, local history.
NOT_REMADE = """
    .cache/huggingface/token .cache/huggingface/stored_tokens .npm/lib .cache/JetBrains
    Library/Caches/JetBrains
""".split()


def is_tool_cache(path: str, facts: Facts) -> bool:
    """Whether `path` is one tool's cache, or lies in one."""

    def places(names: list[str] | tuple[str, ...]) -> list[str]:
        return [facts.resolve(f"{facts.config.home}/{name}") for name in names]

    shared, moved = places(SHARED), facts.config.environ.get("XDG_CACHE_HOME", "").rstrip("/")
    shared += [facts.resolve(moved)] if "cache" in moved.rpartition("/")[2].lower() else []
    own = places(OWN + ["AppData/Local/" + name for name in LOCAL_APP_DATA])
    tools = (path[len(each) + 1 :].partition("/")[0] for each in shared if inside(path, each))
    is_own = any(inside(path.lower(), each.lower()) for each in own)
    return is_own or any(tool and known(tool) for tool in tools)


def holds_more_than_a_cache(path: str, facts: Facts) -> bool:
    kept = (facts.resolve(f"{facts.config.home}/{name}") for name in NOT_REMADE)
    return any(facts.exists(k) and (inside(k, path) or inside(path, k)) for k in kept)
