"""A person's yes or no: when it is asked for, how long it lasts, and how to make it last."""
