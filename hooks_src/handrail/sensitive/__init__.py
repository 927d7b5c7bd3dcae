"""What a secret looks like, and masking it. Nothing here looks at the disk."""
