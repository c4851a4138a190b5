"""A campaign's battle fought as another game, and its result brought back as a report."""
