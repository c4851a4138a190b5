"""Neighbours, distance, lines and arcs, for games that are played on hexes.

A hex is its name on a mapsheet: "0105" is column 1, row 5. Even columns lie half a hex lower.
Facing 0 is north, and facings go clockwise.
"""
