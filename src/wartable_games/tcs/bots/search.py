"""What the search needs to know of a battle. A trial plays a turn's moves, and the attacks that follow are weighed."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.tcs.bots.appraisal import WORTH, Appraisal
from wartable_games.tcs.bots.foresight import Foresight
from wartable_games.tcs.bots.guesses import DialGuess, guess_dial
from wartable_games.tcs.bots.heuristic import HeuristicBot, in_hand, moves_and_actions, plain_ideas
from wartable_games.tcs.bots.playing_on import GroundMoves, copy_until_attacks, flying_orders
from wartable_games.tcs.bots.stakes import stakes
from wartable_games.tcs.bots.worth import Idea, harm_done
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.attacks import ATTACK_PHASES, Attack
from wartable_games.tcs.rules.state import Battle, Dials, Phase, Unit

FOLLOWED_UP = 7  # of the best dials, for which the next turn is looked at
CANDIDATES = 3
CLOSE = 2.0  # points behind the best idea, within which another is worth a trial
CROWD = 24  # with more units than this, it would think for too long
TRUST = 0.5  # what a point in the trials counts for, against one of an idea's worth


class BattleSearch(SearchBot[Battle]):
    budget = 300

    # For the trials of the decision in hand:
    _attacks: Appraisal  # once every unit has moved
    _caution: float

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self._ground_moves = GroundMoves(chance)
        self._guesses: dict[str, DialGuess] = {}  # by ship, for the decision in hand

    def candidates(self, view: Battle, choices: Choices[Battle]) -> Iterable[Candidate[Battle]]:
        if not view.on_screen or len(view.active) > CROWD:
            return [Candidate(HeuristicBot(self.chance).decide(view, choices))]
        unit = in_hand(view, choices.seat)
        if ideas := plain_ideas(view, unit, self.chance):
            ideas, count = _by_stakes(view, unit, ideas), 1
        else:  # actions gain nothing from trials
            ideas, count = self._foreseen(view, unit), 1 if view.acting and view.step == "action" else CANDIDATES
        legal = (idea for idea in sorted(ideas, key=WORTH, reverse=True) if choices.allows(idea.order))
        if not (field := list(islice(legal, count))):
            return [Candidate(Decision(choices.at_random(self.chance), f"{unit}: nothing else is possible."))]
        close = [idea for idea in field if idea.worth > field[0].worth - CLOSE]
        return [Candidate(Decision(idea.order, f"{unit}: {idea.reason}."), idea.worth) for idea in close]

    def _foreseen(self, view: Battle, unit: Unit) -> list[Idea]:
        """Dials, moves or actions, each weighed against what the enemy is expected to do."""
        self._guesses.clear()
        ships = [ship for ship in flight.aircraft(view, view.opponent(unit.seat)) if ship.name not in view.revealed]
        dials = {ship.name: self._guess_dial(view, ship) for ship in ships}
        foresight = Foresight(view, unit, dials, self._ground_moves.of_the_enemy(view, unit.seat))
        self._caution = foresight.caution
        self._attacks = Appraisal(replace(view, phase=Phase.AERIAL_ATTACKS), unit.seat, foresight.stakes)
        enemies = foresight.enemies(self.chance)
        ideas = sorted(moves_and_actions(foresight, unit, enemies), key=WORTH, reverse=True)
        for idea in ideas[:FOLLOWED_UP]:
            if isinstance(idea.order, flight.SetDial):
                idea.worth += foresight.next_strafe(idea.order.maneuver, enemies)
        return ideas

    def _guess_dial(self, view: Battle, ship: Unit) -> DialGuess:
        if ship.name not in self._guesses:
            self._guesses[ship.name] = guess_dial(view, ship, self.chance)
        return self._guesses[ship.name]

    def guess(self, view: Battle, seat: str, chance: Random) -> Battle:
        """The enemy's dials, and any of its own that it is yet to set."""
        sealed = {each: Dials(dict(view.sealed[each].dials) if each == seat else {}) for each in view.seats}
        for ship in view.active:
            dials = sealed[ship.seat].dials
            if ship.is_aerial and ship.name not in view.revealed and ship.name not in dials:
                dials[ship.name] = self._guess_dial(view, ship).draw(chance)
        return replace(view, sealed=sealed, planning=[each for each in view.planning if each == seat])

    def copy(self, state: Battle) -> Battle:
        return copy_until_attacks(state)

    def quick_orders(self, view: Battle, seat: str) -> Iterable[Order[Battle]]:
        if view.phase is Phase.GROUND:
            return [self._ground_moves.next_order(view, seat)]
        return flying_orders(view, self._attacks)

    def is_far_enough(self, start: Battle, state: Battle) -> bool:
        return state.turn > start.turn or state.phase in ATTACK_PHASES

    def value(self, state: Battle, seat: str) -> float:
        """In points: what the seat has dealt and now can deal, less the same for the enemy."""
        dealt = {each: harm_done(state, each) for each in state.seats}
        attackers = state.active if state.phase in ATTACK_PHASES else []
        for unit in sorted(attackers, key=lambda unit: not unit.is_aerial):
            attack = self._attacks.best_attack(unit, state.enemies_of(unit))
            dealt[unit.seat] += attack.worth
            if attack.target:
                state.units[attack.target].evade = 0  # it serves against the first attack only
        return TRUST * (dealt[seat] - self._caution * dealt[state.opponent(seat)])


def _by_stakes(view: Battle, unit: Unit, ideas: list[Idea]) -> list[Idea]:
    """Attacks are weighed by what hangs on their targets."""
    if not isinstance(ideas[0].order, Attack):
        return ideas
    at_stake = stakes(view, unit.seat)
    return [
        replace(idea, worth=idea.worth * at_stake[idea.order.target]) if isinstance(idea.order, Attack) else idea
        for idea in ideas
    ]
