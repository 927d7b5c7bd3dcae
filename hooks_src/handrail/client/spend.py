"""What a session has used so far, from its transcript. The only dollars are the client's own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from .transcripts import records

# Our name for each kind of token, the client's name in its totals, and the API's in a reply.
KINDS = {
    "input": ("inputTokens", "input_tokens"),
    "output": ("outputTokens", "output_tokens"),
    "cache_read": ("cacheReadInputTokens", "cache_read_input_tokens"),
    "cache_write": ("cacheCreationInputTokens", "cache_creation_input_tokens"),
}


def spent(transcript: str) -> dict[str, Any]:
    """Running totals, subagents included. A fork carries on its parent's, and has its `origin`."""
    totals, replies = None, {}
    for line in _lines(transcript):
        if line.get("type") == "cost-state":
            totals = line
        elif reply := _usage(line):
            replies.update(reply)
            totals = None  # the client has not counted this reply yet
    ids = list(replies) or [""]
    lineage = {"origin": str((totals or {}).get("startTime") or ids[0]), "last_reply": ids[-1]}
    if totals:
        models = totals.get("modelUsage", {}).values()
        tokens = {kind: sum(m.get(names[0], 0) for m in models) for kind, names in KINDS.items()}
        return {"tokens": tokens, "dollars": totals.get("totalCostUSD"), **lineage}
    for folder, _, names in os.walk(transcript.removesuffix(".jsonl") + "/subagents"):
        for name in names:
            for line in _lines(f"{folder}/{name}"):
                replies.update(_usage(line))
    tokens = {kind: sum(reply[kind] for reply in replies.values()) for kind in KINDS}
    return {"tokens": tokens, "dollars": None, **lineage}


def reply_ids(transcript: str) -> set[str]:
    return {reply for line in _lines(transcript) for reply in _usage(line)}


def _usage(line: dict[str, Any]) -> dict[str, dict[str, int]]:
    """By the reply's id, as each block of one reply is a line that repeats the usage."""
    message = line.get("message")
    if line.get("type") != "assistant" or not isinstance(message, dict):
        return {}
    usage = message.get("usage") or {}
    return {message.get("id", ""): {k: usage.get(names[1]) or 0 for k, names in KINDS.items()}}


def _lines(path: str) -> Iterator[dict[str, Any]]:
    if os.path.isfile(path):  # a session in which nothing was said has no transcript
        yield from records(path, b'"usage"', b'"cost-state"')
