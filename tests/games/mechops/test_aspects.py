"""Tags, and the Systems action."""

import pytest

from tests.games.mechops.helpers import GUN, ORGANISER, ace, brute, fight, refused, tags


def test_the_particle_cannon_adds_one_to_hit_one_to_damage_and_one_to_a_block():
    """The author's example."""
    game = fight()

    game.do("attack", -2, target="Brute", tags=tags(GUN))
    game.do("deal", tags=tags(GUN))
    game.do("block", 1, tags=[{"aspect": GUN, "line": "Keep your {heads} down!"}])

    assert (game.lost("Brute"), game["Ace"].block, game["Ace"].operations) == (4, 2, 0)
    assert "Keep your {heads} down!" in game.log


def test_mech_operations_is_the_number_of_tags_for_the_whole_battle():
    game = fight(ace(operations=1), brute())

    with refused("aspects", "1 tag left"):
        game.do("block", tags=tags("Grit", "Rain"))
    game.attack(-4, tags=tags("Grit"))
    game.next_round()
    with refused("aspects", "0 tags left"):
        game.do("block", tags=tags("Grit"))


def test_tags_count_toward_the_margin_and_several_can_add_damage():
    game = fight()

    game.do("attack", 1, target="Brute", tags=tags("Grit"))
    game.do("deal", tags=tags("Grit", "Rain"))

    assert game.lost("Brute") == 3 + 1 + 2


@pytest.mark.parametrize("aspect", ["Grit", "Hill Cover", "Rain", "Limp", "Prone"])
def test_a_unit_tags_its_own_its_zones_the_scenes_and_its_targets_aspects(aspect):
    game = fight(ace(), brute(aspects=["Limp"], zone="Lake"))
    game.correct("Brute", prone=True)

    assert game.attack(-2, tags=tags(aspect)) == 2


@pytest.mark.parametrize(
    "aspects", [["Lake Cover"], ["Nonsense"], ["Flanked"], ["Outmaneuvered"], ["Blocking"], ["Jump"], ["Rain", "Rain"]]
)
def test_it_tags_no_other_none_with_a_modifier_and_none_twice(aspects):
    game = fight(ace(card={"jump": True}), brute(zone="Lake"))
    game.correct("Brute", flanked=True, outmaneuvered_by="Ace", block=1)

    with refused("ruling.15"):
        game.do("attack", target="Brute", tags=tags(*aspects))


def test_two_holders_aspects_of_one_name_are_two_aspects():
    game = fight()

    with refused("ruling.15", "only once"):
        game.do("attack", target="Brute", tags=[{"aspect": "Grit"}, {"aspect": "Grit", "of": "unit"}])
    assert game.attack(-3, tags=[{"aspect": "Grit", "of": holder} for holder in ("unit", "target")]) == 3


def test_a_struck_tag_is_refunded_and_what_it_did_stands():
    game = fight()
    game.attack(-2, tags=tags("Grit"))

    game.do("strike_tag", by=ORGANISER, number=1)

    assert (game["Ace"].operations, game.lost("Brute")) == (3, 3)
    for number in (0, 1, 2):
        with refused("ruling.15"):
            game.do("strike_tag", by=ORGANISER, number=number)


@pytest.mark.parametrize(("fate", "damage"), [(-2, 0), (1, 3), (2, 4)])
def test_striking_a_tag_of_a_waiting_hit_judges_it_again(fate, damage):
    game = fight()
    game.do("attack", fate, target="Brute", tags=tags("Grit"))

    game.do("strike_tag", by=ORGANISER, number=1)
    if damage:
        game.do("deal")

    assert (game.lost("Brute"), game.view["hit"], game.view["actions_left"]) == (damage, None, 1)


@pytest.mark.parametrize(("struck", "critical"), [([1], True), ([1, 2], False)])
def test_a_critical_that_rests_on_tags_goes_with_the_last_of_them(struck, critical):
    game = fight(tags_reach_specials=True)
    game.do("attack", 3, target="Brute", tags=tags("Grit", "Rain"))

    for number in struck:
        game.do("strike_tag", by=ORGANISER, number=number)
    game.do("deal")

    assert ("Taken Out" in game.log) is critical


def test_a_struck_weapon_does_not_worsen_the_table():
    game = fight(ace(card={"short": 10}), brute())
    game.do("attack", 0, target="Brute", tags=tags(GUN))

    game.do("strike_tag", by=ORGANISER, number=1)
    game.do("deal", 1)

    assert game["Brute"].ruin == "engine_damaged"


@pytest.mark.parametrize("on", ["unit", "zone"])
def test_systems_makes_an_aspect_to_tag_and_can_remove_it(on):
    game = fight()

    game.do("systems", aspect="Smoke", on=on, line="Popping smoke.")
    assert game.attack(-2, tags=tags("Smoke")) == 3
    game.next_round()
    game.do("systems", aspect="Smoke", on=on, remove=True)

    with refused("ruling.15"):
        game.do("block", tags=tags("Smoke"))


def test_an_aspect_on_a_zone_stays_there_for_anybody():
    game = fight()
    game.do("systems", aspect="Smoke", on="zone")
    game.do("move", to="Lake")

    game.do("block", 0, tags=tags("Smoke"))
    game.do("systems", aspect="Smoke", on="zone", remove=True)

    assert (game["Brute"].block, game.view["zones"]["Hill"]["systems"]) == (1, [])


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("ruling.16", {"aspect": "Grit", "remove": True}),
        ("ruling.16", {"aspect": "Hill Cover", "on": "zone", "remove": True}),
        ("umpire.systems", {"aspect": "grit "}),
        ("umpire.systems", {"aspect": "Jump"}),
        ("umpire.systems", {"aspect": "prone"}),
        ("referee.orders", {"aspect": " "}),
        ("referee.orders", {"aspect": "Smoke", "on": "scene"}),
    ],
)
def test_what_systems_cant_do(rule, fields):
    with refused(rule):
        fight().do("systems", **fields)


def test_a_zone_holds_twelve_aspects_from_systems():
    game = fight()
    for number in range(12):
        game.do("systems", aspect=f"Mine {number}", on="zone")

    with refused("umpire.systems", "12"):
        game.do("systems", aspect="One more", on="zone")
