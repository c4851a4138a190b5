"""The board: its terrain, how it is made, and what can be seen and reached on it."""
