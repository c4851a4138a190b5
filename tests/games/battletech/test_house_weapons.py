"""A group's own figures for weapons. Pilots have Gunnery 4, and every die shows as near to 7 as it can."""

import pytest
from msgspec.structs import replace

import wartable
from tests.games.battletech.helpers import ARMOR, RULES, Skirmish, blue, mech, red, setup
from tests.games.battletech.shooting import fire, lost, number
from wartable.engine.refusals import Refused
from wartable_games.battletech.rules.tables import HOUSE_TABLES
from wartable_games.battletech.web.sheet_rows import weapon_rows


def armed(weapons, *items):
    design = mech(*((item, "LT") for item in items))
    game = Skirmish(setup(red("Ace", design), blue("Brute")) | {"tables": {"weapons": weapons}}).to("weapons")
    game.spare = 7
    return game


def dealt(game, hexes=3):
    return sum(lost(fire(game, hexes=hexes)["Brute"]).values())


@pytest.mark.parametrize(
    ("figures", "hexes", "needed"),
    [
        ({"to_hit": -1}, 3, 3),
        ({"minimum_range": 3}, 2, 6),
        ({"short_range": 4}, 4, 4),
        ({"medium_range": 7}, 7, 6),
        ({"long_range": 12}, 12, 8),
        ({"long_range": 8}, 9, None),
    ],
)
def test_a_weapons_ranges_and_aim(figures, hexes, needed):
    assert number(armed({"medium_laser": figures}, "medium_laser"), hexes) == needed


def test_a_weapons_damage_and_heat():
    game = armed({"medium_laser": {"damage": 8, "heat": 1}}, "medium_laser")
    assert (dealt(game), game["Ace"].turn.heat) == (8, 1)


def test_damage_that_falls_with_range():
    changed = {"snub_nose_ppc": {"damage": 12, "damage_at_medium_range": 9}}
    assert [dealt(armed(changed, "snub_nose_ppc"), hexes) for hexes in (9, 10)] == [12, 9]


def test_a_one_shot_launcher_follows_the_plain_one():
    assert dealt(armed({"srm_2": {"damage": 3}}, "srm_2_os")) == 3  # one of two missiles hits on a 7


def test_a_munition_has_its_own_figures():
    assert number(armed({"mml_3_srm_ammo": {"short_range": 5}}, "mml_3", "mml_3_srm_ammo"), 5) == 4


def test_armor_piercing_rounds_go_by_the_size_of_cannon_that_the_damage_reaches():
    game = armed({"ac_5": {"damage": 7}}, "ac_5", "ac_5_ammo_armor_piercing")
    assert "center torso: 7 -3, no effect" in fire(game, hexes=5).log


def test_the_record_sheet_gives_the_groups_figures():
    [row] = weapon_rows(armed({"medium_laser": {"damage": 8}}, "medium_laser")["Ace"])
    assert row.figures[:2] == (3, "8")


def test_a_saved_game_keeps_its_weapons_and_leaves_other_games_the_books(tmp_path):
    def damage_done(game):
        game.submit(game.waiting[0], {"type": "pass"})
        game.submit(game.waiting[0], {"type": "pass"})
        shooter, target = ("Ace", "Brute") if game.waiting == ["Red"] else ("Brute", "Ace")
        volley = {"type": "fire", "unit": shooter, "target": target, "call": {"hexes": 3}, "weapons": [{"mount": 0}]}
        game.submit(game.waiting[0], volley)
        return sum(ARMOR.values()) - sum(game.view("Red")["units"][target]["sheet"]["armor"].values())

    chosen = setup(red("Ace", gunnery=0), blue("Brute", gunnery=0)) | {"dice": "server"}
    changed = chosen | {"tables": {"weapons.medium_laser.damage": 2}}
    wartable.new("battletech", changed, seed=1, path=tmp_path / "ours.wartable").close()

    with wartable.load(tmp_path / "ours.wartable") as ours:
        assert (damage_done(ours), damage_done(wartable.new("battletech", chosen, seed=1))) == (2, 5)


def test_ranges_out_of_order_are_refused_by_their_labels():
    complaint = r"“Medium Laser: medium range” \(6\) can't be less than “Medium Laser: short range” \(7\)"
    with pytest.raises(Refused, match=complaint):
        armed({"medium_laser": {"short_range": 7}}, "medium_laser")


def test_a_design_brings_no_figures_of_its_own():
    design = replace(mech(), house_tables=(("weapons.medium_laser.damage", 100),))
    with pytest.raises(Refused, match="belong in a setup's `tables`"):
        Skirmish(setup(red("Ace", design), blue("Brute")))


def test_weapons_of_one_name_are_told_apart():
    labels = [figure.label for figure in HOUSE_TABLES.figures.values()]

    assert len(set(labels)) == len(labels)
    assert {"ER Medium Laser: heat", "ER Medium Laser (Clan): heat", "Heavy Flamer (battle armor): heat"} <= set(labels)


def test_the_reference_tells_a_munition_without_a_minimum_range_from_one_with_its_launchers():
    [table] = RULES.rule_tables_with(())["battletech.weapon_table"]
    minimum = {row[0]: row[table.columns.index("Min")] for row in table.rows}

    assert [minimum[name] for name in ("ATM 3 (Clan)", "ATM 3 ER Ammo", "ATM 3 HE Ammo")] == ["4", "", "0"]


def test_a_name_that_says_whose_weapon_it_is_doesnt_say_so_twice():
    labels = [HOUSE_TABLES.figures[f"weapons.{each}.heat"].label for each in ("clan_tag", "ba_flamer")]
    assert labels == ["TAG (Clan): heat", "Flamer [BA]: heat"]
