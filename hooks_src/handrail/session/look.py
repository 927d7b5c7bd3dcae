"""Whether a working tree has anything new to keep. Every unknown program waits for the answer, so
it loads little: it looks at the files that the last snapshot watches, and in a tree too large for
all to be watched, at one `git status`."""

from __future__ import annotations

import json
import os
import time

from ..base.limits import Clock, LimitError
from ..base.paths import real
from .state import digest, read_json, signature, start_of, status_of, write_whole, written_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.config import Config

# Once git has taken over SLOW seconds TRIES times in a row, it rests for REST times that long.
SLOW, TRIES, REST = 0.25, 3, 10
MOST_WORKTREES, IDLE = 3, 86_400  # how many are checked from outside, and until when, in seconds


class Look:
    """While git rests or fails, its last listing stands in."""

    def __init__(self, top: str, config: Config, may_rest: bool = False) -> None:
        self.top, self.config, self.clock = top, config, Clock()
        self.file = _file_of(top, config)
        self.last = read_json(self.file) or {"listings": {}, "watched": {top: ""}, "number": 0}
        self.listings: dict[str, dict[str, str]] = {}  # repository -> path -> how it is unsaved
        self.overwritten: set[str] = set()  # by the call at hand, so these must be kept
        self.is_beside = False  # the call does not work in this tree, but could reach it
        self.failure, self.spent, self.started = "", 0.0, time.time()
        self.slow_tries: list[float] = read_json(self.file + "-slow") or []
        rested = time.time() - written_at(self.file + "-slow")
        self.rests = may_rest and 0 <= rested < self.interval()

    def worktrees(self) -> list[Look]:
        """The most recently used of those inside this tree, where an agent's are."""
        folder, used = self.top + "/.git/worktrees", {}
        for name in os.listdir(folder) if os.path.isdir(folder) else ():
            link = f"{folder}/{name}/gitdir"
            top = os.path.dirname(real(os.path.join(folder, name, start_of(link, 5000) or "")))
            last = max(written_at(link), written_at(_file_of(top, self.config)))
            is_inside = top.startswith(self.top + "/") and os.path.exists(top + "/.git")
            if is_inside and last > self.started - IDLE:
                used[top] = last
        newest = sorted(used, key=used.__getitem__)[-MOST_WORKTREES:]
        looks = [Look(top, self.config, may_rest=True) for top in newest]
        for look in looks:
            look.is_beside = True
        return looks

    def interval(self) -> float:
        """The seconds from one listing to the next that the tree can afford."""
        return min(self.slow_tries) * REST if len(self.slow_tries) >= TRIES else 0

    def listing(self, root: str) -> dict[str, str]:
        if root not in self.listings:
            self.listings[root] = self.last["listings"].get(root, {})
            if not self.rests:
                self._ask(root)
        return self.listings[root]

    def _ask(self, root: str) -> None:
        if not os.path.exists(root + "/.git"):
            self.listings[root] = {}
            return
        from ..facts.git import Repository

        started = time.monotonic()
        # Each submodule is asked for itself, whatever its `ignore` setting.
        options = ["--ignore-submodules=all"] if os.path.exists(root + "/.gitmodules") else []
        try:
            repository = Repository(root, self.config, self.clock)
            said = repository.unsaved_files("--ignored=matching", *options)
            if isinstance(said, dict):
                self.listings[root] = said
            else:
                self.failure = f"in {root}, {said.why}"
        except LimitError as error:
            self.failure = str(error)
        self.spent += time.monotonic() - started

    def is_unchanged(self) -> bool:
        same_files = all(signature(status_of(p)) == was for p, was in self.last["watched"].items())
        listings = () if self.last.get("watches_all") else self.last["listings"].items()
        return same_files and all(self.listing(root) == was for root, was in listings)

    def remember(self, watched: dict[str, str], watches_all: bool, number: int) -> None:
        """Snapshot `number` is complete for as long as these paths have these signatures."""
        self.last = {"listings": self.listings, "watched": watched, "number": number}
        self.last["watches_all"] = watches_all and not (self.rests or self.failure)
        write_whole(self.file, json.dumps(self.last).encode())

    def note_pace(self) -> None:
        if self.spent > SLOW or (self.spent and self.slow_tries):
            tries = [*self.slow_tries, self.spent][-TRIES:] if self.spent > SLOW else []
            write_whole(self.file + "-slow", json.dumps(tries).encode())


def _file_of(top: str, config: Config) -> str:
    return f"{config.state_dir}/sessions/{digest('look', top)}"


def slowness(top: str, config: Config) -> tuple[float, float]:
    """The seconds that git takes and that it rests, by the hook's latest tries or by new ones."""
    look = Look(top, config)
    while not look.interval():
        again = Look(top, config)
        for root in {top, *look.last["listings"]}:
            again.listing(root)
        if again.spent <= SLOW:
            break
        look.slow_tries.append(again.spent)
    return look.interval() / REST, look.interval()


def lasting_signature(found: os.stat_result | None, since: float) -> str:
    """Empty for a file that may have changed `since`, or could again without its times changing."""
    # Some file systems round times to two seconds, and the rest to a tick of the system's clock.
    grain = 0.05 if found and found.st_mtime_ns % 1_000_000_000 else 2
    times = (found.st_mtime, found.st_ctime) if found else ()
    return "" if any(since - grain < t < time.time() + grain for t in times) else signature(found)
