"""Leaving the field, and the end of the battle."""

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import Result
from wartable.engine.table import BATTLE, Table
from wartable.engine.words import counted, listed
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.harm.heat import heat_after
from wartable_games.battletech.rules.harm.piloting import settle
from wartable_games.battletech.rules.moving.courses import Course, Pace
from wartable_games.battletech.rules.moving.hiding import come_out
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.moving.speeds import is_stranded
from wartable_games.battletech.rules.moving.travel import travel
from wartable_games.battletech.rules.planned_orders import PlannedOrder
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import MISHAP
from wartable_games.battletech.rules.turn import why_no_unit, why_not_theirs, why_not_up
from wartable_games.battletech.rules.units.condition import is_immobile

RULE = "battletech.ruling.10"
EJECTING = "battletech.ruling.11"
QUIET_TURNS = 10  # in a row without damage are a draw


class Eject(Order[Battle]):
    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_up(state, seat, self.unit, "movement"):
            return refusal
        unit = state.units[self.unit]
        if unit.design.kind != "mech":
            return Refusal("Only a 'Mech has an ejection seat.", EJECTING)
        if not unit.pilot.conscious:
            return Refusal(f"{unit.pilot.name} is unconscious.", EJECTING)
        if unit.turn.moved != "still":
            return Refusal(f"A pilot ejects in place of moving, and {unit.name} has begun to move.", EJECTING)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        come_out(state, table, unit)
        unit.status, unit.pilot.fate, unit.phase.acted = "abandoned", "ejected", True
        if unit.place:
            unit.pilot.hex, unit.turn.pilot_walked = unit.place.hex, True
        table.record(MISHAP, "{pilot} ejects, and {unit} is left as salvage.", pilot=unit.pilot.name, unit=unit.name)

    def describe(self, state: Battle) -> str:
        return f"Eject from {self.unit}"


class Withdraw(PlannedOrder[tuple[Pace, Course] | None]):
    """In place of a move: the unit can reach its home edge, and leaves by it."""

    unit: str

    def plan(self, state: Battle, seat: str) -> tuple[Pace, Course] | Refusal | None:
        """None at a table."""
        if refusal := why_not_up(state, seat, self.unit, "movement"):
            return refusal
        unit = state.units[self.unit]
        if unit.prone:
            return Refusal(f"{unit.name} has to stand up first.", RULE)
        if is_stranded(unit):
            return Refusal(f"{unit.name} can't move.", RULE)
        if not state.board:
            return None
        edge = state.force_of(seat).edge
        return way_home(state, unit) or Refusal(f"{unit.name} can't get off the {edge} edge in this move.", RULE)

    def follow(self, plan: tuple[Pace, Course] | None, state: Battle, table: Table) -> None:
        unit = state.units[self.unit]
        unit.phase.acted = True
        if plan:
            pace, course = plan
            come_out(state, table, unit)
            unit.turn.moved = course.how
            if course.path.entered and not travel(table, pace, course, stops=False):
                return
        unit.hidden = False
        positions.take_off(unit)
        edge = state.force_of(unit.seat).edge
        table.record(MISHAP, "{unit} withdraws by the {edge} edge.", unit=unit.name, edge=edge)

    def describe(self, state: Battle) -> str:
        return f"Withdraw {self.unit} by the home edge"


def way_home(battle: Battle, unit: Unit) -> tuple[Pace, Course] | None:
    """On a board: a move that takes it off its home edge, with as few rolls as may be."""
    moves = (Move(unit.name, how) for how in ("walked", "ran", "jumped"))
    paces = (move.pace(battle) for move in moves if not move.why_not_this_way(unit))
    ways = []
    for pace in paces:
        if course := pace.home():
            ways.append((pace, course))
            if not course.path.rolls:
                break
    return min(ways, key=lambda way: len(way[1].path.rolls), default=None)


def _why_not_on_foot(battle: Battle, unit: Unit) -> Refusal | None:
    if battle.board:
        return Refusal("On screen, the referee sees for itself when a pilot escapes or is captured.", EJECTING)
    return None if unit.pilot.fate == "ejected" else Refusal(f"{unit.pilot.name} isn't on foot.", EJECTING)


class Escape(Order[Battle]):
    """At any time: the pilot of `unit` has walked to the home edge."""

    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return why_not_theirs(state, seat, self.unit) or _why_not_on_foot(state, state.units[self.unit])

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        escape(state, table, state.units[self.unit])

    def describe(self, state: Battle) -> str:
        return f"The pilot of {self.unit} reaches the home edge"


class Capture(Order[Battle]):
    """At any time: the pilot of `unit` has ended a turn in the hex of one of this seat's units."""

    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit) or _why_not_on_foot(state, state.units[self.unit]):
            return refusal
        if not state.are_enemies(seat, state.units[self.unit].seat):
            return Refusal("Only an enemy captures a pilot.", EJECTING)
        return _why_gone(state, seat, EJECTING)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        capture(table, state.units[self.unit], seat)

    def describe(self, state: Battle) -> str:
        return f"Capture the pilot of {self.unit}"


def escape(battle: Battle, table: Table, unit: Unit) -> None:
    unit.pilot.fate, unit.pilot.hex = "escaped", None
    table.say("{pilot} escapes by the {edge} edge.", pilot=unit.pilot.name, edge=battle.force_of(unit.seat).edge)


def capture(table: Table, unit: Unit, captor: str) -> None:
    unit.pilot.fate, unit.pilot.captor, unit.pilot.hex = "captured", captor, None
    table.say("{captor} captures {pilot}.", captor=captor, pilot=unit.pilot.name)


def _why_gone(battle: Battle, seat: str, rule: str) -> Refusal | None:
    return None if seat in seats_present(battle) else Refusal("You have no unit left on the field.", rule)


def _why_unanswered(battle: Battle, seat: str) -> Refusal | None:
    own = [unit for unit in battle.fighting if unit.seat == seat]
    shoved = {unit.phase.collision.target for unit in battle.units.values() if unit.phase.collision}
    if any(unit.phase.incoming or unit.name in shoved for unit in own):
        return Refusal("An attack on your unit has yet to take effect. Concede when the phase is over.", RULE)
    if battle.board and any(
        unit.turn.heat and heat_after(unit) >= unit.tables.heat_scale.first_shutdown for unit in own
    ):
        return Refusal("Your unit is overheating. Concede when this turn's heat phase is over.", RULE)
    if battle.board and any(unit.turn.point_blank and unit.turn.fired for unit in own):
        return Refusal("You have fired from ambush. Concede in the next turn, when the enemy has answered.", RULE)
    if battle.phase == "movement" or not any(unit.phase.attacked for unit in own):
        return None
    if any(not unit.phase.acted and battle.are_enemies(seat, unit.seat) for unit in battle.fighting):
        return Refusal("Attacks are simultaneous, and you have made one. Concede when the enemy has made theirs.", RULE)
    return None


class Concede(Order[Battle]):
    """All of this seat's units leave, but for those that can't."""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return _why_gone(state, seat, RULE) or _why_unanswered(state, seat)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        table.say("{seat} concedes.", seat=seat)
        for unit in (unit for unit in state.fighting if unit.seat == seat):
            come_out(state, table, unit)
            settle(state, table, unit)  # the damage that it has just taken
            if unit.status != "fighting":
                continue
            if is_immobile(unit) or is_stranded(replace(unit, heat=0)):  # heat only delays it
                unit.status = "abandoned"
                table.say("{unit} can't get away, and is left behind.", unit=unit.name)
            else:
                positions.take_off(unit)
        force = state.force_of(seat)
        force.conceded = set(force.seats).isdisjoint(seats_present(state))


def seats_present(battle: Battle) -> list[str]:
    return list(dict.fromkeys(unit.seat for unit in battle.fighting))


def is_decided(battle: Battle) -> bool:
    for unit in battle.units.values():
        if unit.status == "fighting":
            for enemy in battle.rosters[unit.seat].enemies:
                if enemy.status == "fighting":
                    return False
    return True


def why_drawn(battle: Battle) -> str | None:
    """At the end of a turn."""
    if battle.turn - battle.last_damage >= QUIET_TURNS:
        return f"{QUIET_TURNS} turns in a row have passed without damage."
    if battle.options.turn_limit and battle.turn >= battle.options.turn_limit:
        return f"the limit of {counted(battle.options.turn_limit, 'turn')} is reached."
    return None


def finish(battle: Battle, table: Table, drawn: str | None = None) -> None:
    """Pilots who are still on the map go with the field. If nobody holds it, they all get home."""
    holders = [] if drawn else seats_present(battle)
    winners = [seat for force in battle.forces if set(force.seats) & set(holders) for seat in force.seats]
    for unit in battle.units.values():
        if battle.board:
            come_out(battle, table, unit)
        left_aboard = unit.pilot.fate == "aboard" and unit.status in ("destroyed", "abandoned")
        if left_aboard or unit.pilot.fate == "ejected":
            if holders and all(battle.are_enemies(unit.seat, holder) for holder in holders):
                capture(table, unit, holders[0])
            else:
                unit.pilot.fate, unit.pilot.hex = "escaped", None
                table.say("{pilot} is rescued.", pilot=unit.pilot.name)
    if winners:
        reason = f"{listed(winners)} {'holds' if len(winners) == 1 else 'hold'} the field."
    else:
        reason = "A draw: " + (drawn or "no side has a unit left.")
    battle.result, battle.goes, battle.point_blank, battle.ambushers = Result(winners, reason), [], None, []
    table.record(BATTLE, "{reason}", reason=reason)


ORDERS = (Eject, Withdraw, Escape, Capture, Concede)
