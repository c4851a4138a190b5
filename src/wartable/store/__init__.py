"""The journal: one SQLite file per game."""
