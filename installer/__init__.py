"""The `handrail` command. None of this is rendered into a repository."""
