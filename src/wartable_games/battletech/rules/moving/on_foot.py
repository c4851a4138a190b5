"""On a board, a pilot who has ejected walks 1 hex a turn."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.hexes.grid import Hex, distance, neighbours
from wartable_games.battletech.rules.ending import EJECTING, capture, escape
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.positions import board_of
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.turn import why_not_theirs


class WalkPilot(Order[Battle]):
    """At any time in the movement phase. A pilot who is given no order walks toward home."""

    unit: str
    to: Hex  # the pilot's own hex, to stay there

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_theirs(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        pilot = unit.pilot
        if pilot.fate != "ejected" or not pilot.hex:
            return Refusal(f"{pilot.name} isn't on foot on the map.", EJECTING)
        if state.phase != "movement" or unit.turn.pilot_walked:
            return Refusal("A pilot walks once in each movement phase, from the turn after ejecting.", EJECTING)
        if self.to not in board_of(state) or distance(pilot.hex, self.to) > 1:
            return Refusal(f"{pilot.name} is in {pilot.hex}, and walks 1 hex of the map.", EJECTING)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        _walk(table, state.units[self.unit], self.to)

    def describe(self, state: Battle) -> str:
        return f"The pilot of {self.unit} walks to {self.to}"


def _walk(table: Table, unit: Unit, to: Hex) -> None:
    pilot = unit.pilot
    table.say("{pilot} {goes} {hex}.", pilot=pilot.name, goes="stays in" if to == pilot.hex else "walks to", hex=to)
    pilot.hex, unit.turn.pilot_walked = to, True


def _walkers(battle: Battle) -> list[tuple[Unit, Hex]]:
    return [(unit, unit.pilot.hex) for unit in battle.units.values() if unit.pilot.hex and unit.pilot.fate == "ejected"]


def walk_home(battle: Battle, table: Table) -> None:
    """When the movement phase ends: off the map from the home edge, or else toward it, round the enemy."""
    for unit, start in _walkers(battle):
        if unit.turn.pilot_walked:
            continue
        board, edge = board_of(battle), battle.force_of(unit.seat).edge
        if not board.hexes_from(edge, start):
            escape(battle, table, unit)
            continue
        held = {place.hex for _, place in positions.enemies_seen(battle, unit)}
        ways = [(at in held, board.hexes_from(edge, at), at) for at in neighbours(start) if at in board]
        _walk(table, unit, min(ways)[-1] if ways else start)


def capture_the_caught(battle: Battle, table: Table) -> None:
    """When the turn ends. A hidden unit that takes a prisoner gives itself away."""
    for unit, where in _walkers(battle):
        for enemy in battle.fighting:
            place = battle.place_of(enemy)
            if place and place.hex == where and not place.elevation and battle.are_enemies(unit.seat, enemy.seat):
                hiding.come_out(battle, table, enemy)
                capture(table, unit, enemy.seat)
                break
