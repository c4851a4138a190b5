"""The bot plans by the campaign's own tables."""

import pytest

from tests.games.silentdeath.helpers import founded
from wartable_games.silentdeath.bots import planning


@pytest.mark.parametrize("operation", ["offensive", "sweep", "defensive"])
def test_the_bot_goes_for_the_operation_that_a_house_rule_rewards(operation):
    club = founded(tables={"points": {"operation": {operation: 1000}}})
    for seat in club.game.seats:
        club.do(seat, "attend")

    best = next(iter(planning.operations(club.game._referee.seat_view("Red").state, "Red")))
    assert best.order.operation == operation
