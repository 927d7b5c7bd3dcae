"""The coding agent's side: its payloads, its replies and its settings."""
