"""The battle in the referee: shots and their odds, ammunition, torpedoes and damage."""

from fractions import Fraction
from itertools import pairwise, product

import pytest

from tests.games.silentdeath.dogfight import NORTH, SOUTH, Dogfight, volley_called_for
from tests.games.silentdeath.helpers import MISSILE, TORPEDO, refused
from wartable_games.silentdeath.rules.ammunition import Item, Load
from wartable_games.silentdeath.rules.fight.firing import Fire
from wartable_games.silentdeath.rules.fight.shots import chance_to_hit, mean_damage, odds
from wartable_games.silentdeath.rules.weapons import DEFENCES

SIZES = {Item.TORPEDO: 20, Item.C_TORP: 3, Item.PDS: 3}
NO_CRITICALS = ". " * 19 + "12"


def head_on(hexes=5, track=NO_CRITICALS, **more):
    game = Dogfight(A1=("0920", NORTH), B1=(f"09{20 - hexes:02}", SOUTH), **more)
    game.refit("B1", track=track)
    return game


def load(item, count=5):
    return {"item": item, "count": count, "size": SIZES.get(item)}


def stay(game, *dice):
    """B1 makes the turn's last move, to where it is."""
    game.move("B1", "fly", *dice, to=game.fight.places["B1"].hex, facing=SOUTH, last=True)


@pytest.mark.parametrize(("dice", "damage"), [((3, 5, 5), 0), ((3, 5, 6), 5 + 3 - 2 - 2), ((8, 8, 1), 8 + 3 - 2 - 2)])
def test_the_dice_that_hit_are_the_damage_less_dr(dice, damage):
    game = head_on(track=". " * 18 + "DR2 12")
    game.fire(*dice)

    assert game.display("B1").marked == damage


@pytest.mark.parametrize(
    ("target", "needs"),
    [
        (("0917", SOUTH), 13),
        (("0914", SOUTH), 14),
        (("0913", SOUTH), 16),
        (("0914", NORTH), 12),
        (("0914", SOUTH, "0912"), 12),
        (("0914", SOUTH, "0911"), 14),
    ],
)
def test_range_direction_and_speed_change_what_a_shot_needs(target, needs):
    game = head_on()
    game.put("B1", *target)

    assert game.attack().needs == needs


@pytest.mark.parametrize(("place", "why"), [("0909", "reaches 10 hexes"), ("1219", "front arc")])
def test_a_weapon_keeps_to_its_range_and_arc(place, why):
    game = head_on()
    game.put("B1", place, SOUTH)
    with refused("fight.firing", why):
        game.fire()


def test_the_odds_are_those_of_play():
    def armed():
        game = head_on()
        game.refit("A1", weapons=[{"name": "Cannon", "die": 3, "to_hit": 6, "bonus": 2}])
        return game

    marked = []
    for dice in product(range(1, 4), range(1, 4), range(1, 7)):
        game = armed()
        game.fire(*dice)
        marked.append(game.display("B1").marked or None)

    assert odds(armed().attack()) == {each: Fraction(marked.count(each), 54) for each in marked}
    assert chance_to_hit(armed().attack()) == Fraction(1, 2)  # 8 or more, where 3 to 12 can fall


def test_every_point_of_gunnery_and_of_piloting_counts():
    def harm(gunnery, piloting):
        games = [head_on(2), head_on(5)]
        for game in games:
            game.display("A1").pilot.gunnery, game.display("B1").pilot.piloting = gunnery, piloting
        return sum(mean_damage(game.attack()) for game in games)

    assert all(less < more for less, more in pairwise(harm(skill, 5) for skill in range(1, 11)))
    assert all(more > less for more, less in pairwise(harm(5, skill) for skill in range(1, 11)))


@pytest.mark.parametrize("item", [item for item in Item if item not in DEFENCES])
def test_every_munition_does_damage_and_is_used_up(item):
    game, name = head_on(3), Load(item, 1, SIZES.get(item)).name
    game.refit("A1", ammunition=[load(item, 1)])
    if game.display("A1").design.armament[-1].is_torpedo:
        game.fire(weapons=[name])
        stay(game, 6, 6, 6)
    else:
        game.fire(6, 6, 6, weapons=[name])

    assert game.display("B1").report.damage + game.display("B1").report.patched > 0
    with refused("fight.firing", "no ammunition left"):
        game.fire(weapons=[name])


@pytest.mark.parametrize(("item", "more"), [(Item.DECOY, 4), (Item.PDS, 2 + 3)])
def test_a_countermeasure_answers_missiles_until_it_runs_out(item, more):
    game = head_on()
    plain, cannon = game.attack(MISSILE).needs, game.attack().needs
    game.refit("B1", ammunition=[load(item, 1)])
    assert (game.attack(MISSILE).needs, game.attack().needs) == (plain + more, cannon)

    game.fire(1, 1, 1, weapons=[MISSILE])

    assert (game.attack(MISSILE).needs, game.display("A1").rounds(MISSILE)) == (plain, 5)


def test_a_torpedo_chases_its_target_until_its_fuel_is_gone():
    game = head_on(15)
    game.put("A2", "0101", NORTH)
    game.fire(weapons=[TORPEDO])
    for target, torpedo in (("0903", ["0910"]), ("0925", ["0920"]), ("0901", [])):
        game.put("B1", target, SOUTH)
        stay(game)
        assert [each.hex for each in game.fight.torpedoes] == torpedo
    assert "runs out of fuel" in "".join(game.log)


def test_a_parasite_torp_drains_drive_and_an_entropic_accelerator_ignores_dr():
    game = head_on(track=". " * 18 + "DR2 12")
    game.refit("A1", ammunition=[load(Item.PARASITE_TORP), load(Item.ENTROPIC_ACCELERATOR)])
    assert game.attack("Entropic accelerator").dr == 0

    game.fire(weapons=["Parasite torp"])
    stay(game, 5, 5, 5)

    assert game.display("B1").drive == 12 - 3


@pytest.mark.parametrize(
    ("rolled", "field", "value"),
    [
        (1, "drive", 9),
        (4, "weapons_lost", (TORPEDO,)),
        (6, "spent", {TORPEDO: 1}),
        (7, "dr_lost", 1),
        (9, "drive", 0),
        (10, "crew", {"cB1": "killed"}),
    ],
)
def test_critical_effects(rolled, field, value):
    game = head_on(track="* " + ". " * 17 + "DR1 12")
    game.fire(5, 5, 5, rolled)

    assert getattr(game.display("B1").report, field) == value


@pytest.mark.parametrize(("rolled", "fate"), [(2, "killed"), (3, "ejected")])
def test_the_crew_of_a_destroyed_ship_may_reach_their_pods(rolled, fate):
    game = head_on()
    game.state.ships["B1"].damage = 14
    game.fire(5, 5, 5, rolled)

    assert (game.display("B1").report.fate, game.display("B1").report.crew) == ("destroyed", {"cB1": fate})
    assert game.fight.wrecks == {"B1": "0915"}


def test_damage_control_patches_at_the_end_of_the_turn():
    game = head_on()
    game.fire(5, 5, 5)
    game.do("Red", "fire", ship="A1")

    assert (game.night.turn, game.display("B1").marked, game.display("B1").report.patched) == (2, 6 - 1, 1)


def test_a_volleys_real_dice_are_asked_for_together():
    club, seat = volley_called_for()
    with refused("referee.dice", "never 7"):
        club.do(seat, "roll", totals=[8, 1, 7])

    club.do(seat, "roll", totals=[8, 1, 1, 1, 1, None])

    assert club.view["roll"] is None
    assert "a miss. It rolls 8 + 1 + 1 = 10" in club.log()


@pytest.mark.parametrize(("missiles", "needs"), [(5, [14]), (7, [14, 14 + 3]), (10, [14, 14])])
def test_two_launchers_do_not_fire_the_same_missiles(missiles, needs):
    game, names = head_on(), ("Port", "Starboard")
    launchers = [{"name": name, "uses": "missile", "salvo": 5} for name in names]
    game.refit("A1", weapons=launchers, ammunition=[load(Item.MISSILE, missiles)])
    shots = Fire("A1", dict.fromkeys(names, "B1")).shots(game.state)

    game.fire(*[1, 1, 1] * len(needs), weapons=names)

    assert ([shot.attack.needs for shot in shots], game.display("A1").rounds(MISSILE)) == (needs, 0)
