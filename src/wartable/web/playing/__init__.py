"""The frame round every game's own tabs, for a seat or a spectator."""
