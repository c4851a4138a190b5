"""The map as a commander reads it: who stands where, who could still come, and what each node is worth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct

from wartable.engine.hops import hops_from
from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bots.strength import chance_to_win, power_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.movement import may_march
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.trips import Layout, Roads, roads_for
from wartable_games.nachtfalke.rules.units import Unit

A_NODE_AT_THE_END = 200  # WP
FORESIGHT = 4  # the turns of income that count
WITHDRAWAL = 0.2  # its fare, for each point of power


def turns_left(state: Campaign) -> int:
    """After this one. A campaign without a limit always has plenty."""
    return state.options.turn_limit - state.turn if state.options.turn_limit else 99


@lru_cache(maxsize=256)
def _hops(layout: Layout, starts: tuple[str, ...]) -> Mapping[str, int]:
    return hops_from(starts, {name: routes for name, _, routes in layout}.__getitem__)


class Threat(Struct, gc=False):
    """The enemies who can get to a node."""

    power: float = 0
    units: float = 0  # that may be expected, if each spreads itself over all that it could take
    share: float = 0  # the power of those


class Stakes(Struct, gc=False):
    """What a node is worth, in WP, by who holds it at the end of the turn."""

    ours: float
    theirs: float
    left_alone: float
    is_last_base: bool = False


class Front:
    def __init__(self, state: LinkedCampaign, seat: str, doctrine: Doctrine) -> None:
        self.state, self.seat, self.doctrine = state, seat, doctrine
        self.turns_left = turns_left(state)
        self.enemies = [other for other in state.playing if state.enemies(seat, other)]
        self.rivalry = doctrine.spite / max(len(self.enemies), 1)
        self.forces: dict[str, list[Unit]] = {each: [] for each in (seat, *self.enemies)}
        self.power: dict[str, float] = {}  # by unit
        self.ours: defaultdict[str, float] = defaultdict(float)  # power, by node
        self.theirs: defaultdict[str, float] = defaultdict(float)
        self._stakes: dict[str, Stakes] = {}
        for unit in state.units.values():
            if unit.owner in self.forces and unit.can_fight:
                self.forces[unit.owner].append(unit)
                self.power[unit.id] = power = power_of(state, unit)
                (self.ours if unit.owner == seat else self.theirs)[unit.node] += power

    # Distances

    @cached_property
    def roads(self) -> Roads:
        return roads_for(self.state, self.seat)

    def hops_from(self, starts: Iterable[str]) -> Mapping[str, int]:
        return _hops(self.roads.nodes, tuple(starts))

    @cached_property
    def wanted(self) -> list[str]:
        return [name for name, node in self.state.nodes.items() if node.owner is None or node.owner in self.enemies]

    @cached_property
    def to_the_front(self) -> Mapping[str, int]:
        """How far each node is from the nearest that is still to be taken."""
        return self.hops_from(self.wanted)

    @cached_property
    def to_a_base(self) -> Mapping[str, int]:
        """How far each node is from the nearest of the enemies' bases."""
        return self.hops_from(base for enemy in self.enemies for base in self.bases[enemy]) or self.to_the_front

    @cached_property
    def bases(self) -> dict[str, list[str]]:
        return {seat: self.state.bases_of(seat) for seat in self.forces}

    @cached_property
    def last_base(self) -> str | None:
        bases = self.bases[self.seat]
        return bases[0] if len(bases) == 1 else None

    # Who could come

    @cached_property
    def gates(self) -> list[str]:
        """The neutral nodes next to our last base. An enemy passes through one, unless a unit of ours stands there."""
        nodes = self.state.nodes
        return [node for node in nodes[self.last_base].routes if not nodes[node].owner] if self.last_base else []

    @cached_property
    def _screen(self) -> set[str]:
        """The open gates, if the base has units enough to close them all."""
        gates = {gate for gate in self.gates if gate not in self.ours and gate not in self.theirs}
        ready = [unit for unit in self.forces[self.seat] if unit.node == self.last_base and may_march(self.state, unit)]
        return gates if len(ready) >= len(gates) else set()

    @cached_property
    def threats(self) -> dict[str, Threat]:
        """By node: in what is left of this turn's movement or, once that is over, in the next turn's."""
        state, threats = self.state, defaultdict[str, Threat](Threat)
        is_now = state.phase is Phase.MOVEMENT
        for enemy in (enemy for enemy in self.enemies if enemy in state.pending or not is_now):
            roads, treasury = roads_for(state, enemy), state.players[enemy].treasury
            takeable = {name for name, node in state.nodes.items() if node.owner != enemy}
            stacks: defaultdict[tuple[object, ...], list[Unit]] = defaultdict(list)
            for unit in self.forces[enemy]:
                if not is_now or may_march(state, unit):
                    stacks[unit.node, unit.kind, unit.tons, unit.moves].append(unit)
            for stack in stacks.values():
                trips = roads.trips(stack[:1], state.move_limit(stack[0]) - stack[0].moves * is_now)
                power = sum([self.power[unit.id] for unit in stack])
                spread = 1 / max(len(takeable.intersection(trips)), 1)
                for node, trip in trips.items():
                    is_screened = node == self.last_base and self._screen.intersection(trip.path[-2:-1])
                    if not is_now or (trip.wp <= treasury and not is_screened):
                        threat = threats[node]
                        threat.power += power
                        threat.units += spread * len(stack)
                        threat.share += spread * power
        return threats

    # What it is all worth

    def stakes(self, name: str) -> Stakes:
        return self._stakes.get(name) or self._stakes.setdefault(name, self._work_out_stakes(name))

    def _work_out_stakes(self, name: str) -> Stakes:
        node, doctrine, turns = self.state.nodes[name], self.doctrine, min(self.turns_left, FORESIGHT)
        if node.owner and node.owner not in self.forces:  # an ally's
            return Stakes(0, 0, 0)
        worth = (doctrine.node if turns else A_NODE_AT_THE_END) + self.state.tax(node) * (turns or 0.1)
        a_base, is_military = doctrine.last_base * turns / FORESIGHT, node.place.type is NodeType.MILITARY_BASE
        is_last = node.owner is not None and self.bases[node.owner] == [name]
        we_need_it = (is_last and node.owner == self.seat) or (is_military and not self.bases[self.seat])
        ours = worth + a_base * (we_need_it or doctrine.screen * (name in self.gates and bool(self.theirs)))
        theirs = -self.rivalry * (worth + a_base * (is_last and node.owner != self.seat))
        return Stakes(
            ours, theirs, ours if node.owner == self.seat else theirs if node.owner else 0, is_last and turns > 0
        )

    def fight(self, stakes: Stakes, ours: float, theirs: float) -> float:
        """What a battle between these powers is worth, if it is fought out."""
        odds, doctrine, future = chance_to_win(ours, theirs), self.doctrine, self.turns_left > 0
        won, lost = stakes.ours + future * doctrine.spoils * theirs, stakes.theirs - future * doctrine.losses * ours
        return odds * won + (1 - odds) * lost

    def withdrawal(self, stakes: Stakes, ours: float) -> float:
        return stakes.theirs - WITHDRAWAL * ours * (self.turns_left > 0)

    def meeting(self, stakes: Stakes, ours: float, theirs: float) -> float:
        """What it is worth that these powers are at a node when movement ends. Either side may withdraw."""
        if theirs < 1:
            return stakes.ours if ours >= 1 else stakes.left_alone
        if ours < 1:
            return stakes.theirs
        they_withdraw = stakes.ours + WITHDRAWAL * theirs * (self.turns_left > 0)
        return max(min(self.fight(stakes, ours, theirs), they_withdraw), self.withdrawal(stakes, ours))

    def outcome(self, node: str, ours: float) -> float:
        """What it is worth to leave this power at a node, when the enemy may yet move."""
        stakes, theirs, doctrine = self.stakes(node), self.theirs.get(node, 0), self.doctrine
        as_it_is = self.meeting(stakes, ours, theirs)
        if not (threat := self.threats.get(node)):
            return as_it_is
        some, everybody = min(threat.units, 1), doctrine.guard if stakes.is_last_base else doctrine.fear
        probed = min(self.meeting(stakes, ours, theirs + threat.share / some), as_it_is)
        stormed = min(self.meeting(stakes, ours, theirs + threat.power), as_it_is)
        return everybody * stormed + (1 - everybody) * (as_it_is + doctrine.wary * some * (probed - as_it_is))
