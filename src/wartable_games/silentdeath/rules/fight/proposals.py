"""Ready orders in the battle. Of the hundreds of moves that a ship has, they are the plain ones: turn, then fly."""

from collections.abc import Iterator
from functools import cache

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable_games.silentdeath.rules.battle import WEAK_DRIVES, why_cant_leave
from wartable_games.silentdeath.rules.fight import firing, flying, setting_up
from wartable_games.silentdeath.rules.fight.board import STEPS, hexsides, shifted
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.weapons import Weapon

READY_PLACES = 3

Move = tuple[int, int, int]  # across, down, and the facing


@cache
def _plain_moves(facing: int, drive: int, turn_cost: int) -> tuple[Move, ...]:
    """On each heading, as far as the drive goes and half as far; and staying put."""
    moves = [
        (across * hexes, down * hexes, heading)
        for heading, (across, down) in enumerate(STEPS)
        if (left := drive - turn_cost * hexsides(facing, heading)) >= 0
        for hexes in (left, left // 2)
    ]
    return tuple(dict.fromkeys([*moves, (0, 0, facing)]))


def _flight(state: Campaign, fight: Fight, ship: str, move: Move) -> flying.Fly | None:
    to = shifted(state.tables.fight, fight.places[ship].hex, move[0], move[1])
    return flying.Fly(ship, to, move[2]) if to and fight.ship_at(to) in (None, ship) else None


def _ways_out(state: Campaign, seat: str, ship: str, drive: int) -> list[Order[Campaign]]:
    orders: list[Order[Campaign]] = [flying.AbandonShip(ship)] if drive in WEAK_DRIVES else []
    if not why_cant_leave(state, seat):
        orders.append(flying.Disengage(ship))
    return orders


def _can_save(weapons: list[Weapon]) -> bool:
    """Do some use ammunition, and others none?"""
    return len({weapon.uses is None for weapon in weapons}) > 1


def volleys(state: Campaign, ship: str) -> list[firing.Fire]:
    """At each target with everything, and without using ammunition; and last, holding fire."""
    in_reach, found = firing.targets(state, ship), []
    for target, weapons in in_reach.items():
        found.append(firing.volley(ship, in_reach, target))
        if _can_save(weapons):
            found.append(firing.volley(ship, in_reach, target, saving=True))
    return [*(each for place, each in enumerate(found) if each not in found[:place]), firing.Fire(ship)]


def _placings(state: Campaign, seat: str) -> list[setting_up.PlaceShip]:
    ship, zone = setting_up.to_place(state, seat)[0], setting_up.zone(state, seat)
    return [setting_up.PlaceShip(ship, place) for place in zone[:: len(zone) // READY_PLACES + 1]]


def proposals(state: Campaign, fight: Fight, seat: str) -> Iterator[Order[Campaign]]:
    if fight.step == "fire":
        yield from volleys(state, fight.to_fire[0])
    elif fight.step == "setup":
        yield setting_up.LineUp()
        yield from _placings(state, seat)
    else:
        for ship in flying.to_move(state, seat):
            drive, turn_cost = flying.handling(state, ship)
            moves = _plain_moves(fight.places[ship].facing, drive, turn_cost)
            yield from filter(None, (_flight(state, fight, ship, move) for move in moves))
            yield from _ways_out(state, seat, ship, drive)


def any_choice(state: Campaign, fight: Fight, seat: str, random_source: RandomSource) -> Order[Campaign] | None:
    """One of the `proposals`, without building the others."""
    if fight.step == "fire":
        in_reach = firing.targets(state, ship := fight.to_fire[0])
        target = [*in_reach, None][int(random_source() * (len(in_reach) + 1))]
        if not target:
            return firing.Fire(ship)
        return firing.volley(ship, in_reach, target, saving=_can_save(in_reach[target]) and random_source() < 0.5)
    if fight.step == "setup":
        if random_source() < 0.5:
            return setting_up.LineUp()
        placings = _placings(state, seat)
        return placings[int(random_source() * len(placings))]
    ships = flying.to_move(state, seat)
    ship = ships[int(random_source() * len(ships))]
    drive, turn_cost = flying.handling(state, ship)
    moves = _plain_moves(fight.places[ship].facing, drive, turn_cost)
    while True:  # staying put is always allowed
        drawn = int(random_source() * (len(moves) + 1))
        if drawn < len(moves):
            if flight := _flight(state, fight, ship, moves[drawn]):
                return flight
        elif ways := [way for way in _ways_out(state, seat, ship, drive) if not way.why_not(state, seat)]:
            return ways[-1]
