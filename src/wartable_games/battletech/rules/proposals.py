"""Orders worth offering. At a table the referee can't see what is possible, so these are only likely ones."""

from collections.abc import Iterable, Iterator

from wartable.engine.orders import Order
from wartable_games.battletech.rules import anti_mech, condition, electronics, field_repairs, firing, physical, speeds
from wartable_games.battletech.rules.ending import Capture, Eject, Escape, Withdraw
from wartable_games.battletech.rules.hiding import Hide, Reveal, most_hidden, units_of
from wartable_games.battletech.rules.movement import Move
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.turn import Pass, targets


def has_a_decision(battle: Battle, unit: Unit) -> bool:
    """As a phase begins."""
    if unit.turn.point_blank or not unit.pilot.conscious:
        return False
    if battle.phase == "movement":
        return unit.design.kind == "mech" or not speeds.is_stranded(unit)  # a 'Mech's pilot can always eject
    if not condition.can_act(unit) or not targets(battle, unit):
        return False
    return any(True for _ in _attacks(battle, unit))


def proposals(battle: Battle, seat: str, units: Iterable[Unit]) -> Iterator[Order[Battle]]:
    """For those of the seat's units that are up, or for some of them."""
    if battle.phase == "setup":
        yield from _hidings(battle, seat)
        return
    for unit in units:
        yield from _for_unit(battle, unit)
    yield Pass()
    for unit in battle.units.values():
        if unit.hidden and unit.seat == seat:
            yield from (Reveal(unit.name), Reveal(unit.name, point_blank=True))
        if unit.pilot.fate == "ejected" and battle.phase == "movement":
            yield (Escape if unit.seat == seat else Capture)(unit.name)


def _hidings(battle: Battle, seat: str) -> Iterator[Hide]:
    force = battle.force_of(seat)
    names = tuple(unit.name for unit in units_of(battle, force))
    return map(Hide, dict.fromkeys([(), *zip(names), names[: most_hidden(battle, force)]]))


def _attacks(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    yield from (physical if battle.phase == "physical" else firing).proposals(battle, unit)
    yield from anti_mech.proposals(battle, unit)
    yield from field_repairs.proposals(battle, unit)


def _for_unit(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    if battle.point_blank or battle.phase != "movement":
        yield from _attacks(battle, unit)
    else:
        yield from moves(unit)
        yield from electronics.proposals(battle, unit)
        if _is_in_a_bad_way(unit):
            yield from (Withdraw(unit.name), Eject(unit.name))


def moves(unit: Unit) -> Iterator[Move]:
    """Each way of moving, as far as it goes."""
    name, abilities = unit.name, unit.pilot.abilities
    yield Move(name)
    ways = [Move(name, "walked"), Move(name, "ran"), Move(name, "jumped")]
    if condition.has(unit, "masc"):
        ways.append(Move(name, "ran", masc=True))
    if "speed_demon" in abilities:
        ways.append(Move(name, "ran", speed_demon=True))
    if "acrobat" in abilities:
        ways.append(Move(name, "jumped", acrobat=True))
    for way in ways:
        if points := way.points(unit):
            way.stand_up = unit.prone
            way.hexes = max(0, points - unit.turn.spent - speeds.STAND_UP_MP * unit.prone)
            yield way


def _is_in_a_bad_way(unit: Unit) -> bool:
    return not all(unit.sheet.structure.values()) or speeds.is_stranded(unit)
