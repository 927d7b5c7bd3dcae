#!/usr/bin/env python3
"""Handrail. With no arguments this is the Claude Code hook; try `guard.py --help` for the rest.

This file is compiled on every call, so it holds only the start-up and the one error boundary.
"""

import gc
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

BROKEN = """Handrail is not working, so it cannot tell whether this call is safe: {}
To repair it, a person runs `.claude/hooks/guard.py check`, then \
`git checkout HEAD .claude/hooks`, or installs Handrail again (user-wide: `handrail init --user`).
To work without hooks meanwhile: claude --settings '{{"disableAllHooks": true}}'
"""


class Engine:
    """Python asks this about each import. It finds our modules, and sends their bytecode out of the
    working tree. The standard library's stays where it is."""

    hooks = os.path.dirname(os.path.abspath(__file__))
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    cache = caches + "/handrail/" + str(int(time.time()) // (30 * 86400))  # new each month
    prefix = usual = getattr(sys, "pycache_prefix", None)

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if name.partition(".")[0] != "handrail":
            sys.pycache_prefix = self.usual
            return None
        sys.pycache_prefix, path = self.prefix, self.hooks + "/" + name.replace(".", "/")
        # These are importlib's ModuleSpec and SourceFileLoader, without the wait to import it.
        spec_of: type[ModuleSpec] = type(vars(sys)["__spec__"])
        loader_of = type(globals()["__loader__"])
        if name.count(".") < 2 and os.path.isdir(path):  # its __init__.py holds only a docstring
            return spec_of(name, None, is_package=True)
        spec = spec_of(name, loader_of(name, path + ".py"), origin=path + ".py")
        spec.has_location = True
        return spec


def main() -> int:
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("Handrail needs Python 3.9 or later.")  # the launcher then tries the next
    if sys.getfilesystemencoding() != "utf-8":  # clients and git spell names in UTF-8
        os.execv(sys.executable, [sys.executable, "-I", "-S", "-X", "utf8", *sys.argv])
    gc.disable()  # the process ends before any garbage matters
    umask = os.umask(0o077)  # all that the hook writes is the owner's alone
    try:
        if not os.path.isdir(Engine.cache):
            os.makedirs(Engine.cache, exist_ok=True)
        is_mine = os.name == "nt" or os.stat(Engine.cache).st_uid == os.getuid()
        if is_mine and os.access(Engine.cache, os.W_OK):
            Engine.prefix = Engine.cache
    except OSError:
        pass  # with a read-only home, __pycache__ serves
    sys.meta_path.insert(0, Engine())
    payload = b""
    try:
        if len(sys.argv) > 1 or sys.stdin.isatty():
            gc.enable()
            os.umask(umask)
            from handrail.commands.cli import main as run_command

            return run_command(sys.argv[1:])
        payload = sys.stdin.buffer.read()
        import handrail.base.quick_start  # noqa: F401
        from handrail.hook import answer

        os._exit(answer(payload))  # skips a teardown that takes longer than the judging
    except Exception as error:
        sys.stderr.write(BROKEN.format(type(error).__name__ + ": " + str(error)))
        # Exit 2 blocks, which at any other event would trap the session instead of a tool call.
        is_before = b'"pretooluse"' in payload.lower() or b'"BeforeTool"' in payload
        return 2 if is_before or b'"hook_event_name"' not in payload else 3


if __name__ == "__main__":
    sys.exit(main())
