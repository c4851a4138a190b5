"""Hidden units. Their places are written on paper at a table, and kept in `sealed` on a board."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable.hexes.grid import COMPASS, Hex, distance
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.state import Battle, Force, Place, Unit
from wartable_games.battletech.rules.turn import why_no_unit, why_not_theirs
from wartable_games.battletech.rules.units.condition import can_act

RULE = "battletech.ruling.9"
SETTING_UP = "battletech.ruling.8"


def units_of(battle: Battle, force: Force) -> list[Unit]:
    return [unit for unit in battle.rosters[force.seats[0]].units if unit.status == "fighting"]


def most_hidden(battle: Battle, force: Force) -> int:
    return len(units_of(battle, force)) // 2


def seats_to_hide(battle: Battle) -> list[str]:
    return [seat for force in battle.forces if force.may_hide and most_hidden(battle, force) for seat in force.seats]


def conceal(battle: Battle, table: Table, unit: Unit, place: Place) -> None:
    seats = battle.force_of(unit.seat).seats
    unit.hidden = True
    for seat in seats:
        battle.sealed.setdefault(seat, {})[unit.name] = place
    told = "{unit} hides in {hex}, facing {way}."
    table.whisper(seats, told, unit=unit.name, hex=place.hex, way=COMPASS[place.facing])
    table.say("{unit} is hidden.", unit=unit.name)


def come_out(battle: Battle, table: Table, unit: Unit) -> None:
    if not unit.hidden:
        return
    place, unit.hidden = battle.place_of(unit), False
    if not place:
        table.say("{unit} is revealed.", unit=unit.name)
        return
    for seat, hideouts in list(battle.sealed.items()):
        if hideouts.pop(unit.name, None) and not hideouts:
            del battle.sealed[seat]
    positions.put(battle, unit, place)
    table.reveal(unit.seat)
    table.say("{unit} is revealed in {hex}.", unit=unit.name, hex=place.hex)


def hideouts(battle: Battle) -> list[tuple[Unit, Place]]:
    names = {name: place for each in battle.sealed.values() for name, place in each.items()}
    return [(unit, names[name]) for name, unit in battle.units.items() if name in names] if names else []


def uncover(battle: Battle, table: Table, where: Hex) -> None:
    for unit, place in hideouts(battle):
        if place.hex == where:
            come_out(battle, table, unit)


def note_search(battle: Battle, table: Table) -> None:
    """To find nothing also tells something, so the searcher can't freely undo it."""
    for seat in battle.sealed:
        if battle.sealed[seat]:
            table.reveal(seat)


def run_into(battle: Battle, table: Table, mover: Unit, where: Hex) -> bool:
    """Reveal any other side's units in a hex that `mover` would enter. Was there one?"""
    own = battle.force_of(mover.seat).seats
    found = [unit for unit, place in hideouts(battle) if place.hex == where and unit.seat not in own]
    for unit in found:
        _spring(battle, table, unit, mover)
    return bool(found)


def stop_beside(battle: Battle, table: Table, mover: Unit) -> None:
    for unit, place in hideouts(battle):
        if mover.place and distance(place.hex, mover.place.hex) <= 1 and battle.are_enemies(unit.seat, mover.seat):
            _spring(battle, table, unit, mover)


def _spring(battle: Battle, table: Table, unit: Unit, mover: Unit) -> None:
    come_out(battle, table, unit)
    if battle.phase == "movement" and battle.are_enemies(unit.seat, mover.seat):
        battle.ambushers.append(unit.name)


class Hide(Order[Battle]):
    """Choose all of a side's hidden units, or none."""

    units: Annotated[tuple[str, ...], Meta(max_length=300)] = ()

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if state.board:
            return Refusal("On screen, a unit is hidden as it is set up.", SETTING_UP)
        if state.phase != "setup" or seat not in seats_to_hide(state):
            return Refusal("Only a defender hides units, once, before the first turn.", SETTING_UP)
        force = state.force_of(seat)
        for name in self.units:
            if refusal := why_no_unit(state, name):
                return refusal
            if state.units[name].seat not in force.seats:
                return Refusal(f"{name} is not on your side.", SETTING_UP)
        if len(set(self.units)) > (most := most_hidden(state, force)):
            return Refusal(f"At most {counted(most, 'unit')} can hide: half of the side, rounded down.", SETTING_UP)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        state.force_of(seat).may_hide = False
        for name in self.units:
            state.units[name].hidden = True
        table.say("{seat} hides {units}.", seat=seat, units=listed(dict.fromkeys(self.units)) or "nothing")

    def describe(self, state: Battle) -> str:
        return f"Hide {listed(self.units) or 'nothing'}"


class Reveal(Order[Battle]):
    """Put a hidden unit on the table, at any time. If an enemy has come up beside it, it may fire at once."""

    unit: str
    point_blank: bool = False

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_theirs(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if not unit.hidden:
            return Refusal(f"{unit.name} isn't hidden.", RULE)
        if not self.point_blank:
            return None
        if state.board:
            return Refusal("On screen, the referee offers a point-blank shot when there is one.", RULE)
        if state.point_blank:
            return Refusal(f"{state.point_blank} has a point-blank shot to take first.", RULE)
        moved = (other for other in state.fighting if other.turn.hexes)
        if state.phase not in ("movement", "weapons") or not any(state.are_enemies(seat, u.seat) for u in moved):
            return Refusal("A point-blank shot answers an enemy's move.", RULE)
        return None if can_act(unit) else Refusal(f"{unit.name} is in no state to fire.", RULE)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        come_out(state, table, unit)
        if self.point_blank:
            state.point_blank, unit.turn.point_blank, unit.phase.acted = unit.name, True, False
            table.say("{unit} takes a point-blank shot, and does nothing else this turn.", unit=unit.name)

    def describe(self, state: Battle) -> str:
        return f"Reveal {self.unit}" + " for a point-blank shot" * self.point_blank


ORDERS = (Hide, Reveal)
