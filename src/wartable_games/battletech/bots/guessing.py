"""Where hidden units might be, going only by what a seat can see."""

from random import Random

from msgspec.structs import replace

from wartable.hexes.grid import Hex, neighbours
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.moving.deployment import INWARD, why_cant_stand_in
from wartable_games.battletech.rules.state import Battle, Place, Unit

IN_WOODS = 6  # times as likely as in the open
DRAWS = 40


def with_hideouts_guessed(view: Battle, chance: Random) -> Battle:
    guessed = replace(view, sealed={seat: dict(hideouts) for seat, hideouts in view.sealed.items()})
    for unit in view.units.values():
        if unit.hidden:
            place = view.place_of(unit) or _hideout(guessed, unit, chance)
            for seat in view.force_of(unit.seat).seats:
                guessed.sealed.setdefault(seat, {})[unit.name] = place
    return guessed


def _hideout(battle: Battle, unit: Unit, chance: Random) -> Place:
    """Somewhere that it could hide, and would not have been found."""
    board, facing = positions.board_of(battle), INWARD[battle.force_of(unit.seat).edge]
    searched = _searched(battle, unit)
    hexes = [at for at in board.hexes if at not in searched] or board.hexes
    drawn = chance.choices(hexes, [IN_WOODS if board.terrain[at].is_wooded else 1 for at in hexes], k=DRAWS)
    for where in drawn:
        place = positions.arriving(board, unit.design, where, facing)
        if not (why_cant_stand_in(battle, unit, place) or positions.wading(board, unit.design, where)):
            break
    return place


def _searched(battle: Battle, unit: Unit) -> set[Hex]:
    enemies = positions.enemies_seen(battle, unit)
    return {at for enemy, place in enemies for at in (place.hex, *neighbours(place.hex), *enemy.turn.trail)}
