"""Readers: text in, structure out. Nothing here looks at the disk or the environment."""
