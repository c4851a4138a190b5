"""One game between bots: through the gate, but with no journal and no copies."""

from collections.abc import Iterator, Mapping
from random import Random

from wartable.bots.bot import Bot, Choices, DeadEnd
from wartable.bots.playbook import Playbook
from wartable.engine.dice import SeededRoller
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S, seen_by
from wartable.engine.table import QuietTable, Table


def play_out(
    rules: RuleSet[S], playbook: Playbook[S], state: S, bots: Mapping[str, Bot[S]], seed: int
) -> Iterator[tuple[str, Order[S]]]:
    """Play a state that has just been set up, in place. Yields each order once it is carried out."""
    return play_on(rules, playbook, state, bots, seed, begin(rules, state, seed))


def begin(rules: RuleSet[S], state: S, seed: int) -> Table:
    """Play up to the first decision."""
    table = QuietTable(SeededRoller(seed))
    rules.advance(state, table)
    return table


def play_on(
    rules: RuleSet[S], playbook: Playbook[S], state: S, bots: Mapping[str, Bot[S]], seed: int, table: Table
) -> Iterator[tuple[str, Order[S]]]:
    has_routine = type(playbook).routine is not Playbook.routine
    asks_routine = {seat for seat, bot in bots.items() if has_routine and not bot.has_own_routine}
    lots: Random | None = None  # of several seats that are waited for, none is always the first to act
    while not state.result:
        waiting = rules.waiting(state)
        if len(waiting) != 1 or (seat := waiting[0]) not in bots:
            if not (waiting := list(filter(bots.__contains__, waiting))):
                raise DeadEnd("The game isn't over, but waits for no player.")
            lots = lots or Random(f"{seed} lots")
            seat = waiting[int(lots.random() * len(waiting))]
        view = seen_by(state, seat) if state.sealed else state
        if seat not in asks_routine or not (order := playbook.routine(view, seat)):
            order = bots[seat].decide(view, Choices(rules, view, seat)).order
        rules.play(state, seat, order, table)
        yield seat, order
