"""Running a program to its end. Importing `subprocess` takes longer than most git commands do, so
it is used only to give a program input, and on Windows."""

from __future__ import annotations

import os
import time

SIGKILL = 9


def run(
    argv: list[str], environ: dict[str, str], given: bytes, seconds: float
) -> tuple[int, bytes, bytes]:
    """Its exit code, its output and its complaints. Raises TimeoutError, or another OSError."""
    if not given and hasattr(os, "posix_spawn"):
        return _spawn(argv, environ, time.monotonic() + seconds)
    import subprocess

    try:
        done = subprocess.run(argv, env=environ, input=given, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return done.returncode, done.stdout, done.stderr


def _spawn(argv: list[str], environ: dict[str, str], deadline: float) -> tuple[int, bytes, bytes]:
    from select import select

    places = (f"{folder}/{argv[0]}" for folder in environ.get("PATH", os.defpath).split(":"))
    program = next((p for p in places if os.path.isfile(p) and os.access(p, os.X_OK)), "")
    if not program:
        raise FileNotFoundError(f"{argv[0]} is not on PATH")
    readers, writers = zip(os.pipe(), os.pipe())
    heard, waiting, child = {reader: bytearray() for reader in readers}, list(readers), 0
    streams = [(os.POSIX_SPAWN_DUP2, writer, number) for number, writer in enumerate(writers, 1)]
    no_input = (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)
    try:
        try:
            child = os.posix_spawn(program, argv, environ, file_actions=[*streams, no_input])
        finally:
            for writer in writers:
                os.close(writer)
        while waiting:
            ready = select(waiting, [], [], max(deadline - time.monotonic(), 0))[0]
            if not ready:
                raise TimeoutError
            chunk = os.read(ready[0], 1 << 16)
            heard[ready[0]] += chunk
            if not chunk:
                waiting.remove(ready[0])
    finally:
        for reader in readers:
            os.close(reader)
        if child and waiting:
            os.kill(child, SIGKILL)
        status = os.waitpid(child, 0)[1] if child else 0
    return os.waitstatus_to_exitcode(status), bytes(heard[readers[0]]), bytes(heard[readers[1]])
