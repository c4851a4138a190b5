"""Nachtfalke, with battles that can be fought as Mech Operations.

A linked fight is part of the campaign's state. So it is saved, undone and exported with the campaign, and the
order that ends it files its report in the same transaction.
"""

from wartable_games.nachtfalke.bridges.mechops.ruleset import LinkedNachtfalke

RULES = LinkedNachtfalke()
