"""Setting up and the movement phase."""
