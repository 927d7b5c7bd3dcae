"""What happens around the verdicts: the log, masking, notes and snapshots."""
