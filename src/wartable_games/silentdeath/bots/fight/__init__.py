"""Flying the battle in the referee. `situation` judges a position, and the other modules rank orders in it."""
