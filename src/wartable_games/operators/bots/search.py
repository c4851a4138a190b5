"""What the search needs to know of a mission."""

from collections.abc import Iterable

from wartable.bots.bot import Choices
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.operators.bots.habits import habits
from wartable_games.operators.bots.heuristic import HeuristicBot
from wartable_games.operators.bots.plans import guard_posts, plans
from wartable_games.operators.bots.standing import lead
from wartable_games.operators.rules.state import Mission, Phase

TURNS = 1  # that a trial plays after this one
CROWD = 40  # with more models than this, too few trials fit the budget to tell anything


class MissionSearch(SearchBot[Mission]):
    budget = 600

    def candidates(self, view: Mission, choices: Choices[Mission]) -> Iterable[Candidate[Mission]]:
        if view.phase is Phase.ACTIVATIONS and view.on_screen and view.is_quick:
            found = [Candidate(decision, worth) for worth, decision in plans(view, choices.seat)]
            return found if sum(len(view.fighters(seat)) for seat in view.seats) <= CROWD else found[:1]
        posts = guard_posts(view, choices.seat) if view.phase is Phase.DEPLOYMENT else ()
        post = next((each for each in posts if choices.allows(each.order)), None)
        return [Candidate(post or HeuristicBot(self.chance).decide(view, choices))]

    def copy(self, state: Mission) -> Mission:
        return state.copy()

    def quick_orders(self, view: Mission, seat: str) -> Iterable[Order[Mission]]:
        return habits(view, seat)

    def is_far_enough(self, start: Mission, state: Mission) -> bool:
        return state.turn > start.turn + TURNS

    def value(self, state: Mission, seat: str) -> float:
        return lead(state, seat)

    def name_roll(self, seat: str, why: str) -> str:
        """A model's attacks have the same luck on any target, and its saves against any weapon."""
        return why.partition(" on ")[0].partition(": ")[0]
