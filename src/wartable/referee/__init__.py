"""A running game: seats, orders, real dice and undo."""
