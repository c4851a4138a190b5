"""Operators: small hand-picked teams, and their scenarios, for VOR: The Maelstrom."""

from wartable.rulesets.operators.rules import Operators

RULES = Operators()
