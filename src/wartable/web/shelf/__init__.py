"""The club's shelf: what it keeps, and the editors."""
