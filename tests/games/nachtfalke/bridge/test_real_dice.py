"""A roll holds up only its own battle."""

import pytest

from tests.games.nachtfalke.bridge.helpers import NODE, begin, fight, settle_initiative
from tests.games.nachtfalke.helpers import campaign
from wartable import Refused


def test_other_battles_go_on_while_one_waits_for_initiative():
    club = campaign("is", "is", "is")
    attackers = {NODE: "Red", "Ford": "Gold", "Mine": "Gold"}
    for node, attacker in attackers.items():
        club.add("Blue", node)
        club.add(attacker, node)
    club.start("combat")
    for node, attacker in attackers.items():
        club.do(attacker, "choose_edge", node=node, edge="north")
    begin(club, "Ford")
    for seat in ("Red", "Blue"):
        club.submit(seat, "agree_to_mechops", node=NODE)
    if club.view()["roll"]["seat"] == "Blue":
        club.roll(9)

    assert club.view()["roll"]["seat"] == "Red"
    assert {choice["node"] for choice in club.game.choices("Gold")} <= {"Ford", "Mine"}
    with pytest.raises(Refused, match="Red has to roll"):
        club.submit("Blue", "in_fight", node=NODE, order={"type": "concede"})
    club.submit("Gold", "report", node="Mine", winner="Blue", units={})
    club.submit("Blue", "confirm", node="Mine")
    club.submit("Gold", "in_fight", node="Ford", order={"type": "concede"})
    club.roll(2)
    settle_initiative(club)

    assert club.owner("Mine") == "Blue"
    assert club.battle("Ford")["filing"]
    assert fight(club)["to_act"]
