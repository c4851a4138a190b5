"""Ace, who is about to fire, and Brute, who will fire next."""

from tests.games.battletech.helpers import battle, blue, mech, red
from wartable_games.battletech.rules.shooting import firing
from wartable_games.battletech.rules.tape import Call

CT, RT, LT, RA, LEG, HEAD = 7, 6, 8, 3, 5, 12  # location rolls from the front


def facing(*mounts, design=None, target=None, others=(), **pilot):
    game = battle(red("Ace", design or mech(*mounts)), blue("Brute", target), *others).to("weapons")
    for field, value in pilot.items():
        setattr(game["Ace"].pilot, field, value)
    return game


def fire(game, *dice, weapons=(0,), hexes=3, call=None, unit="Ace", target="Brute", **fields):
    """A weapon is a mount, or all the fields of a shot."""
    shots = [each if isinstance(each, dict) else {"mount": each} for each in weapons]
    return game.do(
        "fire", *dice, unit=unit, target=target, weapons=shots, call={"hexes": hexes} | (call or {}), **fields
    )


def look(game, hexes=3, call=None, target="Brute", **fields):
    return firing.preview(game.state, game["Ace"], game[target], Call(hexes, **call or {}), **fields)


def number(game, hexes=3, call=None, **fields):
    """What Ace's first weapon needs, or None if it can't fire."""
    modes = look(game, hexes, call, **fields).weapons[0].modes
    return modes[0].aim.target_number if modes else None


def lost(unit):
    """Armor, by location."""
    return {
        place: full - unit.sheet.armor[place]
        for place, full in unit.design.armor.items()
        if unit.sheet.armor[place] < full
    }
