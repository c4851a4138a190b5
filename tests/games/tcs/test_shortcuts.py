"""Orders that save taps lead where the single steps would, and units' shapes."""

import pytest

from tests.games.tcs.helpers import arriving, battle, firefight, rebels, refused, ship, tank, troopers
from wartable.web.silhouettes import Silhouette
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.web.silhouettes import silhouette


def column():
    """Red's block is both squads, one just behind the other."""
    return battle(rebels(20, 12), rebels(20, 14, name="Scouts"), troopers(40, 40), until="ground")


def test_a_block_moves_together_with_the_foremost_first():
    game = column()
    game.do("move_and_act", unit="Rebels", x=20, y=15, action="evade", others=["Scouts"])
    assert (game.at("Rebels"), game.at("Scouts")) == ((20, 15, 0), (20, 17, 0))
    assert (game["Rebels"].evade, game["Scouts"].evade, game.waiting) == (1, 1, "Blue")


@pytest.mark.parametrize(
    ("fields", "rule", "reason"),
    [
        ({"y": 7.5, "action": "focus", "others": ["Scouts"]}, "movement", "Rebels move 4"),
        ({"y": 11, "others": ["Scouts"]}, "activation", "one action for them all"),
        ({"y": 11, "action": "focus", "others": ["Rebels"]}, "activation", "names a unit twice"),
        ({"y": 11, "action": "focus", "others": ["Troopers"]}, "ruling.5", "can't go now"),
        ({"y": 11, "action": "hunker_down"}, "ruling.15", "neither woods nor blocking"),
    ],
)
def test_if_any_step_is_refused_nothing_moves(fields, rule, reason):
    game = column()
    with refused(rule, reason):
        game.do("move_and_act", unit="Rebels", x=20, **fields)
    assert (game.at("Rebels"), game.at("Scouts"), game.view["done"]) == ((20, 12, 0), (20, 14, 0), [])


def test_sides_that_alternate_singly_move_no_group():
    game = battle(rebels(), rebels(30, name="Scouts"), troopers(40, 40), troopers(30, 40, name="More"), until="ground")
    with refused("activation", "Only 1 unit can go now"):
        game.do("move_and_act", unit="Rebels", action="focus", others=["Scouts"])


def test_a_formation_shares_a_dial_and_a_ship_that_collides_loses_the_action():
    game = battle(
        arriving(ship("Red", "One", 10, 20)), arriving(ship("Red", "Two", 20, 20)), ship("Blue", "Foe", 20, 21)
    )
    game.do("set_dials", by="Red", units=["One", "Two"], shape="straight", speed=1)
    assert "straight" not in str(game.game.log("Blue"))
    game.dial("Foe")
    game.do("fly_and_act", 1, 1, unit="One", action="focus", others=["Two"])
    assert (game.at("One"), game["One"].focus, game["Two"].focus, game.waiting) == ((10, 20, 0), 1, 0, "Blue")


def test_casualties_are_rolled_at_once_and_those_after_a_12_again_once_the_attacker_has_chosen():
    game = firefight()
    game.game.submit("Red", {"type": "attack", "unit": "Rebels", "target": "Troopers", "weapon": "Frag Grenade"})
    for seat, roll in (("Red", {"total": 5}), ("Blue", {"total": 1}), ("Red", {"totals": [5, 12, 9]})):
        game.game.submit(seat, {"type": "roll", **roll})
    assert game["Troopers"].alive == [5, 2, 1]
    game.do("choose_casualty", 5, role="commander")
    assert game["Troopers"].alive == [4, 2, 0]
    assert "Fallen: 2 riflemen and 1 commander; 6 left." in game.log


def test_casualty_rolls_may_also_be_entered_singly_and_a_12_is_settled_before_the_next():
    game = firefight()
    game.attack("Rebels", "Troopers", 5, 1, 12, weapon="Frag Grenade")
    game.do("choose_casualty", 5, 9, role="commander")
    assert game["Troopers"].alive == [5, 1, 0]


def test_no_more_casualty_rolls_are_asked_for_than_the_squad_has_men():
    game = firefight()
    game.correct("Troopers", alive=[1, 0, 1])
    game.game.submit("Red", {"type": "attack", "unit": "Rebels", "target": "Troopers", "weapon": "Frag Grenade"})
    for seat, total in (("Red", 5), ("Blue", 1)):
        game.game.submit(seat, {"type": "roll", "total": total})
    assert game.view["roll"]["then"] == ["casualty 2 of Troopers"]


def test_each_shipped_profile_has_the_shape_of_its_kind():
    assert {name: silhouette(profile) for name, profile in shipped().profiles.items()} == {
        "Stormtrooper Squad": Silhouette.TROOPER,
        "Rebel Soldier Squad": Silhouette.TROOPER,
        "X-Wing": Silhouette.FIGHTER,
        "Veteran X-Wing": Silhouette.FIGHTER,
        "TIE Fighter": Silhouette.INTERCEPTOR,
        "U-Wing": Silhouette.LARGE_SHIP,
        "Scout Walker": Silhouette.BIPED_WALKER,
        "Assault Walker": Silhouette.QUAD_WALKER,
    }


@pytest.mark.parametrize(
    ("profile", "shape"), [({}, "light-tank"), ({"size": "huge"}, "heavy-tank"), ({"movement": 12}, "speeder")]
)
def test_a_home_made_vehicle_has_a_shape_by_its_weight(profile, shape):
    assert silhouette(battle(rebels(), tank(**profile)).state.units["Tank"].profile) == shape
