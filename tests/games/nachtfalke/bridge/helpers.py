"""Short ways across the bridge, for a campaign from `tests.games.nachtfalke.helpers`."""

from itertools import count

from tests.games.nachtfalke.helpers import ORGANISER

NODE = "Nifleheim"
CARD = {"name": "Test", "weight": "medium", "walk": 4, "short": 2, "medium": 2, "long": 2, "armor": 5, "structure": 4}


def settle_initiative(club):
    """The first unit to roll goes first, and nobody ties."""
    for rolled in count(9, -1):
        call = club.view()["roll"]
        if not call or "initiative" not in call["why"]:
            return
        club.roll(rolled % 9 or 9)


def begin(club, node=NODE):
    for side in club.battle(node)["sides"]:
        for seat in side["seats"]:
            club.submit(seat, "agree_to_mechops", node=node)
    settle_initiative(club)
    return club


def fight(club, node=NODE):
    return club.view()["links"][node]["fight"]


def name_of(club, unit, node=NODE):
    return next(name for name, each in club.view()["links"][node]["units"].items() if each == unit)


def fighter(club, unit, node=NODE):
    return fight(club, node)["units"][name_of(club, unit, node)]


def act(club, seat, order, /, *rolls, node=NODE, **fields):
    club.submit(seat, "correct_fight" if seat == ORGANISER else "in_fight", node=node, order={"type": order, **fields})
    club.roll(*rolls)
    settle_initiative(club)


def amend(club, unit, **fields):
    act(club, ORGANISER, "correct_unit", unit=name_of(club, unit), **fields)


def hold(club):
    now = fight(club)
    act(club, now["units"][now["to_act"][0]]["seat"], "hold")


def turn_of(club, unit):
    """Everybody else holds until it acts. Returns its seat."""
    while fight(club)["to_act"][0] != name_of(club, unit):
        hold(club)
    return fighter(club, unit)["seat"]


def shoot(club, unit, target, fate, ruin=None, tags=()):
    """A ranged attack with its damage and, if that takes the target out, the roll for what becomes of it."""
    seat = turn_of(club, unit)
    act(club, seat, "attack", fate, target=name_of(club, target), tags=[{"aspect": aspect} for aspect in tags])
    if fight(club)["hit"]:
        act(club, seat, "deal")
    if ruin is not None:
        club.roll(ruin)
        settle_initiative(club)


def filed(club, node=NODE):
    return club.battle(node)["filing"]


def confirm(club, node=NODE):
    while node in club.view()["battles"]:
        club.do(filed(club, node)["unconfirmed"][0], "confirm", node=node)
