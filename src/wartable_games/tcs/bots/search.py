"""What the search needs to know of a battle. A trial flies a turn, and the attacks that it leads to are weighed."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable.tabletop import bases
from wartable_games.tcs.bots.appraisal import WORTH
from wartable_games.tcs.bots.foresight import Foresight
from wartable_games.tcs.bots.ground import sidestep
from wartable_games.tcs.bots.guesses import DialGuess, guess_dial
from wartable_games.tcs.bots.heuristic import HeuristicBot, in_hand, moves_and_actions, plain_ideas
from wartable_games.tcs.bots.worth import Idea, harm_done
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.actions import Focus, NoAction
from wartable_games.tcs.rules.activation import Move, Rally
from wartable_games.tcs.rules.attacks import ATTACK_PHASES
from wartable_games.tcs.rules.deployment import Deploy
from wartable_games.tcs.rules.state import Altitude, Battle, Dials, Unit

FOLLOWED_UP = 7  # of the best ideas, which get a second look
CANDIDATES = 3
CLOSE = 2.0  # points behind the best idea, within which another is worth a trial
CROWD = 24  # with more units than this, it would think for too long
TRUST = 0.5  # what a point in the trials counts for, against one of an idea's worth


class BattleSearch(SearchBot[Battle]):
    budget = 450

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self._guesses: dict[object, DialGuess] = {}  # only to save time

    def candidates(self, view: Battle, choices: Choices[Battle]) -> Iterable[Candidate[Battle]]:
        unit = in_hand(view, choices.seat)
        if not view.on_screen or len(view.active) > CROWD:
            return [Candidate(HeuristicBot(self.chance).decide(view, choices))]
        ideas = sorted(self._ideas(view, unit), key=WORTH, reverse=True)
        legal = (idea for idea in ideas if choices.allows(idea.order))
        if not (best := next(legal, None)):
            return [Candidate(Decision(choices.at_random(self.chance), f"{unit}: nothing else is possible."))]
        flies = isinstance(best.order, flight.SetDial | flight.Fly)
        close = [idea for idea in legal if idea.worth > best.worth - CLOSE] if flies else []
        field = [best, *close][:CANDIDATES]
        return [Candidate(Decision(idea.order, f"{unit}: {idea.reason}."), idea.worth) for idea in field]

    def _ideas(self, view: Battle, unit: Unit) -> list[Idea]:
        if ideas := plain_ideas(view, unit, self.chance):
            if isinstance(order := ideas[0].order, Deploy):
                ideas += Foresight(view, unit, {}).by_the_woods(order)
            return ideas
        ships = [ship for ship in flight.aircraft(view, view.opponent(unit.seat)) if ship.name not in view.revealed]
        self.foresight = Foresight(view, unit, {ship.name: self._guess_dial(view, ship) for ship in ships})
        enemies = self.foresight.enemies(self.chance)
        ideas = sorted(moves_and_actions(self.foresight, unit, enemies), key=WORTH, reverse=True)
        for idea in ideas[:FOLLOWED_UP]:
            if isinstance(idea.order, flight.SetDial):
                idea.worth += self.foresight.next_strafe(idea.order.maneuver, enemies)
            elif isinstance(idea.order, Move):
                idea.order = self.foresight.watching_the_sky(idea.order)
        return ideas

    def _guess_dial(self, view: Battle, ship: Unit) -> DialGuess:
        if (key := (view.turn, ship.name, ship.base)) not in self._guesses:
            self._guesses[key] = guess_dial(view, ship, self.chance)
        return self._guesses[key]

    def guess(self, view: Battle, seat: str, chance: Random) -> Battle:
        """The enemy's dials, and any of its own that it is yet to set."""
        sealed = {each: Dials(dict(view.sealed[each].dials) if each == seat else {}) for each in view.seats}
        for ship in view.active:
            dials = sealed[ship.seat].dials
            if ship.is_aerial and ship.name not in view.revealed and ship.name not in dials:
                dials[ship.name] = self._guess_dial(view, ship).draw(chance)
        return replace(view, sealed=sealed, planning=[each for each in view.planning if each == seat])

    def copy(self, state: Battle) -> Battle:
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

    def quick_orders(self, view: Battle, seat: str) -> Iterator[Order[Battle]]:
        """Ground units edge forward, aircraft take the altitude with the better shot, and all focus."""
        if view.acting and view.step == "action":
            yield from (Focus(), NoAction())
            return
        unit = view.units[view.acting] if view.acting else view.eligible[0]
        if unit.is_aerial:
            yield flight.Fly(unit.name, self._altitude(view, unit))
        elif unit.broken and not view.acting:
            yield Rally(unit.name)
        else:
            if unit.base and not (unit.hunkered or unit.turret_deployed):
                yield Move(unit.name, *bases.ahead(unit.base.centre, unit.base.heading, sidestep(view)))
            yield Move(unit.name)

    def _altitude(self, view: Battle, ship: Unit) -> Altitude | None:
        if view.mode == "space" or not ship.base:
            return None
        end = view.sealed[ship.seat].dials[ship.name].end(ship.base, view.scale)
        high, low = (self._best_shot(view, replace(ship, base=end, altitude=each)) for each in ("high", "low"))
        return "low" if low > high else "high"

    def is_far_enough(self, start: Battle, state: Battle) -> bool:
        return state.turn > start.turn or state.phase in ATTACK_PHASES

    def value(self, state: Battle, seat: str) -> float:
        """In points: what the seat has dealt and now can deal, less the same for the enemy."""
        dealt = {each: harm_done(state, each) for each in state.seats}
        for unit in state.active if state.phase in ATTACK_PHASES else ():
            dealt[unit.seat] += self._best_shot(state, unit)
        return TRUST * (dealt[seat] - self.foresight.caution * dealt[state.opponent(seat)])

    def _best_shot(self, state: Battle, unit: Unit) -> float:
        return max([self.foresight.attack(unit, enemy).worth for enemy in state.enemies_of(unit)], default=0)
