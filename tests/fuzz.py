"""Coverage-guided fuzzing of the readers. Text is only ever parsed, never run.

    pip install atheris
    python tests/fuzz.py bash|powershell|sql|yaml -max_total_time=600

Any exception but ParseError is a finding, and so is an input that takes over five seconds.
Further arguments go to libFuzzer; a saved `crash-*` file as the argument replays that input.
"""

from __future__ import annotations

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

import atheris

from fragments import FRAGMENTS

READERS = {
    "bash": [("bash", "parse"), ("bash", "without_heredocs")],
    "powershell": [("powershell", "parse"), ("cmd", "parse")],
    "sql": [("sql", "destructive")],
    "yaml": [("yaml", "parse")],
}


def main(target: str, options: list[str]) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "hooks_src"))
    with atheris.instrument_imports(include=["handrail"]):
        from handrail.syntax.tree import ParseError

        readers = [
            getattr(importlib.import_module(f"handrail.syntax.{module}"), function)
            for module, function in READERS[target]
        ]

    def read_all(data: bytes) -> None:
        for read in readers:
            with contextlib.suppress(ParseError):
                read(data.decode("utf-8", "replace"))

    with tempfile.NamedTemporaryFile("w", suffix=".dict") as dictionary:
        for fragment in FRAGMENTS[target]:
            print(
                '"' + "".join(f"\\x{byte:02x}" for byte in fragment.encode()) + '"', file=dictionary
            )
        dictionary.flush()
        atheris.Setup([sys.argv[0], f"-dict={dictionary.name}", "-timeout=5", *options], read_all)
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
