"""Dials and altitude."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.tabletop import bases, terrain
from wartable.tabletop.shapes import Base
from wartable_games.tcs.bots.appraisal import WORTH, Appraisal, Forecast
from wartable_games.tcs.bots.worth import Idea, value
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.maneuvers import Maneuver, Scale, Shape
from wartable_games.tcs.rules.profiles import Profile
from wartable_games.tcs.rules.state import Altitude, Battle, Unit
from wartable_games.tcs.rules.turn import turn_limit

HORIZON = 4  # turns: enough to fly a square
PLACES_KEPT = 4096
STRESS = 1.0  # a token, which costs an action
BUMP = 1.0  # running into a friend
LINED_UP = 2.0  # pointing at the enemy for next turn, against pointing away
LANDING = 8  # being low with a squad to set down
UNDERFOOT = 9  # inches: an enemy so near will be overshot


def dials(appraisal: Appraisal, ship: Unit, enemies: Sequence[Forecast]) -> Iterator[Idea]:
    state = appraisal.state
    planned = [(state.units[name].base, dial) for name, dial in state.sealed[ship.seat].dials.items()]
    friends = [dial.end(base, state.scale) for base, dial in planned if base]
    for maneuver in ship.flyable:
        order, flown = flight.dial(ship, maneuver), after(state, ship, maneuver)
        if not flown.base:
            worth = -flown.stress - maneuver.speed / 100
            yield Idea(order, worth, "without a view of the table, slow and easy is safest")
            continue
        idea = _arrival(appraisal, order, flown, _altitudes(state), enemies)
        idea.worth -= BUMP * any(bases.overlaps(flown.base, friend) for friend in friends)
        yield idea


def after(state: Battle, ship: Unit, dial: Maneuver) -> Unit:
    """The ship once it has flown, if nothing is in its way."""
    stress = flight.stress_after(state, ship, ship.profile.maneuvers[dial])
    return replace(ship, base=ship.base and dial.end(ship.base, state.scale), stress=stress)


def next_to_fly(state: Battle) -> Unit:
    """Of ships with equal skill, one whose way is clear."""

    def is_blocked(ship: Unit) -> bool:
        dial = state.sealed[ship.seat].dials[ship.name]
        return bool(ship.base and flight.landing(state, ship, dial, ship.altitude)[1])

    ships = state.eligible
    return next((ship for ship in ships[:-1] if not is_blocked(ship)), ships[-1])


def flights(appraisal: Appraisal, ship: Unit, enemies: Sequence[Forecast]) -> Iterator[Idea]:
    """The dial is set, so only the altitude is left to choose."""
    state = appraisal.state
    dial = state.sealed[ship.seat].dials[ship.name]
    for altitude in sorted(_altitudes(state), key=lambda each: each != ship.altitude):
        order = flight.Fly(ship.name, None if altitude == ship.altitude else altitude)
        end, struck = flight.landing(state, ship, dial, altitude) if ship.base else (None, None)
        flown = replace(ship, base=end, touching=[struck.name] if struck else [])
        idea = _arrival(appraisal, order, flown, [altitude], enemies)
        idea.worth -= BUMP * bool(struck)
        yield idea


def _altitudes(state: Battle) -> Sequence[Altitude]:
    return ("high", "low") if state.mode == "ground" else ("high",)


def _arrival(
    appraisal: Appraisal, order: Order[Battle], ship: Unit, altitudes: Sequence[Altitude], enemies: Sequence[Forecast]
) -> Idea:
    """What it is worth to have the ship there, at the best of the altitudes."""
    state = appraisal.state
    if ship.base and (risk := peril(state, ship, ship.base)):
        return Idea(order, -100 * risk * value(state, ship), "no other course keeps it on the table for longer")
    idea = max((_at(appraisal, order, replace(ship, altitude=each), enemies) for each in altitudes), key=WORTH)
    idea.worth += LINED_UP * _alignment(ship, enemies) - STRESS * ship.stress
    return idea


def _at(appraisal: Appraisal, order: Order[Battle], ship: Unit, enemies: Sequence[Forecast]) -> Idea:
    state = appraisal.state
    exchange = appraisal.exchange(ship, enemies)
    attack, height = exchange.attack, f"at {ship.altitude} altitude " * (state.mode == "ground")
    if ship.altitude == "low" and not ship.stress and any(each.carrier == ship.name for each in state.units.values()):
        return Idea(order, exchange.worth + LANDING, "at low altitude it can set a squad down")
    if attack.target:
        reason = f"{height}its best target is {attack.target}, at about {attack.hit:.0%} to hit"
    else:
        reason = f"no good shot is likely, but {height}it is {'exposed least' if exchange.threat else 'out of danger'}"
    return Idea(order, exchange.worth, reason)


def _alignment(ship: Unit, enemies: Sequence[Forecast]) -> float:
    """From 1, with an enemy dead ahead and not too near, down to 0."""
    best = 0.0
    for places in enemies:
        if ship.base and (there := places[0].base):
            off = bases.degrees_off(ship.base, there.centre)
            best = max(best, (1 - off / 180) * min(dist(ship.base.centre, there.centre) / UNDERFOOT, 1))
    return best


def peril(state: Battle, ship: Unit, base: Base) -> int:
    """0 if it can stay on the table to the horizon, or the battle's end. Otherwise, more the sooner it is off."""
    turns = min(HORIZON, turn_limit(state) - state.turn) if turn_limit(state) else HORIZON
    return _turns_short(terrain.layout(state.field), state.scale, ship.profile, base, max(turns, 0))


@lru_cache(maxsize=PLACES_KEPT)
def _turns_short(laid: terrain.Layout, scale: Scale, profile: Profile, base: Base, turns: int) -> int:
    if not terrain.on_table(laid.field, base):
        return turns + 1
    least = turns
    for maneuver in _ways_out(profile):
        if not least:
            break
        least = min(least, _turns_short(laid, scale, profile, maneuver.end(base, scale), turns - 1))
    return least


@lru_cache
def _ways_out(profile: Profile) -> list[Maneuver]:
    """The likeliest first."""
    easy = [maneuver for maneuver, colour in profile.maneuvers.items() if colour != "red"]
    return sorted(easy, key=lambda maneuver: (maneuver.shape is not Shape.TURN, maneuver.speed))
