"""Matching words: options, command patterns and wildcards. Nothing here looks at the disk."""
