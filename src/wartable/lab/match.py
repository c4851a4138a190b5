"""One game between bots: through the gate, but with no journal and no copies."""

from collections.abc import Iterator, Mapping

from wartable.bots.bot import Bot, Choices
from wartable.bots.playbook import Playbook
from wartable.engine.dice import SeededCup
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S, seen_by
from wartable.engine.table import Table


def play_out(
    rules: RuleSet[S], playbook: Playbook[S], state: S, bots: Mapping[str, Bot[S]], seed: int
) -> Iterator[tuple[str, Order[S]]]:
    """Play a state that has just been set up, in place. Yields each order once it is carried out."""
    table = Table(SeededCup(seed))
    rules.advance(state, table)
    while not state.result:
        seat = rules.waiting(state)[0]
        view = seen_by(state, seat)
        order = playbook.routine(view, seat) or bots[seat].decide(view, Choices(rules, view, seat)).order
        rules.play(state, seat, order, table)
        yield seat, order
