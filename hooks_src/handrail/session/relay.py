"""What other agents leave to us: an id for each call, a warning that can only be given after it,
and one answer to an event that several files deliver. One hook leaves a note for the next."""

from __future__ import annotations

import contextlib
import json
import os
import time

from ..base.calls import AFTER, BEFORE, PROMPT, Event, Reply
from .state import digest, read_json, scratch_file, timestamp, write_whole, written_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LIVE_SECONDS = 60  # a payload that was sent earlier is being replayed, and is judged anew


def relayed(event: Event, reply_to: Callable[[Event], Reply]) -> Reply:
    """Without a note, an event is answered in full: twice is better than never."""
    call = digest(event.call_id, event.tool, event.given)

    def place(kind: str) -> str:
        slot = call[-2:] if kind in (BEFORE, AFTER) else ""  # old notes give way to new ones
        return scratch_file(event, "relay", kind, slot)

    def note_of(kind: str) -> dict[str, Any]:
        note = read_json(place(kind))
        return note if isinstance(note, dict) and note.get("call") == call else {}

    first = note_of(event.kind) if event.sent_at else {}
    if first.get("sent") == event.sent_at and (first["live"] or first["file"] != event.wired_for):
        return Reply("deny", first["message"]) if first["verdict"] == "deny" else Reply()

    before = note_of(BEFORE) if event.kind == AFTER else {}
    event.call_id = event.call_id or before.get("id") or os.urandom(8).hex()
    event.turn = str(written_at(place(PROMPT)) or "")  # each prompt leaves a new note
    reply = reply_to(event)
    is_held = event.warns_late and reply.verdict == "warn"
    if event.sent_at or is_held:  # those that give no id all give a time
        note = {"call": call, "id": event.call_id, "sent": event.sent_at, "file": event.wired_for}
        note |= {"verdict": reply.verdict, "message": reply.message * (reply.verdict != "pass")}
        is_live = event.sent_at > timestamp(time.time() - LIVE_SECONDS)
        with contextlib.suppress(OSError):  # the log reports a state folder that cannot be written
            write_whole(place(event.kind), json.dumps({**note, "live": is_live}).encode())
    if event.warns_late and before.get("verdict") == "warn":
        reply.message = f"{before['message']}\n{reply.message}".strip()
    return Reply() if is_held else reply
