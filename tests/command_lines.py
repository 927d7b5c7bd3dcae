"""Real command lines, from the text files in engine/. They are only ever judged, never run."""

from pathlib import Path


def _lines(name):
    """Each line, with the last `[heading]` above it."""
    heading = ""
    for line in (Path(__file__).parent / "engine" / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            yield heading, line


STOPS = list(_lines("stops.txt"))
PASSES = [line for _, line in _lines("passes.txt")]
# The option that makes each line a dry run stands in braces, so that it is also judged without.
DRY_RUNS = [line for _, line in _lines("dry_runs.txt")]
