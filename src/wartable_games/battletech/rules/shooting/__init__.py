"""The weapon attack phase."""
