"""The pages of a battle that is fought in the referee."""
