"""The loop of random play that the games' `chaos` modules share."""

from collections import Counter

import msgspec

from wartable import Refused
from wartable.engine.dice import SeededRoller
from wartable.engine.orders import read_order
from wartable.engine.parsing import parse
from wartable.engine.state import copied
from wartable.engine.table import Table


def set_up(rules, setup):
    return rules.set_up(parse(setup, rules.setup_type, "The setup", ""))


def play_out(rules, state, seed, next_order, check, most=5000):
    """Play to the end through the gate, and return how often each order was carried out.

    `next_order` is told how many have been so far, and gives a seat, its order, and whether that may be refused.
    `check` is given the state after each, and the lines that it told.
    """
    roller, done = SeededRoller(seed), Counter()
    rules.advance(state, Table(roller))
    while not state.result:
        assert done.total() < most, "the game doesn't end"
        seat, order, doubtful = next_order(done.total())
        before, table = msgspec.msgpack.encode(state), Table(roller)
        try:
            rules.play(state, seat, read_order(order, rules.order_types), table)
        except Refused as refused:
            assert doubtful
            assert refused.rule in rules.reference
            assert msgspec.msgpack.encode(state) == before
            continue
        done[order["type"]] += 1
        assert all(line.text for line in table.lines)
        assert copied(state) == state
        check(state, table.lines)
    assert rules.summary(state, None)
    return done
