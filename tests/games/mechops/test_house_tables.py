"""A group's own figures: each changes play as its rule says, and none can break a fight."""

import re
from fractions import Fraction
from functools import partial
from random import Random

import pytest

import wartable
from tests.games.mechops import chaos
from tests.games.mechops.helpers import ORGANISER, ZONES, ace, brute, fight, refused, setup, tags
from wartable.formats.house_rules import FigureRow, HouseRulesLayout, SetRows
from wartable.lab.trial import Trial
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.tables import HOUSE_TABLES
from wartable_games.mechops.web.crib import crib

JUMPER = {"jump": True, "melee_weapon": True}
BY_BAND = {"short": 4, "medium": 3, "long": 2, "extreme": 1}
ZONE_AT = dict(zip(BY_BAND, ZONES, strict=False))  # from West


def duel(tables, attacker=None, target=None, marks=None, **options):
    game = fight(ace(**attacker or {}), brute(**target or {}), tables=tables, **options)
    if marks:
        game.correct("Brute", **marks)
    return game


def damage(tables, fate=0, order=None, **where):
    return duel(tables, **where).attack(fate, **order or {})


def to_hit(tables, order=None, jump=False, **where):
    """The sum before the dice. The skill alone is 4 for a shot, and 3 for a blow."""
    game = duel(tables, **where)
    if jump:
        game.do("maneuver", -4, target="Brute", jump=True)
    game.do("attack", 3, target="Brute", **order or {})
    return sum(each["value"] for each in game.view["hit"]["shot"]["to_hit"])


def at_range(ability, band):
    return partial(
        to_hit, attacker={"abilities": [ability], "zone": "West", "card": BY_BAND}, target={"zone": ZONE_AT[band]}
    )


def damage_from(zone, card=BY_BAND):
    return partial(damage, attacker={"zone": "West", "card": card}, target={"zone": zone})


def maneuver(tables, fate=0, flanked=False, abilities=(), **order):
    """Piloting and Speed are level, so the margin is the dice less 1."""
    game = duel(tables, {"card": JUMPER, "abilities": list(abilities)})
    if flanked:
        game.correct("Ace", flanked=True)
    game.do("maneuver", fate, target="Brute", **order)
    return "Flanked" * game["Brute"].flanked + "Outmaneuvered" * bool(game["Brute"].outmaneuvered_by)


def move(tables, to, walk=4, dice=(), **boosts):
    """Where a Move from West ends, and where the unit is then heading."""
    game = duel(tables, {"zone": "West", "card": JUMPER | {"walk": walk}, "abilities": ["acrobat", "speed_demon"]})
    game.do("move", *dice, to=to, **boosts)
    return game["Ace"].zone, game["Ace"].heading


def rounds_of(tables, mark, order, **fields):
    game = duel(tables, {"card": JUMPER})
    game.do(order, -2, **fields)
    while getattr(game["Ace"], mark):
        game.next_round()
    return game.view["round"] - 1


def rounds_to_a_draw(tables):
    game = duel(tables)
    while not game.game.result:
        game.next_round()
    return game.view["round"]


def from_above(tables):
    game = duel(tables, {"card": JUMPER})
    game.do("maneuver", -4, target="Brute", jump=True)
    return game.attack(1, style="death_from_above")


def forced(tables, give_up=1):
    """Of a hit for 3: the damage dealt, and the number to reach."""
    game = duel(tables)
    game.do("attack", 0, target="Brute")
    game.do("deal", 1, give_up=give_up)
    return game.lost("Brute"), int(game.log.partition(": it falls")[0].split()[-1])


def ruin(tables, fate):
    game = duel(tables, {"operations": 0})
    game.do("attack", 4, fate, target="Brute")
    return game["Brute"].ruin


def status_after(tables, fate):
    game = duel(tables, target={"piloting": 12})
    game.attack(fate)
    return game["Brute"].status


def tagged_block(tables):
    game = duel(tables)
    game.do("block", 1, tags=tags("Grit"))
    return game["Ace"].block


def tagged_damage(tables):
    game = duel(tables)
    game.do("attack", 0, target="Brute")
    game.do("deal", tags=tags("Grit"))
    return game.lost("Brute")


def pilot(*abilities):
    return {"abilities": list(abilities)}


BLOW = {"style": "physical"}
LEAP = {"jump": True, "acrobat": True}

# By figure: the group's value, what to look at, and what the rule then gives
CHANGES = {
    "actions": (3, lambda tables: duel(tables).view["actions_left"], 3),
    "quiet_rounds": (2, rounds_to_a_draw, 2),
    "range.medium": (2, damage_from("Woods"), 4),
    "range.long": (1, damage_from("Woods"), 2),
    "range.extreme": (4, damage_from("Lake"), 2),
    "move.medium_from": (5, partial(move, to="Woods"), ("West", "Woods")),
    "move.fast_from": (4, partial(move, to="Hill"), ("Hill", None)),
    "move.half_zones.slow": (2, partial(move, to="Woods", walk=3), ("Woods", None)),
    "move.half_zones.medium": (3, partial(move, to="Hill"), ("Woods", "Hill")),
    "move.half_zones.fast": (8, partial(move, to="East", walk=6), ("East", None)),
    "move.jump_rounds": (3, partial(rounds_of, mark="jumped_round", order="maneuver", target="Brute", jump=True), 3),
    "maneuver.defending": (0, maneuver, "Outmaneuvered"),
    "maneuver.jump": (4, partial(maneuver, jump=True), "Flanked"),
    "maneuver.flanked": (-3, partial(maneuver, fate=3, flanked=True), ""),
    "maneuver.flanks_from": (1, partial(maneuver, fate=2), "Flanked"),
    "maneuver.both_from": (3, partial(maneuver, fate=4), "FlankedOutmaneuvered"),
    "block.rounds": (1, partial(rounds_of, mark="block", order="block"), 1),
    "attack.outmaneuvered": (3, partial(to_hit, marks={"outmaneuvered_by": "Ace"}), 7),
    "attack.flanked": (2, partial(to_hit, marks={"flanked": True}), 6),
    "attack.jumped": (-3, partial(to_hit, attacker={"card": JUMPER}, jump=True), 1),
    "attack.always_hits": (5, partial(damage, fate=3, target={"piloting": 12}), None),
    "attack.critical": (2, partial(status_after, fate=2), "taken_out"),
    **{
        f"damage.physical.{weight}": (7, partial(damage, order=BLOW, attacker={"card": {"weight": weight}}), 7)
        for weight in ("light", "medium", "heavy", "assault")
    },
    "damage.extreme_less": (3, damage_from("East", {"long": 5}), 2),
    "damage.flanked": (3, partial(damage, marks={"flanked": True}), 6),
    "damage.margin": (1, partial(damage, fate=1), 5),
    "damage.per_margin": (4, partial(damage, fate=2), 7),
    "damage.melee_weapon": (3, partial(damage, order={"style": "melee_weapon"}, attacker={"card": JUMPER}), 5),
    "damage.death_from_above": (4, from_above, 6),
    "piloting.cost": (2, partial(forced, give_up=2), (1, 10)),
    "piloting.target": (9, forced, (2, 15)),
    "piloting.per_damage": (1, forced, (2, 9)),
    "taken_out.engine": (2, partial(ruin, fate=1), "heavily_damaged"),
    "taken_out.gyro": (1, partial(ruin, fate=-1), "gyro_damaged"),
    "taken_out.wounded": (4, partial(ruin, fate=3), "gyro_damaged"),
    "taken_out.killed": (5, partial(ruin, fate=4), "pilot_wounded"),
    "tag.roll": (2, partial(to_hit, order={"tags": tags("Grit", "Rain")}), 8),
    "tag.block": (3, tagged_block, 4),
    "tag.damage": (2, tagged_damage, 5),
    "abilities.acrobat_succeeds": (2, partial(move, to="Hill", dice=[3], **LEAP), ("West", None)),
    "abilities.acrobat_half_zones": (3, partial(move, to="Hill", dice=[3], **LEAP), ("Hill", None)),
    **{
        f"abilities.{ability}.{band}": (3, at_range(ability, band), 7)
        for ability in ("brawler", "sharpshooter")
        for band in BY_BAND
    },
    "abilities.cool_hand": (3, lambda tables: duel(tables, pilot("cool_hand"))["Ace"].operations, 6),
    "abilities.dodge": (-2, partial(to_hit, order=BLOW, target=pilot("dodge")), 1),
    "abilities.maneuvering_ace": (4, partial(maneuver, abilities=["maneuvering_ace"]), "Flanked"),
    "abilities.marksman": (2, partial(to_hit, attacker=pilot("marksman")), 6),
    "abilities.melee_specialist_to_hit": (2, partial(to_hit, order=BLOW, attacker=pilot("melee_specialist")), 5),
    "abilities.melee_specialist_damage": (
        3,
        partial(damage, order=BLOW | {"melee_specialist": "damage"}, attacker=pilot("melee_specialist")),
        5,
    ),
    "abilities.speed_demon_half_zones": (4, partial(move, to="Lake", speed_demon=True), ("Lake", None)),
    "abilities.weapon_specialist_to_hit": (3, partial(to_hit, attacker=pilot("weapon_specialist")), 7),
    "abilities.weapon_specialist_damage": (4, partial(damage, attacker=pilot(*["weapon_specialist"] * 2)), 7),
}


@pytest.mark.parametrize("path", HOUSE_TABLES.usual)
def test_a_figure_changes_play_as_its_rule_says(path):
    figure, look, expected = CHANGES[path]

    assert look({path: figure}) == expected


@pytest.mark.parametrize("path", HOUSE_TABLES.usual)
def test_a_figure_has_a_label_and_shows_in_the_reference(path):
    changes = ((path, CHANGES[path][0]),)

    assert HOUSE_TABLES.figures[path].group != "Other"
    assert (RULES.reference_with(changes), RULES.rule_tables_with(changes)) != (
        RULES.reference,
        RULES.rule_tables_with(()),
    )


def test_the_quick_reference_shows_the_groups_figures():
    sections = {each.title: each for each in crib(HOUSE_TABLES.amended((("attack.critical", 3), ("actions", 3))))}

    assert "Fate +3 Takes Out." in sections["Attack"].lines[1]
    assert "3 actions" in sections["A round"].lines[1]


def test_the_log_lists_the_changes_once():
    game = duel({"tag": {"roll": 2}})
    game.next_round()

    assert game.log.count("A tag's bonus to an attack or a Maneuver: 2 (usually 1)") == 1
    assert "figures of its own" not in duel({"tag": {"roll": 1}}).log


def test_a_figure_out_of_bounds_is_refused_by_name():
    with pytest.raises(wartable.Refused, match="damage, margin: expected a whole number of at least 1"):
        wartable.new("mechops", setup(tables={"damage": {"margin": 0}}))


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"range.medium": 3}, "range is long” (2) can't be less than “Borders from which the range is medium” (3)"),
        ({"range.extreme": 1}, "range is extreme” (1) can't be less than"),
        ({"move.fast_from": 3}, "is Fast” (3) can't be less than"),
        ({"maneuver.flanks_from": 5}, "flanks and outmaneuvers” (4) can't be less than"),
        ({"taken_out.killed": 2}, "is killed” (2) can't be less than"),
    ],
)
def test_bands_that_begin_out_of_order_are_refused(tables, reason):
    with pytest.raises(wartable.Refused, match=re.escape(reason)):
        wartable.new("mechops", setup(tables=tables))


def test_a_set_is_saved_only_with_its_bands_in_order(served, browse):
    path = "/shelf/mechops/mechops-house-rules"
    host, figures = browse(served.host_path, path), {"figure-range-medium": 3, "figure-range-long": 4}

    answer = host.send_form(path, name="Far", **figures)
    assert answer.status_code == 422
    assert "range is extreme” (3)" in answer.text

    host.send_form(path, name="Far", **figures | {"figure-range-extreme": 5})
    assert list(served.data_folder.shelf.read("mechops-house-rules")) == ["Far"]


def test_a_spreadsheet_with_bands_out_of_order_is_refused():
    rows = SetRows("Far", [FigureRow("range.medium", 3)])

    (refusal,) = HouseRulesLayout(HOUSE_TABLES).refusals(rows)

    assert "range is long” (2) can't be less than" in refusal.reason


@pytest.mark.parametrize(("psr_cost", "words"), [("dealt", "exactly 2"), ("forgone", "at least 2")])
def test_forcing_a_roll_takes_its_whole_cost(psr_cost, words):
    game = duel({"piloting.cost": 2}, psr_cost=psr_cost)
    game.do("attack", 0, target="Brute")

    with refused("ruling.12", words):
        game.do("deal", give_up=1)


def test_a_struck_tag_takes_its_whole_bonus_back():
    game = duel({"tag.roll": 3})
    game.do("attack", -4, target="Brute", tags=tags("Grit"))
    game.do("strike_tag", by=ORGANISER, number=1)

    assert "a miss" in game.log


def test_cool_hands_tags_never_count_for_initiative():
    game = duel({"abilities.cool_hand": 3}, pilot("cool_hand"))
    game.do("block", 0, tags=tags("Grit"))
    game.next_round()

    assert game.log.count("Ace's initiative: roll 5 + Mech Operations 3") == 2


def calc(rule, tables, **arguments):
    return wartable.calc("mechops", rule, tables=tables, **arguments)


def test_the_calculators_use_the_figures():
    """Of the 81 rolls, 1 is +4, 4 are +3, 10 are +2, 16 are +1 and 19 are 0."""
    shot = calc("attack", {"attack": {"critical": 3, "flanked": 2}}, skill=0, piloting=3, base=1, flanked=True)
    level = {"piloting": 3, "speed": 4, "target_piloting": 3, "target_speed": 4}

    assert (shot["hit"], shot["critical"]) == ("31/81", "5/81")
    assert calc("maneuver", {"maneuver.defending": 0}, **level)["nothing"] == "31/81"
    assert calc("piloting_roll", {"piloting": {"target": 5, "per_damage": 1}}, piloting=3, dealt=2)["fall"] == "3/10"


def test_a_duel_uses_the_figures():
    """Only a critical decides it: p / (1 - (1 - p)²), which is 1 / (2 - p). Without criticals, nobody wins."""
    harmless = {"first": [0, 12, 0, 5], "second": [0, 12, 0, 5]}

    assert Fraction(calc("duel", {"attack.critical": 3}, **harmless)["win"]) == 1 / (2 - Fraction(5, 81))
    assert calc("duel", {"attack.critical": 5}, **harmless)["win"] == "0"


def bounds(path):
    allowed = [figure for figure in (-10, *range(7), 10, 12, 20, 100) if not HOUSE_TABLES.problem_with(path, figure)]
    return allowed[0], allowed[-1]


def test_fights_end_under_the_most_extreme_figures():
    extremes = {path: bounds(path) for path in HOUSE_TABLES.usual}
    for seed in range(8):
        rng = Random(seed)
        tables = {path: ends[seed] if seed < 2 else rng.choice(ends) for path, ends in extremes.items()}
        for paths in HOUSE_TABLES.ascending:
            tables |= zip(paths, sorted(map(tables.get, paths)), strict=True)
        outcome = Trial("mechops", chaos.random_setup(rng) | {"tables": tables}, ["random", "heuristic"], 50_000).play(
            0
        )

        assert outcome.finished, (seed, outcome.reason)
