"""How the search expects a turn to go on, up to its attacks."""

from collections.abc import Iterator
from random import Random

from msgspec import msgpack
from msgspec.structs import replace

from wartable.bots.bot import Choices
from wartable.bots.trial_dice import TrialDice
from wartable.engine.orders import Order
from wartable_games.tcs.bots.appraisal import Appraisal
from wartable_games.tcs.bots.heuristic import HeuristicBot
from wartable_games.tcs.rules import RULES, flight
from wartable_games.tcs.rules.actions import Focus, NoAction
from wartable_games.tcs.rules.state import Altitude, Battle, Dials, Phase, Unit


def copy_until_attacks(state: Battle) -> Battle:
    """Of all that can change before the attacks."""
    return replace(
        state,
        units={
            name: replace(unit, effects=list(unit.effects), touching=list(unit.touching))
            for name, unit in state.units.items()
        },
        sealed={seat: Dials(dict(sealed.dials)) for seat, sealed in state.sealed.items()},
        planning=list(state.planning),
        queue=[replace(slot) for slot in state.queue],
        done=list(state.done),
        revealed=dict(state.revealed),
    )


class GroundMoves:
    """Ground units are expected to do what the heuristic would. Trials meet the same positions again and again."""

    def __init__(self, chance: Random) -> None:
        self._chance, self._turn = chance, 0
        self._orders: dict[bytes, Order[Battle]] = {}

    def next_order(self, view: Battle, seat: str) -> Order[Battle]:
        if view.turn != self._turn:
            self._turn, self._orders = view.turn, {}
        public = replace(view, sealed={})
        if (position := msgpack.encode(public)) not in self._orders:
            self._orders[position] = HeuristicBot(self._chance).decide(public, Choices(RULES, public, seat)).order
        return self._orders[position]

    def of_the_enemy(self, view: Battle, seat: str) -> dict[str, Unit]:
        """Its ground units that are yet to activate, as they will be once they have."""
        if view.phase not in (Phase.PLANNING, Phase.GROUND):
            return {}
        coming = [unit.name for unit in view.on_the_ground if unit.seat != seat and unit.name not in view.done]
        if not coming:
            return {}
        state, dice = replace(copy_until_attacks(view), planning=[]), TrialDice(self._chance, lambda seat, why: why)
        RULES.advance(state, dice)
        while (state.turn, state.phase) == (view.turn, Phase.GROUND) and not set(coming) <= set(state.done):
            (mover,) = RULES.waiting(state)
            RULES.carry_out(state, mover, self.next_order(state, mover), dice)
        return {name: state.units[name] for name in coming}


def flying_orders(view: Battle, attacks: Appraisal) -> Iterator[Order[Battle]]:
    """An aircraft takes the altitude with the better shot, and focuses."""
    if view.acting:
        yield from (Focus(), NoAction())
    else:
        ship = view.eligible[0]
        yield flight.Fly(ship.name, _altitude(view, ship, attacks))


def _altitude(view: Battle, ship: Unit, attacks: Appraisal) -> Altitude | None:
    if view.mode == "space" or not ship.base:
        return None
    end, enemies = view.sealed[ship.seat].dials[ship.name].end(ship.base, view.scale), view.enemies_of(ship)
    high, low = (attacks.best_attack(replace(ship, base=end, altitude=each), enemies) for each in ("high", "low"))
    return "low" if low.worth > high.worth else "high"
