"""Asking a bot what it would do in a test's position."""

from random import Random

from tests.games.nachtfalke.bridge.test_bots import seen
from wartable.bots.bot import Choices
from wartable_games.nachtfalke.bots import PLAYBOOK
from wartable_games.nachtfalke.bridges.ruleset import RULES


def order_of(club, seat="Red", bot="heuristic"):
    view = seen(club, seat)
    decision = PLAYBOOK.bots[bot](Random(1)).decide(view, Choices(RULES, view, seat))
    assert decision.reason.endswith(".")
    return decision.order.as_dict()


def allocation(club, bot="heuristic"):
    """Red's orders, up to the end of its turn."""
    orders = []
    while (order := order_of(club, bot=bot))["type"] != "done":
        club.game.submit("Red", order)
        orders.append(order)
    return orders


def of_type(orders, kind):
    return [order for order in orders if order["type"] == kind]


def march(club, bot="heuristic"):
    """Red moves until it passes, and the others only once it has."""
    club.start("movement")
    while club.phase == "movement" and "Red" in club.view()["pending"]:
        seat = club.waiting[0]
        club.game.submit(seat, order_of(club, bot=bot) if seat == "Red" else {"type": "pass"})


def places(club, *units):
    return [club.unit(unit)["node"] for unit in units]
