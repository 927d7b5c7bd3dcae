"""Runs in Wine as git.exe, as no git for Windows installs there. It hands its work to the machine's
own git, with C: swapped for its real folder on the way in, and back on the way out."""

import ctypes
import os
import sys
import tempfile

DRIVE = os.environ["REAL_DRIVE"]
LINE = 'cd "$1" && t=$2 && shift 2 && exec "$@" <"$t/0" >"$t/1" 2>"$t/2"'


def outside(text):
    return text.replace("\\", "/").replace("C:/", DRIVE + "/") if "C:" in text else text


with tempfile.TemporaryDirectory() as folder:
    with open(folder + "/0", "wb") as file:
        file.write(sys.stdin.buffer.read())
    git = ["/usr/bin/env", "HOME=" + os.environ["USERPROFILE"], os.environ["REAL_GIT"]]
    words = ["/bin/sh", "-c", LINE, "sh", os.getcwd(), folder, *git, *sys.argv[1:]]
    argv = (ctypes.c_char_p * (len(words) + 1))(*(outside(word).encode() for word in words))
    code = ctypes.WinDLL("ntdll")["__wine_unix_spawnvp"](argv, 1)
    for name, stream in (("1", sys.stdout), ("2", sys.stderr)):
        with open(f"{folder}/{name}", "rb") as file:
            stream.buffer.write(file.read().replace(DRIVE.encode(), b"C:"))
sys.exit(code)
