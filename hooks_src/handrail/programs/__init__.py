"""What each known program would do. These describe effects, and never judge them."""
