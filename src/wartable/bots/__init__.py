"""Players that are programs. Each game's own are in a module of its name."""
