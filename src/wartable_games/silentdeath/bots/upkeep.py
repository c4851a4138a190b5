"""After a battle: crews first, then repairs and ammunition for the ships that are likely to fight again."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.bots.strength import when_refitted
from wartable_games.silentdeath.rules import crews, dockyard, improvement, magazines
from wartable_games.silentdeath.rules.state import Campaign, Ship

SKILL_IN_BATTLE = 3  # points: about what one of skill adds to a fighter's strength


def battles_to_come(state: Campaign) -> int | None:
    limit = state.options.session_limit
    return limit and limit - state.number


def crew(state: Campaign, seat: str, ships: list[Ship]) -> Ideas[Campaign]:
    for ship in ships:
        if not all(ship.crew):
            for spare in sorted(state.players[seat].spares, key=lambda spare: -spare.piloting - spare.gunnery):
                yield Decision(crews.Transfer(spare.id, ship.id), f"{spare.name} adds to our TPV only aboard a ship.")
            yield Decision(crews.Hire(ship.id), f"{ship.name} can't fly with an empty seat.")


def promotions(state: Campaign, seat: str) -> Ideas[Campaign]:
    """A point of skill is a point of TPV, and while there are battles to come it is worth more."""
    price, purse = state.tables.improvement, int(state.players[seat].purse)
    if price > min(purse, 1 if battles_to_come(state) == 0 else SKILL_IN_BATTLE):
        return
    members = state.crew_of(seat)
    if any(member.may_roll for member in members):
        yield Decision(improvement.RollForSurvivors(), "The rolls are free, and a lower skill is the likelier to rise.")
    if rises := [member.id for member in members if member.may_improve]:
        order = improvement.ImproveAll(rises[: purse // price] if price else rises)
        yield Decision(order, "A point of skill is a point of TPV, and tells in every battle.")


def _needs_work(state: Campaign, ship: Ship) -> bool:
    return _can_be_mended(ship) or ship.ammunition != state.classes[ship.ship_class].loaded


def _can_be_mended(ship: Ship) -> bool:
    return ship.damage > 0 and ship.fought and not ship.hulk


def _line_and_reserve(state: Campaign, ships: list[Ship]) -> tuple[list[Ship], list[Ship]]:
    """The best ships, as many as the largest operation could take; and the rest, the worst first."""
    values = {ship.id: state.tpv(ship) for ship in ships}
    reserve = sorted(ships, key=lambda ship: (when_refitted(state, ship) / values[ship.id], ship.fought))
    line, room = [], sum(values.values()) * max(state.tables.percent.values()) / 100
    while reserve and room > 0:
        line.append(reserve.pop())
        room -= values[line[-1].id]
    return line, reserve


def _parts(state: Campaign, ship: Ship, reserve: list[Ship]) -> Ideas[Campaign]:
    """A donor keeps its TPV while it has a box. But a sound one may be needed yet, unless only one battle is left."""
    is_short = dockyard.Repair(ship.id).price(state) > state.players[ship.owner].purse
    for donor in reserve:
        is_spare = donor.hulk or 2 * donor.damage >= state.design(donor).boxes or battles_to_come(state) == 1
        boxes = min(ship.damage, (state.boxes_left(donor) - 1) // state.tables.repairs.donor_boxes_per_box)
        if donor.ship_class == ship.ship_class and boxes > 0 and (is_spare or is_short):
            reason = f"Parts from {donor.name} are free: it is unlikely to fight again, and keeps its TPV."
            yield Decision(dockyard.Cannibalize(donor.id, ship.id, boxes), reason)


def _spare_rounds(state: Campaign, ship: Ship, reserve: list[Ship]) -> Ideas[Campaign]:
    for _, load, room in magazines.room_in(state, [ship]):
        for source in reserve:
            if rounds := min(room, source.ammunition.get(load.name, 0)):
                reason = f"{source.name} is in reserve, so its ammunition is of more use aboard {ship.name}."
                yield Decision(magazines.MoveAmmunition(source.id, ship.id, load.name, rounds), reason)


def repairs_and_reloads(state: Campaign, ships: list[Ship]) -> Ideas[Campaign]:
    """They restore more strength than the same points would buy in new ships. What is free comes first."""
    if battles_to_come(state) == 0 or not (needy := {ship.id for ship in ships if _needs_work(state, ship)}):
        return
    line, reserve = _line_and_reserve(state, ships)
    line = [ship for ship in line if ship.id in needy]
    for ship in line:
        if _can_be_mended(ship) and state.tables.repairs.points_per_box:
            yield from _parts(state, ship, reserve)
        yield from _spare_rounds(state, ship, reserve)
    if len(line) == len(needy):
        yield Decision(dockyard.Refit(), "Whole ships with full magazines win more battles than those points in hulls.")
    for ship in line:
        yield Decision(magazines.Reload(ship.id), f"{ship.name} needs its ammunition more than we need another hull.")
        yield Decision(
            dockyard.Repair(ship.id), f"{ship.name} can be repaired only now, after a battle that it fought."
        )
