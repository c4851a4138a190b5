"""Movement. Each time, the bot lists the journeys that its units could make, and takes one step on the best."""

from collections.abc import Iterator

from msgspec import Struct

from wartable.bots.bot import Decision
from wartable.engine.words import counted
from wartable_games.nachtfalke.bots.front import Front, turns_left
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.movement import Move, Pass, may_march
from wartable_games.nachtfalke.rules.routes import CancelRoute, FinishMoving, QueueRoute, Trip, reach
from wartable_games.nachtfalke.rules.units import Unit

GOOD_ODDS, SAFE_ODDS, HOPELESS = 0.6, 0.85, 0.3
A_HOP_NEARER = 14  # WP
LOST_IN_DEFEAT, SALVAGED = 0.7, 0.3  # of a unit's price


class Journey(Struct):
    unit: Unit  # the first to go
    trip: Trip
    gain: float  # in WP, less the fares
    reason: str


class MarchPlanner:
    def __init__(self, front: Front) -> None:
        self.front, self.state = front, front.state
        idle = [unit for units in front.ours.values() for unit in units if unit.id not in front.bound_for]
        self.ways: dict[str, list[tuple[Unit, Trip]]] = {}  # by node: who can get there, and how
        self.duty: dict[str, float] = {}  # by unit: what is given up if it leaves
        reaches: dict[tuple[object, ...], dict[str, Trip]] = {}
        for unit in idle:
            if may_march(self.state, unit):
                self.duty[unit.id] = self._duty(unit)
                alike = (unit.node, unit.kind, unit.tons, unit.moves)
                if alike not in reaches:
                    reaches[alike] = reach(self.state, [unit])
                for node, trip in reaches[alike].items():
                    if trip.wp <= front.purse and not self._doubles_back(unit, trip):
                        self.ways.setdefault(node, []).append((unit, trip))

    def _doubles_back(self, unit: Unit, trip: Trip) -> bool:
        """A unit undoes its last step only to get away from an enemy."""
        return bool(unit.moves) and trip.path[0] == unit.came_from and not self.front.theirs.get(unit.node)

    def _outcome(self, node: str, units: list[Unit]) -> float:
        """What it is worth to have these units at a node when movement ends."""
        front, enemies = self.front, self.front.theirs.get(node)
        if not units:
            return 0
        if not enemies:
            return front.worth(node) if front.is_wanted(node) else self._as_a_guard(node, units)
        odds = front.odds(units, enemies)
        at_stake = front.is_wanted(node) or self.state.nodes[node].owner == front.seat
        spoils, losses = (sum(unit.price for unit in side) * bool(turns_left(self.state)) for side in (enemies, units))
        return odds * (front.worth(node) * at_stake + SALVAGED * spoils) - (1 - odds) * LOST_IN_DEFEAT * losses

    def _as_a_guard(self, node: str, units: list[Unit]) -> float:
        """Only a sole base is worth a garrison, and only against those who could still raid it."""
        front = self.front
        raiders = front.raiders(node) if front.bases[front.seat] == [node] else []
        return front.worth(node) * (1 + front.odds(units, raiders)) / 4 if raiders else 0

    def _duty(self, unit: Unit) -> float:
        there = self.front.ours[unit.node]
        others = [other for other in there if other is not unit]
        return self._outcome(unit.node, there) - self._outcome(unit.node, others)

    def journeys(self) -> Iterator[Journey]:
        for node, ways in self.ways.items():
            yield from self._attack(node, ways) if self.front.theirs.get(node) else self._march(node, ways)

    def _march(self, node: str, ways: list[tuple[Unit, Trip]]) -> Iterator[Journey]:
        front, there = self.front, self.front.ours.get(node, [])
        already = self._outcome(node, there)
        for unit, trip in ways:
            gain = self._outcome(node, [*there, unit]) - already
            if not gain:
                nearer = front.to_the_front.get(unit.node, 0) - max(front.to_the_front.get(node, 0), 1)
                gain = A_HOP_NEARER * max(nearer, 0) * bool(turns_left(self.state))
                reason = f"{unit.name} has nothing to take from {unit.node}, and moves up toward the front."
            elif front.is_wanted(node):
                tax = self.state.tax(self.state.nodes[node])
                reason = f"{unit.name} can take {node} unopposed" + (f", for {tax} WP a turn." if tax else ".")
            else:
                reason = f"{unit.name} goes to guard {node}, our only base, which the enemy can reach."
            if self.duty[unit.id] < 0 and front.theirs.get(unit.node):
                reason = f"{unit.name} is outmatched at {unit.node}, and slips away to {node}."
            slow_first = self.state.move_limit(unit) / 10
            yield Journey(unit, trip, gain - trip.wp - self.duty[unit.id] - slow_first, reason)

    def _attack(self, node: str, ways: list[tuple[Unit, Trip]]) -> Iterator[Journey]:
        """Ever larger parties, of those who are nearest and least needed elsewhere."""
        front, party, enemies = self.front, list(self.front.ours.get(node, [])), self.front.theirs[node]
        already, fares, duties = self._outcome(node, party), 0, 0.0
        ways = sorted(ways, key=lambda way: (way[1].wp + max(self.duty[way[0].id], 0)) / max(way[0].price, 1))
        for sent, (unit, trip) in enumerate(ways, 1):
            party.append(unit)
            fares, duties = fares + trip.wp, duties + max(self.duty[unit.id], 0)
            odds = front.odds(party, enemies)
            if fares > front.purse:
                return
            if odds >= (GOOD_ODDS if turns_left(self.state) and sent == len(party) else HOPELESS):
                forces = f"{counted(len(party), 'unit')} against {len(enemies)}"
                reason = f"{ways[0][0].name} heads for {node}, where {forces} should win {odds:.0%} of fights."
                yield Journey(*ways[0], self._outcome(node, party) - already - fares - duties, reason)
            if odds >= SAFE_ODDS:
                return


def march(state: LinkedCampaign, seat: str) -> Decision[LinkedCampaign]:
    """A unit that has set out goes on before another starts, so that two don't make the same journey."""
    if (routes := state.sealed[seat].routes) and not state.planning:
        return Decision(CancelRoute(routes[0].unit), "That route is blocked, so the unit needs new orders.")
    worthwhile = (journey for journey in MarchPlanner(Front(state, seat)).journeys() if journey.gain > 0)
    best = max(worthwhile, key=lambda journey: (journey.unit.moves > 0, journey.gain), default=None)
    if not best:
        return Decision(FinishMoving() if state.planning else Pass(), "No other move would be worth what it costs.")
    unit, path = best.unit.id, list(best.trip.path)
    return Decision(QueueRoute(unit, path) if state.planning else Move(unit, path[0]), best.reason)
