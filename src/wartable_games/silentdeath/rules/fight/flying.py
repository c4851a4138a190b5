"""A ship's move: it spends its drive on hexes and on turning, leaves by its own edge, or is abandoned."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.hexes.grid import COMPASS, Facing, Hex, offset
from wartable_games.silentdeath.rules.battle import why_cant_leave
from wartable_games.silentdeath.rules.display import display_of, keep
from wartable_games.silentdeath.rules.fight.board import EDGES, course, hexsides, shifted, ways_off, within_reach
from wartable_games.silentdeath.rules.fight.checks import fight_of, why_cant_stop, why_not_now
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign

RULE = "silentdeath.fight.flying"


def to_move(state: Campaign, seat: str) -> list[str]:
    """A player's ships that have a pilot, and have yet to move in this turn."""
    waiting = fight_of(state).to_move
    return [ship for ship in state.session.forces[seat] if ship in waiting]


def handling(state: Campaign, ship: str) -> tuple[int, int]:
    """Of a ship with a pilot: its drive, and what turning by one hexside costs."""
    own = state.ships[ship]
    assert own.crew[0]
    is_marked = ship in state.session.reports  # most aren't, and this is asked for very often
    drive = display_of(state, own).drive if is_marked else state.classes[own.ship_class].drives[own.damage]
    return drive, state.tables.fight.turn_cost[own.crew[0].piloting - 1]


def cost_of(start: Place, to: Hex, facing: int, turn_cost: int) -> int:
    hexes, turns = course(*offset(start.hex, to), start.facing, facing)
    return hexes + turns * turn_cost


def destinations(state: Campaign, ship: str) -> dict[Hex, dict[int, int]]:
    """Every hex in which a ship can end its move, with the drive that each facing there costs. For reading only."""
    places, rules = fight_of(state).places, state.tables.fight
    start, taken = places[ship], {place.hex for other, place in places.items() if other != ship}
    return {
        place: costs
        for across, down, costs in within_reach(start.facing, *handling(state, ship))
        if (place := shifted(rules, start.hex, across, down)) and place not in taken
    }


def cost_to_leave(state: Campaign, ship: str, start: Place) -> int:
    """The drive that takes a ship from `start` off its own edge."""
    side, (_, turn_cost) = state.session.side_of(state.ships[ship].owner), handling(state, ship)
    ways = ways_off(state.tables.fight, side, start.hex)
    return min([hexes + turn_cost * hexsides(start.facing, heading) for heading, hexes in ways])


def _why_cant_move(state: Campaign, seat: str, ship: str) -> Refusal | None:
    if refusal := why_not_now(state, seat, "movement", ship):
        return refusal
    fight = fight_of(state)
    if ship in fight.to_move:
        return None
    own = state.ships[ship]
    if ship not in fight.places:
        return Refusal(f"{own.name} isn't on the map.", RULE)
    return Refusal(f"{own.name} has {'moved in this turn' if display_of(state, own).pilot else 'no pilot'}.", RULE)


def _has_moved(state: Campaign, ship: str) -> None:
    fight = fight_of(state)
    fight.to_move.remove(ship)
    del fight.movers[0]
    state.pending = []


class Fly(Order[Campaign]):
    """By the shortest way. A ship stays where it is by naming its own hex."""

    ship: str
    to: Hex
    facing: Facing

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := _why_cant_move(state, seat, self.ship) or why_cant_stop(state, self.ship, self.to, RULE):
            return refusal
        drive, turn_cost = handling(state, self.ship)
        if (cost := cost_of(fight_of(state).places[self.ship], self.to, self.facing, turn_cost)) > drive:
            return Refusal(f"That takes {cost} drive, and {state.ships[self.ship].name} has {drive}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        fight = fight_of(state)
        start = fight.places[self.ship].hex
        fight.places[self.ship] = Place(self.to, self.facing, start)
        fight.to_fire.insert(0, self.ship)
        if table.keeps_log:
            template = "{seat}'s {ship} " + ("stays in" if start == self.to else "flies to") + " {to}, facing {facing}."
            table.say(template, seat=seat, ship=state.ships[self.ship].name, to=self.to, facing=COMPASS[self.facing])
        _has_moved(state, self.ship)

    def describe(self, state: Campaign) -> str:
        name, stays = state.ships[self.ship].name, fight_of(state).places[self.ship].hex == self.to
        return f"{f'Hold {name} in' if stays else f'Fly {name} to'} {self.to}, facing {COMPASS[self.facing]}"


class Disengage(Order[Campaign]):
    """Fly off one's own edge."""

    ship: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := _why_cant_move(state, seat, self.ship) or why_cant_leave(state, seat):
            return refusal
        drive, _ = handling(state, self.ship)
        if (cost := cost_to_leave(state, self.ship, fight_of(state).places[self.ship])) > drive:
            name, edge = state.ships[self.ship].name, EDGES[state.session.side_of(seat)]
            return Refusal(f"Leaving by the {edge} edge takes {cost} drive, and {name} has {drive}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship = state.ships[self.ship]
        keep(state, display_of(state, ship).after_leaving(state.session.turn))
        del fight_of(state).places[self.ship]
        table.say("{seat}'s {ship} leaves the map.", seat=seat, ship=ship.name)
        _has_moved(state, self.ship)

    def describe(self, state: Campaign) -> str:
        return f"Fly {state.ships[self.ship].name} off the map"


class AbandonShip(Order[Campaign]):
    """In place of its move, the whole crew take to their life pods."""

    ship: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return _why_cant_move(state, seat, self.ship)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship = state.ships[self.ship]
        keep(state, display_of(state, ship).after_ejecting())
        table.say("The crew of {seat}'s {ship} eject, and leave it adrift.", seat=seat, ship=ship.name)
        _has_moved(state, self.ship)

    def describe(self, state: Campaign) -> str:
        return f"Eject from {state.ships[self.ship].name}"
