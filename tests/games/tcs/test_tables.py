"""A group's own figures: each changes play as its rule says, and none that is allowed can break a battle."""

from fractions import Fraction
from random import Random

import pytest

import wartable
from tests.games.tcs import chaos
from tests.games.tcs.helpers import (
    BASE,
    GUN,
    battle,
    beyond,
    firefight,
    piece,
    rebels,
    refused,
    setup,
    ship,
    tank,
    troopers,
    undeployed,
)
from wartable.lab.trial import Trial
from wartable.lab.variants import Variant
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.attacks import Attack
from wartable_games.tcs.rules.odds import shot_odds
from wartable_games.tcs.rules.tables import HOUSE_TABLES

OWN_WOODS, THEIR_WOODS = piece("woods", 16, 10, 19.5, 13), piece("woods", 16, 17, 19.5, 19)
HALF_A_WALL = piece("blocking", 20, 15, 24, 16)


def dogfight(tables, *, gap=30, **more):
    return battle(ship("Red", "Ace", 20, 12), ship("Blue", "Bandit", 20, 12 + gap), tables=tables, **more)


def under_fire(tables):
    """Red's Troopers are about to fire on Blue's Rebels: a 6 hits, and a 7 reaches their Morale."""
    return firefight(troopers(y=12, seat="Red"), rebels(y=beyond(4), seat="Blue"), tables=tables)


@pytest.mark.parametrize("mode", ["space", "ground"])
def test_speeds(mode):
    tables = {f"scales.{mode}.speed_1": 2.5, f"scales.{mode}.further_speed": 4}
    game = dogfight(tables, mode=mode)
    game.dial("Ace", speed=3)
    game.dial("Bandit")

    game.do("fly", unit="Ace")

    assert game.at("Ace") == (20, 22.5, 0)
    assert "10.5 inches" in game.log
    assert wartable.calc("tcs", "maneuver", shape="straight", speed=3, mode=mode, tables=tables)["y"] == 10.5


@pytest.mark.parametrize("mode", ["space", "ground"])
@pytest.mark.parametrize(
    ("inches", "band", "lock"),
    [(2, 1, True), (2.1, 2, True), (5, 2, True), (15, 3, True), (16, None, True), (16.1, None, False)],
)
def test_ranges(mode, inches, band, lock):
    tables = {"scales": {mode: {"bands": [2, 3, 10], "lock": 1}}}

    assert wartable.calc("tcs", "range", inches=inches, mode=mode, tables=tables) == {"band": band, "lock": lock}


def test_a_refusal_says_where_the_groups_range_ends():
    game = firefight(tables={"scales.ground.bands.0": 3.5})

    with refused("ranges", "Range 1 ends at 3.5"):
        game.attack("Rebels", "Troopers", weapon="Frag Grenade")


@pytest.mark.parametrize(
    ("tables", "terrain", "needs"),
    [
        ({}, [], (2, 5)),
        ({"scales.ground.bands.0": 3}, [], (2, 6)),
        ({"accuracy.woods": -3}, [OWN_WOODS], (-1, 5)),
        ({"agility.woods": 4}, [THEIR_WOODS], (2, 9)),
        ({"agility.cover": 3}, [HALF_A_WALL], (2, 8)),
        ({"ground.cover_from_one_in": 1.5}, [HALF_A_WALL], (2, 5)),
        ({"squads.rebels.accuracy": 4, "squads.stormtroopers.agility": 9}, [], (4, 8)),
        ({"squads.rebels.range_modifiers.0": 2}, [], (2, 8)),
    ],
)
def test_what_an_attack_needs(tables, terrain, needs):
    assert firefight(tables=tables, terrain=terrain).needs("Rebels", "Troopers") == needs


def test_tokens():
    game = battle(tables={"accuracy.focus": 3, "agility.focus": 2, "agility.evade": 5})
    game.act("Rebels", "focus")
    game.until("ground_attacks")
    game.correct("Troopers", focus=1, evade=1)

    game.attack("Rebels", "Troopers", focus=True)
    game.do("defend", 2, focus=True, evade=True)

    assert "= 7 against" in game.log
    assert "= 12: a miss" in game.log


def test_hunkering_and_the_turret():
    tables = {"accuracy.hunkered": 3, "agility.hunkered": 4, "agility.turret": -5}
    game = battle(tables=tables, terrain=[OWN_WOODS])
    game.act("Rebels", "hunker_down")
    game.act("Troopers", "deploy_turret")

    assert game.needs("Rebels", "Troopers") == (2 + 3 - 1, 6 - 1 - 5)
    assert game.needs("Troopers", "Rebels") == (1, 7 + 2 + 4)


def test_a_blade():
    game = firefight(rebels(), troopers(gap=0), tables={"accuracy.blade": 2})

    assert game.needs("Rebels", "Troopers", weapon="Vibroblade") == (2, 6)


@pytest.mark.parametrize(("inches", "agility"), [(2, 7), (2.5, 7 + 3)])
def test_the_movement_bonus(inches, agility):
    game = battle(tables={"ground.bonus_beyond": 2, "squads.rebels.movement_bonus": 3})
    game.do("move", unit="Rebels", x=20, y=12 - inches)

    assert game.needs("Troopers", "Rebels") == (1, agility)


def test_woods_slow_and_hide():
    tables = {"ground.woods_cost": 4, "ground.deep_woods": 2}
    game = battle(tank("Red", y=12), troopers(gap=8), terrain=[piece("woods", 0, 13, 48, 15.5)], tables=tables)

    with refused("movement", "3 inches, 7 inches with the woods"):
        game.do("move", unit="Tank", x=20, y=15)
    game.next_turn()
    assert "attack" not in game.log


@pytest.mark.parametrize(("roll", "stress", "accuracy"), [(3, 0, 2 - 3), (4, 1, 2)])
def test_suppress(roll, stress, accuracy):
    game = battle(tables={"actions.suppress_stresses_from": 4, "accuracy.suppressed": -3})

    game.act("Troopers", "suppress", roll, target="Rebels")

    assert (game["Rebels"].stress, game.needs("Rebels", "Troopers")[0]) == (stress, accuracy)


@pytest.mark.parametrize(
    ("figure", "unit", "action", "target"),
    [
        ("suppress_range", "Troopers", "suppress", "Rebels"),
        ("charge_range", "Troopers", "charge", "Rebels"),
        ("squad_lock_range", "Rebels", "target_lock", "Tank"),
    ],
)
def test_the_reach_of_a_squads_action(figure, unit, action, target):
    game = battle(rebels(special="PLX-1"), troopers(gap=10), tank(x=26, y=24), tables={f"actions.{figure}": 1})

    with refused("ranges", "Range 1 ends at 8"):
        game.act(unit, action, target=target)


@pytest.mark.parametrize(
    ("tables", "shooter", "target", "weapon", "losses"),
    [
        ({"damage.against_infantry": 3}, {"size": "huge"}, rebels(y=22, seat="Blue", name="It"), {"damage": 1}, {3: 6}),
        ({"damage.plastoid_saves_from": 3, "damage.plastoid_stops": 2}, {}, troopers(name="It"), {}, {1: 4, 3: 2}),
        ({"damage.plastoid_stops": 10}, {}, troopers(name="It"), {}, {0: 1, 3: 5}),
        ({"damage.plastoid_from_damage": 4}, {}, troopers(name="It"), {}, {3: 6}),
        ({"damage.grenades_harm_from": 2}, {}, tank(name="It", size="large"), {"grenades": True}, {0: 1, 3: 5}),
    ],
)
def test_the_odds_of_damage(tables, shooter, target, weapon, losses):
    """The gunner can't miss. Losses are in sixths."""
    gunner = tank("Red", y=12, name="Gunner", accuracy=20, weapons=[GUN | weapon], **shooter)
    state = firefight(gunner, target, tables=tables).state

    odds = shot_odds(state, Attack("Gunner", "It").shot(state))

    assert odds.losses == {points: Fraction(sixths, 6) for points, sixths in losses.items()}


def test_plastoid_armor_in_play():
    game = firefight(tables={"damage.plastoid_saves_from": 3, "damage.plastoid_stops": 2})

    game.attack("Rebels", "Troopers", 5, 3, 7, weapon="Frag Grenade")

    assert game["Troopers"].alive == [5, 2, 1]


def test_half_strength():
    game = under_fire({"agility.half_strength": -2, "damage.half_strength_loses": 0})
    game.correct("Troopers", alive=[3, 0, 1])

    game.attack("Troopers", "Rebels", 6, 7, 7)

    assert (game["Rebels"].alive, game.needs("Rebels", "Troopers")) == ([5, 1, 1], (2, 6 - 1 - 2))


@pytest.mark.parametrize(
    ("roll", "tables", "changes"),
    [
        (2, {"chart.2.stress": 3, "morale.flee": 2, "morale.per_stress": 2}, {"stress": 3, "fled": 2, "morale": 2}),
        (3, {"chart.3.morale": -4}, {"morale": 4}),
        (5, {"morale.flee": 1}, {"fled": 1}),
        (6, {"chart.6.morale": -1, "squads.rebels.morale": 7}, {"morale": 6}),
        (8, {"chart.8.accuracy": -2}, {"accuracy": 0}),
        (9, {"chart.9.agility": -3}, {"agility": 4}),
        (11, {"chart.11.accuracy": 1, "chart.11.agility": 2}, {"accuracy": 3, "agility": 9}),
        (12, {"chart.12.evade": 2, "chart.12.stress": 0}, {"evade": 2}),
    ],
)
def test_the_morale_chart(roll, tables, changes):
    game = under_fire(tables)
    game.attack("Troopers", "Rebels", 7, 7, 7, roll)
    squad = game.state.units["Rebels"]
    found = {"stress": squad.stress, "evade": squad.evade, "morale": game.state.morale_of(squad)}
    game.next_turn()
    found["fled"] = round(game["Rebels"].base["y"] - beyond(4), 6)
    found["agility"] = game.needs("Troopers", "Rebels")[1]
    found["accuracy"] = game.needs("Rebels", "Troopers")[0]

    assert found == {"stress": 0, "evade": 0, "morale": 8, "fled": 0, "agility": 7, "accuracy": 2} | changes


def test_morale_without_a_commander():
    game = under_fire({"morale.leaderless": 6})

    game.attack("Troopers", "Rebels", 7, 2, 7, 10)

    assert "less 6 without their commander" in game.log
    assert game["Rebels"].broken


@pytest.mark.parametrize(("roll", "acting"), [(5, None), (6, "Rebels")])
def test_a_broken_check(roll, acting):
    game = battle(tables={"broken": {"stays_down_up_to": 0, "per_stress": 2, "leaderless": 3}})
    game.correct("Rebels", broken=True, stress=1, alive=[7, 1, 0])

    game.do("rally", roll, unit="Rebels")

    assert game.view["acting"] == acting


def test_a_squads_personnel_and_casualty_rolls():
    personnel = {"commander.highest": 4, "rifleman.highest": 6, "rifleman.count": 10, "special_weapons.count": 3}
    tables = {"squads.rebels.personnel": personnel}
    game = under_fire(tables)

    game.attack("Troopers", "Rebels", 6, 4, 7)

    assert game["Rebels"].alive == [10, 2, 0]
    asked = {"squad": "rebels", "alive": [10, 3, 1], "tables": tables}
    killed = [wartable.calc("tcs", "casualty", roll=roll, **asked)["killed"] for roll in (4, 5, 6, 7)]
    assert killed == ["commander", "rifleman", "rifleman", "special_weapons"]


def test_a_squads_weapons_movement_and_points():
    own = {"weapons.frag_grenade": {"damage": 5, "range": 3, "uses": 1}, "movement": 5.5, "points": 30}
    game = battle(tables={"squads.stormtroopers": own})
    profile = game.state.units["Troopers"].profile
    grenade = profile.weapons[1]

    assert (grenade.damage, grenade.range, grenade.uses, profile.movement, profile.points) == (5, 3, 1, 5.5, 30)
    assert game.state.units["Rebels"].profile.weapons[1].damage == 3


def test_the_lab_keeps_a_squads_figures_while_it_varies_the_profile():
    ours = Variant.of("tcs", setup(tables={"squads.rebels.agility": 9}))
    varied = ours.changed({"forces.Red.units.*.profile.accuracy": 5, "tables.squads.rebels.morale": 11})

    profile = RULES.set_up(Trial("tcs", varied.setup, ["random"], 1).parsed).units["Rebels"].profile

    assert (profile.agility, profile.accuracy, profile.morale) == (9, 5, 11)


def test_collisions_and_criticals():
    ships = ship("Red", "Ace", 20, 12, altitude="low"), ship("Blue", "Bandit", 20, 18, altitude="low")
    tables = {"flying.knocked_down_from": 4, "criticals.3": {"hull": 2, "stress": 3, "accuracy": -2, "agility": 1}}
    game = battle(*ships, until="aerial", tables=tables)

    game.do("fly", 4, 3, 3, unit="Ace")

    effect = game["Ace"].effects[0]
    assert (game["Ace"].hull, game["Ace"].stress, effect["accuracy"], effect["agility"]) == (3, 3, -2, 1)
    assert game["Bandit"].hull == 5


@pytest.mark.parametrize(("speed", "before", "after", "y"), [(4, 0, 3, 24), (5, 3, 1, 27), (4, 1, 1, 15)])
def test_red_and_green_maneuvers(speed, before, after, y):
    game = dogfight({"flying": {"red_stress": 3, "green_relief": 2, "speed_in_place_of_red": 1}}, mode="space")
    game.dial("Ace", speed=speed)
    game.dial("Bandit")
    if before:
        game.correct("Ace", stress=before)

    game.do("fly", unit="Ace")

    assert (game["Ace"].stress, game.at("Ace")) == (after, (20, y, 0))


def test_an_aircrafts_arc():
    ships = ship("Red", "Ace", 20, 12), ship("Blue", "Bandit", 28, 18)
    game = battle(*ships, mode="space", until="aerial_attacks", tables={"flying.arc": 200})

    assert game.needs("Ace", "Bandit") == (0, 7)


@pytest.mark.parametrize(("depth", "ends"), [(10, 10), (50, 30)])
def test_the_deployment_zone_ends_by_the_middle_of_the_table(depth, ends):
    game = undeployed(tables={"deployment_depth": depth})

    with refused("ruling.20", f"the zone ends at {ends}"):
        game.do("deploy", unit="Rebels", x=20, y=ends)
    game.do("deploy", unit="Rebels", x=20, y=ends - BASE / 2)


def test_a_base_that_is_deeper_than_the_zone_is_refused_at_the_start():
    with refused("ruling.20", "no room for Tank within 4 inches"):
        undeployed(rebels(), tank(size="huge"), tables={"deployment_depth": 4})


@pytest.mark.parametrize("size", ["small", "large", "huge"])
def test_bases(size):
    units = tank("Red", y=12, size=size), tank(name="Own", size=size, base_mm=25.4)
    game = battle(*units, tables={f"base_mm.{size}": 50.8})

    assert (game["Tank"].base["size"], game["Own"].base["size"]) == pytest.approx((2, 1))


@pytest.mark.parametrize(
    ("mode", "options", "turns"), [("space", {}, 2), ("ground", {}, 1), ("ground", {"turn_limit": 2}, 2)]
)
def test_the_turn_limit(mode, options, turns):
    game = dogfight({"turn_limit": {"ground": 1, "space": 2}}, mode=mode, **options)
    while not game.game.result:
        game.idle()

    assert game.view["turn"] == turns


def test_the_log_lists_the_changes_and_the_state_keeps_only_those():
    game = undeployed(tables={"agility": {"cover": 3, "woods": 2}})

    assert "Agility in cover: 3 (usually 2)" in game.log
    assert game.view["house_tables"] == [["agility.cover", 3]]


def extremes(path):
    tried = (-20, -10, 0, 0.5, 1, 2, 3, 4, 5, 6, 7, 10, 12, 20, 24, 40, 48, 60, 100, 150, 360, 1000)
    return [next(each for each in way if not HOUSE_TABLES.problem_with(path, each)) for way in (tried, tried[::-1])]


@pytest.fixture(scope="module")
def limits():
    """Bases and zones are left as they are, so that every force fits."""
    return {path: extremes(path) for path in HOUSE_TABLES.usual if not path.startswith(("base_mm", "deployment"))}


@pytest.mark.parametrize("seed", range(10))
def test_nothing_breaks_with_extreme_figures(limits, seed):
    chance = Random(seed)
    tables = {path: chance.choice(ends) for path, ends in limits.items()}

    assert chaos.play(seed, tables=tables)


@pytest.mark.parametrize(("bot", "end"), [("heuristic", 0), ("heuristic", 1), ("search", 0)])
def test_bots_play_with_extreme_figures(limits, bot, end):
    tables = {path: ends[end] for path, ends in limits.items()}
    chosen = RULES.shipped_setup("demo") | {"tables": tables, "options": {"turn_limit": 2}}

    outcome = Trial("tcs", chosen, [bot], 5000).play(1)

    assert outcome.finished, outcome.reason
