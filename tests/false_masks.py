"""Counts the lines that masking changes in text that holds no secrets.

`.venv/bin/python tests/false_masks.py FOLDER...` reads every UTF-8 file there, each content once.
"""

import collections
import hashlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "hooks_src"))

from handrail.sensitive.text import MARKER, mask

LARGEST = 5_000_000


def texts(folders):
    seen = set()
    for path in (path for folder in folders for path in sorted(Path(folder).rglob("*"))):
        if path.is_file() and path.suffix != ".pyc" and path.stat().st_size <= LARGEST:
            raw = path.read_bytes()
            digest = hashlib.sha256(raw).digest()
            if b"\0" not in raw and digest not in seen:
                seen.add(digest)
                yield path, raw.decode(errors="replace")


def main():
    total = collections.Counter()
    for path, text in texts(sys.argv[1:]):
        total.update(files=1, lines=text.count("\n"), characters=len(text))
        masked = mask(text)
        for before, after in zip(text.split("\n"), masked.split("\n")) if masked != text else []:
            if after.count(MARKER) > before.count(MARKER):
                at = max(after.find(MARKER) - 40, 0)
                label = after.partition(MARKER)[2].partition("]")[0]
                print(f"{path.name}{label}: {before[at : at + 120].strip()}")
                total.update(masked=1)
    print(dict(total), f"{total['masked'] / total['lines'] * 100_000:.2f} in 100,000 lines")


if __name__ == "__main__":
    main()
