"""Movement. The bot sends parties to nodes, first where they gain most for the power that they tie up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush

from msgspec import Struct

from wartable.bots.bot import Decision
from wartable.engine.orders import Order
from wartable.engine.words import counted
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.strength import YARDSTICK, chance_to_win
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.movement import Move, Pass, may_march, why_cant_carry
from wartable_games.nachtfalke.rules.routes import CancelRoute, FinishMoving, QueueRoute, QueueRoutes
from wartable_games.nachtfalke.rules.trips import Trip, moves_left
from wartable_games.nachtfalke.rules.units import Unit

A_HOP_NEARER = 14  # WP, for a unit that couldn't reach the front next turn
STEPS_AT_ONCE = 3  # the fewest that it queues before it looks at the enemy's moves again


class Approach(Struct, gc=False):
    """How a unit, perhaps with a rider, could get to a node."""

    unit: Unit
    rider: Unit | None
    power: float
    trip: Trip
    toll: float  # its fare, less what it gains in position

    @property
    def route(self) -> QueueRoute:
        return QueueRoute(self.unit.id, list(self.trip.path), self.rider.id if self.rider else None)


class Journey(Struct, gc=False):
    node: str
    party: list[Approach]
    merit: float  # the WP that it gains, for each point of power that it ties up


def position(front: Front, unit: Unit, node: str, power: float) -> float:
    """What it is worth for later turns that a unit stands at a node."""
    if not front.turns_left:
        return 0
    too_far = max(front.to_the_front.get(node, 0) - max(front.state.move_limit(unit) - 1, 1), 0)
    return -A_HOP_NEARER * too_far - front.doctrine.drive * power * front.to_a_base.get(node, 0)


def _carriers(front: Front) -> Iterator[tuple[Unit, Unit]]:
    """The OmniMechs that could set out with a squad, each with its own."""
    force = front.forces[front.seat]
    squads = [unit for unit in force if unit.rides]
    for mech in (unit for unit in force if unit.omni and may_march(front.state, unit)):
        if rider := next((squad for squad in squads if not why_cant_carry(front.state, mech, squad)), None):
            squads.remove(rider)
            yield mech, rider


class MarchPlanner:
    def __init__(self, front: Front) -> None:
        self.front, self.purse = front, front.state.players[front.seat].treasury
        self.ours = front.ours.copy()  # as it will be after the journeys so far
        self.sent: set[str] = set()
        self.approaches: defaultdict[str, list[Approach]] = defaultdict(list)  # by where they lead
        self.laden: defaultdict[str, list[Approach]] = defaultdict(list)  # those with riders who could also stay behind
        self._outcomes: dict[tuple[str, float], float] = {}
        self._at_stake = {*front.wanted, *front.threats, *front.theirs}
        alike: dict[tuple[object, ...], Mapping[str, tuple[Trip, float]]] = {}
        paired, is_mounted = set[str](), front.doctrine.mounted
        for mech, rider in _carriers(front):
            paired |= {mech.id, rider.id}
            power = front.power[mech.id] + front.power[rider.id]
            for node, (trip, toll) in self._destinations([mech, rider], power).items():
                (self.approaches if is_mounted else self.laden)[node].append(Approach(mech, rider, power, trip, toll))
        for unit in front.forces[front.seat]:
            if not may_march(front.state, unit) or (is_mounted and unit.id in paired):
                continue
            power = front.power[unit.id]
            if (kind := (unit.node, unit.kind, unit.tons, unit.moves, power)) not in alike:
                alike[kind] = self._destinations([unit], power)
            for node, (trip, toll) in alike[kind].items():
                self.approaches[node].append(Approach(unit, None, power, trip, toll))

    def _destinations(self, units: list[Unit], power: float) -> Mapping[str, tuple[Trip, float]]:
        """With their tolls: nodes where something is at stake, and those that lie toward the front."""
        front, unit = self.front, units[0]
        here, found = position(front, unit, unit.node, power), {}
        for node, trip in front.roads.trips(units, moves_left(front.state, units)).items():
            if trip.wp <= self.purse:
                toll = trip.wp + here - position(front, unit, node, power)
                if toll < 0 or node in self._at_stake:
                    found[node] = trip, toll
        return found

    def _outcome(self, node: str, power: float) -> float:
        if (known := self._outcomes.get((node, power))) is None:
            known = self._outcomes[node, power] = self.front.outcome(node, power)
        return known

    def journeys(self) -> list[Journey]:
        """The best to each node that is worth one, as things stand."""
        found = filter(None, map(self._best_to, list(self.approaches)))
        return sorted(found, key=lambda journey: -journey.merit)

    def plan(self) -> Iterator[Journey]:
        """The whole turn's. Each is weighed again once those before it have taken their units."""
        queue = [(-journey.merit, journey.node) for journey in self.journeys()]
        heapify(queue)
        while queue:
            if not (journey := self._best_to(heappop(queue)[1])):
                continue
            heappush(queue, (-journey.merit, journey.node))
            if queue[0][1] == journey.node:
                self._send(journey)
                yield journey

    def _send(self, journey: Journey) -> None:
        for approach in journey.party:
            self.sent |= {approach.unit.id, approach.rider.id} if approach.rider else {approach.unit.id}
            self.purse -= approach.trip.wp
            self.ours[approach.unit.node] -= approach.power
            self.ours[journey.node] += approach.power

    def _best_to(self, node: str) -> Journey | None:
        sent = self.sent
        approaches = [each for each in self.approaches[node] if each.unit.id not in sent]
        best = self._best_party(node, approaches)
        if laden := [
            each for each in self.laden.get(node, ()) if each.rider and not {each.unit.id, each.rider.id} & sent
        ]:
            busy = {unit.id for each in laden for unit in (each.unit, each.rider) if unit}
            carried = self._best_party(node, laden + [each for each in approaches if each.unit.id not in busy])
            if carried and (not best or carried.merit > best.merit):
                return carried
        return best

    def _best_party(self, node: str, approaches: list[Approach]) -> Journey | None:
        """One unit or, where there is an enemy to face, as many of the handiest as pay best."""
        outcome, ours, there = self._outcome, self.ours, self.ours[node]
        before, best, priced = outcome(node, there), None, list[tuple[float, int, Approach]]()
        for approach in approaches:
            start = approach.unit.node
            cost = approach.toll + outcome(start, ours[start]) - outcome(start, ours[start] - approach.power)
            priced.append((cost / approach.power, len(priced), approach))
            merit = (outcome(node, there + approach.power) - before - cost) / (approach.power + YARDSTICK)
            if merit > (best.merit if best else 0) and approach.trip.wp <= self.purse:
                best = Journey(node, [approach], merit)
        if len(approaches) < 2 or not (node in self.front.theirs or node in self.front.threats):
            return best
        party, left, power, cost, fares = [], dict[str, float](), 0.0, 0.0, 0
        for _, _, approach in sorted(priced):
            if (fares := fares + approach.trip.wp) > self.purse:
                break
            start = approach.unit.node
            staying = left.get(start, ours[start])
            left[start], power = staying - approach.power, power + approach.power
            cost += approach.toll + outcome(start, staying) - outcome(start, left[start])
            party.append(approach)
            merit = (outcome(node, there + power) - before - cost) / (power + YARDSTICK * len(party))
            if merit > (best.merit if best else 0):
                best = Journey(node, party.copy(), merit)
            elif best and party[2:] and merit > 0:
                break
        return best


def order_for(state: LinkedCampaign, journeys: Sequence[Journey]) -> Order[LinkedCampaign]:
    routes = [each.route for journey in journeys for each in journey.party]
    if not routes:
        return FinishMoving() if state.planning else Pass()
    if routes[1:]:
        return QueueRoutes(routes)
    route = routes[0]
    return route if state.planning or route.path[1:] else Move(route.unit, route.path[0], route.rider)


def decision_for(front: Front, journeys: Sequence[Journey]) -> Decision[LinkedCampaign]:
    reason = _why(front, journeys[0]) if journeys else "No other move would be worth what it costs."
    return Decision(order_for(front.state, journeys), reason)


def _why(front: Front, journey: Journey) -> str:
    node, (first, *others) = journey.node, journey.party
    who = first.unit.name + (f", with {counted(len(others), 'more unit')}," if others else "")
    if node in front.theirs:
        odds = chance_to_win(front.ours.get(node, 0) + sum(each.power for each in journey.party), front.theirs[node])
        return f"{who} heads for {node}, where we should win {odds:.0%} of fights."
    if node in front.wanted and node not in front.ours:
        tax = front.state.tax(front.state.nodes[node])
        return f"{who} can take {node} unopposed" + (f", for {tax} WP a turn." if tax else ".")
    if node in front.threats:
        return f"{who} goes to guard {node}, which the enemy can reach."
    return f"{who} moves up to {node}, toward the front."


def next_journeys(front: Front, *, at_once: bool = False) -> list[Journey]:
    """A few while the enemy may still answer them, or else all."""
    journeys, is_watched = [], front.threats and not (at_once or front.state.planning)
    steps = max(STEPS_AT_ONCE, len(front.forces[front.seat]) // 2)
    for journey in MarchPlanner(front).plan():
        journeys.append(journey)
        steps -= sum(len(each.trip.path) for each in journey.party)
        if is_watched and steps <= 0:
            break
    return journeys


def leftover_orders(state: LinkedCampaign, seat: str) -> Decision[LinkedCampaign] | None:
    """What has to be done about routes that are queued already."""
    if not (routes := state.sealed[seat].routes):
        return None
    if state.planning:
        return Decision(FinishMoving(), "Our routes for this turn are queued.")
    return Decision(CancelRoute(routes[0].unit), "That route is blocked, so the unit needs new orders.")


def march(front: Front) -> Decision[LinkedCampaign]:
    return decision_for(front, next_journeys(front))
