"""Distances in words."""

from math import ceil

from wartable.engine.words import counted
from wartable.tabletop.plane import SLACK


def in_inches(inches: float) -> str:
    """To a tenth, but never rounded down onto the limit that it breaks."""
    just_over = SLACK / 2 < inches % 0.5 <= 0.05
    return counted(ceil(inches * 100 - SLACK) / 100 if just_over else round(inches, 1), "inch", "inches")
