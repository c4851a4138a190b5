"""The table as the miniatures games show it, and its terrain editor."""
