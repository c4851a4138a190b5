"""The map as a commander reads it: what is worth taking, who stands where, and who is free to go."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from wartable.engine import hops
from wartable_games.nachtfalke.bots.strength import Fighter, as_fighter, chance_to_win
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.routes import route_cost
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.units import Unit

# What things are worth to the bot, in WP
A_NODE, A_NODE_AT_THE_END, A_LAST_BASE = 40, 150, 300
TURNS_OF_TAX = 4


def hops_from(state: Campaign, starts: Iterable[str]) -> dict[str, int]:
    """How far each node is from the nearest of `starts`."""
    return hops.hops_from(starts, lambda node: state.nodes[node].routes)


def turns_left(state: Campaign) -> int:
    """After this one. A campaign without a limit always has plenty."""
    return state.options.turn_limit - state.turn if state.options.turn_limit else 99


class Front:
    """A unit with a queued route counts as being at its end."""

    def __init__(self, state: LinkedCampaign, seat: str) -> None:
        self.state, self.seat = state, seat
        routes = state.sealed[seat].routes
        self.bound_for = {unit: route.path[-1] for route in routes for unit in (route.unit, route.rider) if unit}
        self.purse = state.players[seat].treasury - sum(route_cost(state, route) for route in routes)
        self.ours: defaultdict[str, list[Unit]] = defaultdict(list)
        self.theirs: defaultdict[str, list[Unit]] = defaultdict(list)
        self._fighters: dict[str, Fighter] = {}
        for unit in state.units.values():
            if unit.can_fight and unit.owner == seat:
                self.ours[self.bound_for.get(unit.id, unit.node)].append(unit)
            elif unit.can_fight and state.enemies(seat, unit.owner):
                self.theirs[unit.node].append(unit)

    def fighters(self, units: Iterable[Unit]) -> list[Fighter]:
        known = self._fighters
        return [known.get(unit.id) or known.setdefault(unit.id, as_fighter(self.state, unit)) for unit in units]

    def odds(self, units: Iterable[Unit], enemies: Iterable[Unit]) -> float:
        return chance_to_win(self.fighters(units), self.fighters(enemies))

    def is_wanted(self, node: str) -> bool:
        owner = self.state.nodes[node].owner
        return owner is None or self.state.enemies(self.seat, owner)

    @cached_property
    def to_the_front(self) -> dict[str, int]:
        """How far each node is from the nearest that is still to be taken."""
        return hops_from(self.state, filter(self.is_wanted, self.state.nodes))

    @cached_property
    def bases(self) -> dict[str, list[str]]:
        return {seat: self.state.bases_of(seat) for seat in self.state.seats}

    def worth(self, name: str) -> float:
        """Of holding a node at the end of the turn. One that changes hands counts for its loser too."""
        node, left = self.state.nodes[name], turns_left(self.state)
        worth = (A_NODE if left else A_NODE_AT_THE_END) + self.state.tax(node) * min(left, TURNS_OF_TAX)
        sole_base = node.owner and self.bases[node.owner] == [name]
        if left and (sole_base or (node.place.type is NodeType.MILITARY_BASE and not self.bases[self.seat])):
            worth += A_LAST_BASE
        return worth * (1.5 if node.owner else 1)

    def raiders(self, node: str) -> list[Unit]:
        """The enemies that could still get there this turn."""
        state, away = self.state, hops_from(self.state, [node])
        return [
            unit
            for start, units in self.theirs.items()
            for unit in units
            if unit.owner in state.pending
            and not unit.halted
            and 0 < away[start] <= state.move_limit(unit) - unit.moves
        ]
