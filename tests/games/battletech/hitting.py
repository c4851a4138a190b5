"""Hits from outside any attack, for the tests of what damage does."""

from wartable_games.battletech.rules.harm import damage, piloting

from .helpers import battle, blue, red


def facing(design=None, **pilot):
    """Ace, and Brute in that design, in the weapon attack phase."""
    return battle(red("Ace"), blue("Brute", design, **pilot)).to("weapons")


def hit(game, points, *dice, side="front", **how):
    """Ace hits Brute. The first dice are for the locations."""
    groups = points if isinstance(points, list) else [points]
    game.run(lambda table: damage.strike(game.state, table, game["Brute"], groups, side, game["Ace"], **how), *dice)
    return game["Brute"].sheet


def settle(game, *dice):
    game.run(lambda table: piloting.end_of_phase(game.state, table), *dice)
    return game["Brute"]


def mark_slots(game, location, *slots, unit="Brute"):
    for slot in slots:
        game.do("mark", unit=unit, box="slot", location=location, slot=slot, value=1)
    game[unit].phase.piloting_rolls.clear()
    return game[unit]
