"""The files that only their content keeps out of a snapshot: secrets and compiled programs."""

from __future__ import annotations

import json
import os
from posixpath import basename

from ..base.effects import IGNORED, UNTRACKED
from ..base.quick_start import re
from ..facts.keepable import SECRET
from ..facts.loss import COMPILED
from ..sensitive.file_names import has_secret_name
from ..sensitive.text import mask
from ..sensitive.variables import is_secret_name, looks_random
from .store import content_of

PRIVATE_KEY = rb"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\r\n\\]"
KEY_WITHIN = 300  # bytes; a service account's file has a few fields before its key
SEARCHED = 256_000  # bytes
# These three look at a name in lower case.
COPY_MARKS = r"^#|^\.(?=\.)|[#~]$|(\.\d+)?\.(bak|backup|old|orig|sw[op])$"
SETTINGS = r"settings|conf|secret|cred|^\.|\.(json|ya?ml|toml|ini|properties|tfvars)$"
DATA = r"^\.?[^.]*$|^(set)?env\b|\.(json|ya?ml|toml|ini|properties|tfvars|xml|txt|crt)$"
DATA += r"|\.(config|conf|cfg|jsonc|json5)$"
TESTS = r"(?<![a-z])test|fixture"
# A name and a literal value, as env files, JSON, YAML, XML and PHP's `define` have them.
SETTING = r"""(?m)(?<![\w-])([\w-]+)(?:["']? *[=:>]|',|" value=) *"""
SETTING += r"""(?=["']([^"'$\n]+)|([^\s"'$<({\[]+)(?:\r?$|</))"""


def why_not_read(name: str, path: str, found: os.stat_result, kind: str) -> str:
    """A file is often ignored because it holds a secret, so there a sign of one is enough. An
    untracked file is more often work, so it takes proof, and code and tests are not searched."""
    base, is_ignored = basename(name).lower(), kind in (IGNORED, "")
    is_data = kind == UNTRACKED and re.search(DATA, base) and not re.search(TESTS, name)
    try:
        with content_of(path, found.st_mode) as source:
            start = source.read(SEARCHED if is_ignored or is_data else KEY_WITHIN)
    except OSError:
        return "unreadable"
    if is_ignored and start.startswith(COMPILED):
        return "build output"
    is_copy = has_secret_name(re.sub(COPY_MARKS, "", base))
    if is_copy or re.search(PRIVATE_KEY, start[:KEY_WITHIN]):
        return SECRET
    text = start.decode(json.detect_encoding(start), "replace")
    is_searched = (is_ignored or is_data) and "\0" not in text
    return SECRET if is_searched and _holds_secret(name.lower(), text, is_ignored) else ""


def _holds_secret(name: str, text: str, is_ignored: bool) -> bool:
    settings = re.findall(SETTING, text)
    values = [a or b for key, a, b in settings if is_secret_name(key.replace("-", "_"))]
    if mask(text) != text or (is_ignored and values and re.search(SETTINGS, basename(name))):
        return True
    if len(text.split()) == 1 and re.search("secret|token|passw|key", name):
        values.append(text.strip())  # a file for one value, as Docker's secrets are
    return any(map(looks_random, values))
