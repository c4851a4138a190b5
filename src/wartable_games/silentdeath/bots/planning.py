"""Choosing an operation and a force, by what the two sides' strengths, and luck, should make of the battle."""

from collections.abc import Iterator

from msgspec import Struct

from wartable.bots.bot import Decision, Ideas
from wartable.engine.dice import TWO_D6
from wartable.engine.table import total
from wartable_games.silentdeath.bots.strength import strength
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.limits import Operation, find_force
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips
from wartable_games.silentdeath.rules.points import awards, is_early
from wartable_games.silentdeath.rules.proposals import aims
from wartable_games.silentdeath.rules.sides import limits_for
from wartable_games.silentdeath.rules.state import Campaign

DARING = (0.1, 0.5, 1.0)  # how far up their limits the enemy's secret forces may be, each as likely
ALLIES_DARING = 0.0  # likewise: an ally may leave the fighting to us
EVEN_LOSSES = 0.55  # of each side's TPV, in a battle between equals
SNOWBALL = 1.5  # losses go by the ratio of strengths to this power, as the stronger side silences more guns
LUCK = {1.18 ** (rolled - 7): float(chance) for rolled, chance in TWO_D6.odds(lambda rolled: rolled).items()}
UPKEEP = 0.05  # of a force's TPV, to reload and repair it


class Force(Struct, frozen=True):
    tpv: float = 0
    strength: float = 0

    def __add__(self, other: "Force") -> "Force":
        return Force(self.tpv + other.tpv, self.strength + other.strength)


class Prospect(Struct, frozen=True):
    """What a side can expect of a battle."""

    points: float  # for casualties, like the next
    enemy_points: float
    lost: float  # TPV, like the next
    inflicted: float


class Plan(Struct, frozen=True):
    operation: Operation
    ships: list[str]
    tpv: int
    points: float  # expected, like the next two
    lost: float
    gain: float  # over the average rival

    def __str__(self) -> str:
        return f"should earn about {self.points:.0f} points, and lose about {self.lost:.0f} TPV"


def _earned(state: Campaign, operation: Operation, inflicted: float, taken: float, wiped_out: bool = False) -> int:
    early, cumulative = is_early(state), state.options.victory_points == "cumulative"
    return total(awards(state.tables.points, round(inflicted), round(taken), wiped_out, operation, early, cumulative))


def _prospect(state: Campaign, ours: Force, enemies: list[Force]) -> Prospect:
    """Over each force that the enemy may bring, and each way that luck can multiply our strength."""
    points = enemy_points = lost = inflicted = 0.0
    anyway = _earned(state, Operation.SWEEP, 0, 0)
    for theirs in enemies:
        for luck, chance in LUCK.items():
            edge, weight = (luck * ours.strength / theirs.strength) ** SNOWBALL, chance / len(enemies)
            taken, dealt = ours.tpv * min(EVEN_LOSSES / edge, 1), theirs.tpv * min(EVEN_LOSSES * edge, 1)
            points += weight * (_earned(state, Operation.SWEEP, dealt, taken, dealt == theirs.tpv) - anyway)
            enemy_points += weight * (_earned(state, Operation.SWEEP, taken, dealt, taken == ours.tpv) - anyway)
            lost, inflicted = lost + weight * taken, inflicted + weight * dealt
    return Prospect(points, enemy_points, lost, inflicted)


def _ready(state: Campaign, seat: str) -> dict[str, Force]:
    """A player's ships that can fly, the strongest for its TPV first."""
    ships = {ship.id: Force(state.tpv(ship), strength(Display(state.design(ship), ship))) for ship in state.ready(seat)}
    return dict(sorted(ships.items(), key=lambda each: -each[1].strength / each[1].tpv))


def _guess(state: Campaign, seat: str, operation: Operation, daring: float) -> Force:
    """Another player's secret force, in the condition of their fleet."""
    span, fleet = limits_for(state, seat, operation).totals, sum(_ready(state, seat).values(), Force())
    tpv = max(span.start + daring * len(span), 1)
    return Force(tpv, tpv * fleet.strength / fleet.tpv)


def _plans(state: Campaign, seat: str, operation: Operation) -> Iterator[Plan]:
    """With the largest force, a middling one and the smallest. An operation that isn't known is taken for a Sweep."""
    night, own = state.session, state.session.side_of(seat)
    known = night.operations | state.sealed[seat].operations

    def brought(side: int, daring: float) -> Force:
        others = (other for other in night.sides[side] if other != seat)
        return sum((_guess(state, other, known.get(other, Operation.SWEEP), daring) for other in others), Force())

    allies, enemies = brought(own, ALLIES_DARING), [brought(1 - own, daring) for daring in DARING]
    within, ready, values = limits_for(state, seat, operation), _ready(state, seat), state.fleet(seat).ready
    ranked = list(ready)
    for places in filter(None, (find_force([values[ship] for ship in ranked], within, aim) for aim in aims(within))):
        ships = [ranked[place] for place in places]
        force = sum((ready[ship] for ship in ships), Force())
        hope = _prospect(state, allies + force, enemies)
        points, lost = _earned(state, operation, 0, 0) + hope.points, hope.lost * force.tpv / (allies + force).tpv
        to_allies = hope.points * (len(night.sides[own]) - 1) - (hope.lost - lost)
        to_enemies = hope.enemy_points * len(night.sides[1 - own]) - hope.inflicted
        gain = points - lost - UPKEEP * force.tpv - (to_allies + to_enemies) / (len(state.playing) - 1)
        yield Plan(operation, ships, round(force.tpv), points, lost, gain)


def _best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.gain)


def operations(state: Campaign, seat: str) -> Ideas[Campaign]:
    for plan in _best_first([plan for each in Operation for plan in _plans(state, seat, each)]):
        yield Decision(ChooseOperation(plan.operation), f"Going {plan.operation.label} {plan}.")


def forces(state: Campaign, seat: str) -> Ideas[Campaign]:
    for plan in _best_first(list(_plans(state, seat, state.session.operations[seat]))):
        yield Decision(CommitShips(plan.ships), f"A force of {plan.tpv} TPV {plan}.")
