"""A session as the client would run it: calls, the person's answers, and the person's messages."""

import os

from rendered import Project

PUSH = "git push origin main"


class Talk:
    def __init__(self, project: Project, session="one"):
        self.project, self.fields = project, {"session_id": session}
        self.user_speaks()

    def user_speaks(self):
        self.fields["prompt_id"] = os.urandom(8).hex()

    def tries(self, call, **fields):
        """`call` is a command, or a tool's name and its input."""
        self.call = ("Bash", {"command": call}) if isinstance(call, str) else call
        self.last = {**self.fields, "tool_use_id": os.urandom(8).hex(), **fields}
        self.reply = self.project.tool(*self.call, **self.last)
        self.text = self.reply.text
        return self.reply.verdict

    def is_asked(self, call, **fields):
        """At the first try or the second."""
        return "ask" in (self.tries(call, **fields) for _ in range(2))

    def yes(self, event="PostToolUse"):
        self.project.tool(*self.call, event=event, **self.last)

    def no(self, reason="permission_denied"):
        self.project.event("Interrupt", reason=reason, **self.fields)

    def approves(self, call):
        assert self.is_asked(call), self.text
        self.yes()


def write(path, content):
    return "Write", {"file_path": str(path), "content": content}


def edit(path, old, new):
    return "Edit", {"file_path": str(path), "old_string": old, "new_string": new}
