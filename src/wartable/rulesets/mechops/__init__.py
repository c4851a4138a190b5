"""Mech Operations: cinematic BattleTech, fought with Fate dice."""

from wartable.rulesets.mechops.rules import MechOperations

RULES = MechOperations()
