"""Where a ship flies: to where it deals most for what it takes, and from where it can still get home."""

from collections.abc import Iterator
from functools import cache, lru_cache
from operator import attrgetter

from msgspec import Struct

from wartable.bots.bot import Decision, Ideas
from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex, distance, neighbours, offset
from wartable_games.silentdeath.bots.fight.firepower import ASTERN, Firepower, sighting
from wartable_games.silentdeath.bots.fight.leaving import exit_for, why_eject
from wartable_games.silentdeath.bots.fight.situation import Situation
from wartable_games.silentdeath.rules.fight.board import STEPS, hexsides, shifted, within_reach
from wartable_games.silentdeath.rules.fight.flying import AbandonShip, Disengage, Fly, handling, to_move
from wartable_games.silentdeath.rules.fight.shots import is_slow
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign

ENEMIES_WATCHED = 4  # the nearest
HEXES_SAMPLED = 12  # from all that are in reach, beside the plain moves and those on an enemy's tail
YET_TO_MOVE = 0.4  # what an exchange counts for, with an enemy whose place is a guess
SHARED_FIRE = 0.6  # of an enemy's fire is for this ship, if it has friends
CLOSING, TURNING = 0.004, 0.01  # of its TPV: for each hex from the nearest enemy, and each hexside that it faces away
DOGFIGHT = 5  # hexes: near enough
SPARE_DRIVE = 0.25  # is kept in hand on the way home, against damage

Offset = tuple[int, ...]  # across and down
WORTH = attrgetter("worth")


class Opponent(Struct, frozen=True):
    name: str
    place: Place  # where it will be when the firing starts
    is_slow: bool
    reach: int  # of the longer-ranged of the two ships
    ours: Firepower
    theirs: Firepower
    boxes: int
    per_box: float  # the TPV that a box of damage to it is worth
    certainty: float


class Move(Struct, frozen=True):
    worth: float  # in TPV, like the next
    cost: float  # for being late for its exit, or badly placed for the next turn
    place: Place
    target: Opponent | None
    dealt: float  # boxes, on average
    taken: float
    is_homeward: bool  # the need to leave has a say in it


# From one hex: an enemy, its bearing by our facing, our damage by that bearing, and its own, head on and from behind
Exchange = tuple[Opponent, tuple[int, ...], list[float], float, float]


@cache
def _shared(*numbers: int) -> tuple[int, ...]:
    """One copy of each offset and each set of facings, however many reaches have it."""
    return numbers


@lru_cache(maxsize=512)
def _reach(facing: int, drive: int, turn_cost: int) -> tuple[dict[Offset, tuple[int, ...]], tuple[Offset, ...]]:
    """The facings in which a ship can end at each offset; and a sample: the furthest on each heading, and a spread."""
    facings = {_shared(across, down): _shared(*costs) for across, down, costs in within_reach(facing, drive, turn_cost)}
    furthest = [
        (across * hexes, down * hexes)
        for heading, (across, down) in enumerate(STEPS)
        if (hexes := drive - turn_cost * hexsides(facing, heading)) > 0
    ]
    return facings, ((0, 0), *furthest, *list(facings)[:: len(facings) // HEXES_SAMPLED + 1])


class Flight:
    """The moves of one ship."""

    def __init__(self, now: Situation, ship: str) -> None:
        self.now, self.ship, self.own, self.start = now, ship, now.displays[ship], now.fight.places[ship]
        self.drive, self.turn_cost = handling(now.state, ship)
        self.exit, self.tpv = exit_for(now, ship), now.night.values[ship]
        self.per_box = now.caution * now.stake(ship) / self.own.boxes_left
        self.fire_share = SHARED_FIRE if now.friends[1:] else 1
        self.taken = {place.hex for other, place in now.fight.places.items() if other != ship}
        nearest = sorted(now.enemies, key=lambda enemy: distance(self.start.hex, now.fight.places[enemy].hex))
        self.opponents = [self._opponent(enemy) for enemy in nearest[:ENEMIES_WATCHED]]
        self.quarry = next((each.place.hex for each in self.opponents if each.per_box), None)
        self.is_chased = any(torpedo.target == ship for torpedo in now.torpedoes)

    def _opponent(self, ship: str) -> Opponent:
        """One that has yet to move is taken to fly half its drive straight on."""
        now, enemy, place = self.now, self.now.displays[ship], self.now.fight.places[ship]
        if will_move := ship in now.fight.to_move and enemy.drive > 0:
            (across, down), hexes = STEPS[place.facing], enemy.drive // 2
            ahead = shifted(now.rules, place.hex, across * hexes, down * hexes)
            place = Place(ahead or place.hex, place.facing, place.hex)
        gunfire, boxes = now.gunfire, enemy.boxes_left
        return Opponent(
            enemy.ship.name,
            place,
            is_slow(now.rules, place),
            reach=max(gunfire.ship(ship).reach, gunfire.ship(self.ship).reach),
            ours=gunfire.of(self.ship, ship),
            theirs=gunfire.of(ship, self.ship),
            boxes=boxes,
            per_box=now.stake(ship) / boxes,
            certainty=YET_TO_MOVE if will_move else 1,
        )

    def _lateness(self, to: Hex, facing: int) -> float:
        """The share of its TPV that it risks by being that far from its exit."""
        assert self.exit
        turns = self.now.way_out(self.now.side, to, facing, self.turn_cost) / self.drive
        is_too_late = turns > self.exit.in_turns
        return max(turns - self.exit.in_turns * (1 - SPARE_DRIVE), 0) + is_too_late

    def _exchanges(self, to: Hex, slow: bool) -> list[Exchange]:
        found = []
        for each in self.opponents:
            hexes, bearings, theirs = sighting(to, each.place.hex)
            if hexes <= each.reach:
                ours, share = theirs[each.place.facing], self.fire_share * each.certainty
                dealt = each.ours.by_bearing((hexes, ours == ASTERN, each.is_slow))
                head_on = each.theirs.by_bearing((hexes, False, slow))[ours]
                from_behind = head_on and each.theirs.by_bearing((hexes, True, slow))[ours]
                found.append((each, bearings, dealt, head_on * share, from_behind * share))
        return found

    def _best_facing(self, to: Hex, facings: tuple[int, ...]) -> Move:
        now, start = self.now, self.start.hex
        slow = is_slow(now.rules, Place(to, 0, start))
        exchanges, torpedoes = self._exchanges(to, slow), self.is_chased and now.torpedo_damage(self.ship, to, slow)
        far, heading = 0.0, None
        if self.quarry and now.turns_left:
            far, heading = CLOSING * max(distance(to, self.quarry) - DOGFIGHT, 0), direction(to, self.quarry)
        best = None
        for facing in facings:
            gain, target, dealt, taken = 0.0, None, 0.0, float(torpedoes)
            for each, bearings, ours, head_on, from_behind in exchanges:
                bearing = bearings[facing]
                taken += from_behind if bearing == ASTERN else head_on
                if (boxes := ours[bearing]) and (
                    worth := min(boxes, each.boxes) * each.per_box * each.certainty
                ) > gain:
                    gain, target, dealt = worth, each, boxes
            late = self._lateness(to, facing) if self.exit and self.drive else 0
            cost = self.tpv * (late or (0 if heading is None else far + TURNING * hexsides(facing, heading)))
            worth = gain - taken * self.per_box - cost
            if not best or worth > best.worth:
                best = Move(worth, cost, Place(to, facing, start), target, dealt, taken, late > 0)
        assert best
        return best

    def _moves_to(self, offsets: list[Offset]) -> list[Move]:
        rules, start = self.now.rules, self.start.hex
        facings, _ = _reach(self.start.facing, self.drive, self.turn_cost)
        return [
            self._best_facing(to, facings[each])
            for each in offsets
            if each in facings and (to := shifted(rules, start, *each)) and to not in self.taken
        ]

    def _tails(self) -> Iterator[Offset]:
        """Close behind each enemy that has moved."""
        for each in self.opponents:
            if each.certainty == 1 and each.per_box:
                x, y = offset(self.start.hex, each.place.hex)
                for astern in (2, 3, 4):
                    across, down = STEPS[(each.place.facing + astern) % 6]
                    yield x + 2 * across, y + 2 * down

    def best_moves(self) -> list[Move]:
        """From a sample of the hexes in reach, and then those round the best of them."""
        _, sample = _reach(self.start.facing, self.drive, self.turn_cost)
        tried = dict.fromkeys([*sample, *self._tails()])
        moves = self._moves_to(list(tried))
        around: tuple[Hex, ...] = neighbours(max(moves, key=WORTH).place.hex)
        moves += self._moves_to([each for to in around if (each := offset(self.start.hex, to)) not in tried])
        return sorted(moves, key=WORTH, reverse=True)

    def order(self, move: Move) -> Fly:
        return Fly(self.ship, move.place.hex, move.place.facing)

    def reason(self, move: Move) -> str:
        name, risk = self.own.ship.name, f"should take about {move.taken:.0f}" if move.taken >= 0.5 else "risks little"
        if self.exit and (move.is_homeward or (self.exit.in_turns <= 1 and not move.target)):
            return f"{name} makes for our edge, as {self.exit.why}."
        if move.target and move.dealt >= 0.5:
            guess = "" if move.target.certainty == 1 else " if that flies on"
            return (
                f"From there {name} should do about {move.dealt:.0f} damage to {move.target.name}{guess}, and {risk}."
            )
        if self.now.prizes:
            return f"{name} stays on the map, so that we keep the field and its prizes."
        if self.quarry and distance(move.place.hex, self.quarry) < distance(self.start.hex, self.quarry):
            return f"{name} has no good shot yet, and closes with the enemy."
        return f"{name} has no good shot, and keeps out of the worst of the enemy's fire."


def moves(now: Situation, seat: str) -> Ideas[Campaign]:
    """Best first. The slowest ship moves first, as the fastest gains most by seeing where the enemy has gone."""
    ship = min(to_move(now.state, seat), key=lambda ship: now.displays[ship].drive)
    flight, name = Flight(now, ship), now.state.ships[ship].name
    if flight.exit and not flight.exit.in_turns:
        yield Decision(Disengage(ship), f"{name} leaves now, as {flight.exit.why}.")
    best = flight.best_moves()
    if why := why_eject(now, ship, best[0].taken):
        yield Decision(AbandonShip(ship), f"{name} {why}.")
    for move in best:
        yield Decision(flight.order(move), flight.reason(move))
