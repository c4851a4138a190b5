"""On a board, a side can't wait for a draw where no enemy can find or reach it."""

from functools import lru_cache

from wartable.engine.table import Table
from wartable.hexes.grid import Hex
from wartable_games.battletech.rules.ending import QUIET_TURNS, Concede, seats_present
from wartable_games.battletech.rules.ground import paths
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Force, Unit
from wartable_games.battletech.rules.tables import TABLES
from wartable_games.battletech.rules.units.condition import is_submerged

MOST_TURNS_OUT_OF_REACH = QUIET_TURNS // 2


@lru_cache(maxsize=1024)
def _is_walled_in(board: Board, start: Hex) -> bool:
    """No 'Mech could walk between it and the rim of the map, at any cost."""
    steps_ahead, seen, to_visit = paths.steps_ahead(TABLES, board, "biped", False), {start}, [start]
    while to_visit:
        for there, step in steps_ahead[to_visit.pop()]:
            if there not in board.terrain:
                return False
            if there not in seen and isinstance(step, paths.Step):
                seen.add(there)
                to_visit.append(there)
    return True


def _is_out_of_reach(board: Board, unit: Unit) -> bool:
    place = unit.place
    if not place or place.elevation:
        return False
    return is_submerged(unit) or _is_walled_in(board, place.hex)


def _has_sat_out(force: Force) -> bool:
    return force.turns_out_of_reach > MOST_TURNS_OUT_OF_REACH


def end_of_turn(battle: Battle, table: Table) -> None:
    if not (board := battle.board):
        return
    quiet = battle.turn - battle.last_damage
    for force in battle.forces:
        away = quiet > 0 and all(_is_out_of_reach(board, unit) for unit in hiding.units_of(battle, force))
        earlier = force.turns_out_of_reach if quiet > 1 else 0
        force.turns_out_of_reach = earlier + away
    if quiet < QUIET_TURNS:
        return
    if hidden := hiding.hideouts(battle):
        table.say("Nobody holds a field from hiding. The count of turns without damage starts again.")
        battle.last_damage = battle.turn
        for unit, _ in hidden:
            hiding.come_out(battle, table, unit)
        return
    in_reach = [seat for seat in seats_present(battle) if not _has_sat_out(battle.force_of(seat))]
    for seat in seats_present(battle):
        if seat not in in_reach and any(battle.are_enemies(seat, other) for other in in_reach):
            table.say("{seat} has stayed out of reach, and so gives up the field.", seat=seat)
            Concede().carry_out(battle, seat, table)
