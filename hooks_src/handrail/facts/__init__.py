"""Questions to the disk and to git. Every one is read-only, and asked only when needed."""
