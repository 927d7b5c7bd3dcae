"""The records that the other parts hand to each other, and what all of them need."""
