"""The commands of guard.py. The hook never loads them."""
