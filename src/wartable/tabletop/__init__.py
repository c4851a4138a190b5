"""Bases, distance, arcs, line of sight and terrain, for games that are played in inches.

x runs to the right and y up. A heading is in degrees, clockwise from +y.
"""
