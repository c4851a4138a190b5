"""Operation: Nachtfalke."""
