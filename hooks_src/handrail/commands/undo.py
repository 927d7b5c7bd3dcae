"""List the snapshots of unsaved work, or bring files back.

  undo                  list the snapshots, each with the call that came next
  undo PATH...          bring back the newest kept version that differs from the disk
  undo --snapshot ID    bring back a whole snapshot, or only PATH... from it
  undo --show ID        list what a snapshot holds and what it skipped

What an undo replaces is kept first, and no file is ever deleted.
"""

from __future__ import annotations

import argparse
import os
import time
from typing import Any

from ..base.config import Config
from ..base.paths import ancestors, inside, real
from ..facts.disk import Facts
from ..session.restore import RefusedError, Versions, differing, restore
from ..session.state import top_of
from ..session.store import Store, store_of
from .output import CommandError, paint, plain, print_json
from .times import local

LOCK_SECONDS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file or a folder")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--snapshot", type=int, metavar="ID", help="bring back from this snapshot")
    which.add_argument("--show", type=int, metavar="ID", help="only list this snapshot's files")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace, config: Config) -> int:
    paths = [_absolute(path) for path in args.paths]
    top = _tree_of(paths[0] if paths else real("."), config)
    store = store_of(top, config)
    try:
        if args.show is not None:
            _show(_report(_snapshot(store, args.show)), args.json)
        elif paths or args.snapshot is not None:
            with store.locked(time.monotonic() + LOCK_SECONDS):
                _bring_back(args, paths or [top], top, store, config)
        else:
            _list(top, store, args.json)
    except RefusedError as error:
        raise CommandError(f"Nothing was brought back: {error}.") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"The undo stopped: {error}") from error
    return 0


def _absolute(word: str) -> str:
    """A link among the folders is resolved only on the way into a project."""
    path = os.path.abspath(word).replace(os.sep, "/")
    if inside(path, real(".")):
        return path
    return real(os.path.dirname(path)).rstrip("/") + "/" + os.path.basename(path)


def _tree_of(path: str, config: Config) -> str:
    """The nearest folder that has snapshots. `.git` may be what was lost."""
    kept = (folder for folder in ancestors(path) if store_of(folder, config).numbers())
    return max(next(kept, ""), top_of(path, config), key=len) or config.root


def _snapshot(store: Store, number: int) -> dict[str, Any]:
    for snapshot in store.snapshots():
        if snapshot["id"] == number:
            return snapshot
    raise CommandError(f"There is no snapshot {number}. `undo` lists them.")


def _bring_back(
    args: argparse.Namespace, paths: list[str], top: str, store: Store, config: Config
) -> None:
    chosen = None if args.snapshot is None else [_snapshot(store, args.snapshot)]
    facts = Facts(config)
    versions: Versions = {}
    for path in paths:
        if not inside(path, top):
            raise RefusedError(f"{path} is not in {top}")
        found = differing(chosen or store.snapshots(), top, path)
        if not found and args.paths:
            raise RefusedError(f"no kept version of {facts.short(path)} differs from the disk")
        versions.update(found)
    words = ["undo", *([f"--snapshot {args.snapshot}"] if chosen else []), *args.paths]
    replaced = restore(versions, top, store, facts, " ".join(words))
    if args.json:
        restored = [{"path": name, "snapshot": number} for name, (number, _) in versions.items()]
        return print_json({"restored": restored, "replaced_kept_in": replaced or None})
    for name, (number, _) in sorted(versions.items()):
        print(f"Brought back {plain(name)} from snapshot {number}")
    if replaced:
        print(f"What that replaced is kept: `undo --snapshot {replaced}` brings it back.")
    if not versions:
        print(f"The disk already holds all of snapshot {args.snapshot}.")
    return None


def _report(snapshot: dict[str, Any]) -> dict[str, Any]:
    return {**snapshot, "files": sorted(snapshot["files"])}


def _list(top: str, store: Store, as_json: bool) -> None:
    if as_json:
        return print_json([_report(snapshot) for snapshot in store.snapshots()][::-1])
    entries = [_heading(snapshot) for snapshot in store.snapshots()]
    none = f"There are no snapshots of {plain(top)}. They hold unsaved work in a git repository."
    return print("\n".join(reversed(entries)) or none)


def _heading(snapshot: dict[str, Any], most_skips: int = 3) -> str:
    number, count = f"{snapshot['id']:>4}", len(snapshot["files"])
    files = f"{count:>4} file{'s' if count != 1 else ' '}"
    before = plain(snapshot["before"][:100])
    lines = [f"{paint(number, 'bold')}  {local(snapshot['time'])}  {files}  next: {before}"]
    skips = [f"{name} ({why})" for name, why in snapshot["skipped"].items()][:most_skips]
    if snapshot["skipped_count"] > len(skips):
        skips.append(f"and {snapshot['skipped_count'] - len(skips)} more")
    if skips:
        lines.append(paint(f"      skipped: {plain(', '.join(skips))}", "dim"))
    return "\n".join(lines)


def _show(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        return print_json(report)
    names = (f"      {plain(name)}" for name in report["files"])
    return print(_heading(report, len(report["skipped"])), *names, sep="\n")
