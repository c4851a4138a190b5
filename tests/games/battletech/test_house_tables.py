"""A group's own figures. Pilots have Gunnery 4 and Piloting 5, and a 'Mech has 50 tons, 4 MP and a medium laser."""

import re
from functools import partial
from random import Random

import pytest

import wartable
from tests.games.battletech.helpers import RULES, Skirmish, blue, mech, red, setup, squad, tank, vtol
from tests.games.battletech.pages import SIX_WEAPONS
from tests.games.battletech.shooting import fire, lost, number
from tests.games.battletech.test_bot_battles import orders
from wartable.engine.parsing import parse
from wartable.engine.refusals import Refused
from wartable.engine.table import total
from wartable.lab.match import begin
from wartable_games.battletech.rules import initiative
from wartable_games.battletech.rules.ground.boards import Terrain
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost
from wartable_games.battletech.rules.harm import criticals, falls, heat, piloting, vehicles, wounds
from wartable_games.battletech.rules.melee import impacts
from wartable_games.battletech.rules.melee.anti_mech import LegAttack, Swarm
from wartable_games.battletech.rules.melee.physical import Charge, DeathFromAbove, Kick, Punch, Push
from wartable_games.battletech.rules.moving import footing, speeds
from wartable_games.battletech.rules.tables import HOUSE_TABLES, tables_with
from wartable_games.battletech.rules.tape import Call
from wartable_games.battletech.web.sheet import record_in_battle

QUAD, ARCHER = mech(motion="quad"), mech(("lrm_10", "LT"), ("lrm_10_ammo", "LT"))
ROTARY, CLAWED = mech(("rotary_ac_5", "LT"), ("rotary_ac_5_ammo", "LT")), squad(("ba_battle_claw", "SQ"))
RAN, JUMPED = {"moved": "ran", "hexes": 5}, {"moved": "jumped", "hexes": 4}


def facing(tables, design=None, enemy=None, ace=(), brute=(), cy=(), hit=(), has=()):
    """`ace`, `brute` and `cy` give fields of those units, or of their turns. `hit` counts Ace's critical hits."""
    pilot = {"abilities": has, "specialities": ["Medium Laser"] * ("weapon_specialist" in has)}
    units = red("Ace", design, **pilot), blue("Brute", enemy), red("Cy")
    game = Skirmish(setup(*units) | {"tables": tables}).to("weapons")
    for name, fields in (("Ace", ace), ("Brute", brute), ("Cy", cy)):
        for field, value in dict(fields).items():
            setattr(game[name] if field in ("prone", "shut_down", "heat", "depth") else game[name].turn, field, value)
    game["Ace"].sheet.systems.update(hit)
    game.spare = 7
    return game


def shot(hexes=3, call=None, aimed_at="", spotter="", twist=None, **position):
    return lambda tables: number(
        facing(tables, **position), hexes, call, aimed_at=aimed_at, spotter=spotter, twist=twist
    )


def blow(attack, arc="front", **position):
    def number_and_damage(tables):
        first, *_ = attack("Ace", "Brute", Call(1, arc=arc)).preview(facing(tables, **position).state)
        return first.target_number, first.points

    return number_and_damage


def after_blow(attack, roll, read, **position):
    def struck(tables):
        game = facing(tables, **position)
        first, *_ = attack("Ace", "Brute").preview(game.state)
        game.run(lambda table: impacts.resolve(game.state, table, [first]), roll)
        return read(game)

    return struck


def of_ace(read, **position):
    return lambda tables: read(facing(tables, **position)["Ace"])


def to_stay_up(unit):
    return total(falls.piloting_number(unit))


def armor_lost(game):
    return sum(lost(game["Ace"]).values())


def logged(rule, pattern, **position):
    """What the log says of Ace after that rule, on rolls of 7."""

    def found(tables):
        game = facing(tables, **position)
        game.run(lambda table: rule(game.state, table, game["Ace"]))
        return re.search(pattern, game.log)[1]

    return found


def hit_for_10(battle, table, unit):
    unit.phase.damage = 10
    piloting.settle(battle, table, unit)


def hit_for_20(battle, table, unit):
    unit.phase.damage = 20
    piloting.settle(battle, table, unit)


def heat_phase(battle, table, unit):
    heat.heat_phase(battle, table)


def critical_roll(battle, table, unit):
    list(criticals.roll(table, unit, "HD", "Blue"))


def heat_of_standing(tables):
    game = facing(tables, ace={"prone": True})
    game.run(lambda table: footing.stand_up(game.state, table, game["Ace"], 4))
    return game["Ace"].turn.heat


def without_a_leg(unit):
    unit.sheet.lose("RL")
    return to_stay_up(unit)


def masc_number(tables):
    game = facing(tables)
    return speeds.masc_number(game.state, game["Ace"])


def at_heat(level, effect):
    return lambda tables: wartable.calc("battletech", "heat", heat=level, tables=tables)[effect]


def step_into(terrain):
    board = f'size 1 2\nhex 0101 0 "" ""\nhex 0102 0 "{terrain}" ""\nend'
    walk = {"board": board, "start": "0101", "facing": 3, "steps": "F"}
    return lambda tables: wartable.calc("battletech", "path", **walk, tables=tables)["mp"]


def climb(attack):
    return lambda tables: attack("Ace", "Brute").preview(facing(tables, CLAWED).state)[0].target_number


def after_volley(design, read, **mode):
    return lambda tables: read(fire(facing(tables, design), weapons=[{"mount": 0} | mode], hexes=7))


def skid_after(hexes):
    return of_ace(lambda unit: footing.roll_for(unit, "pavement", hexes)[1])


def motive_damage(tables):
    game = facing(tables, tank())
    game.run(lambda table: vehicles.roll_motive_damage(table, game["Ace"], "rear", "Blue"))
    return re.search(r"Motive roll for Ace.*: ([^,.]*)", game.log)[1]


def at_a_dodger(tables):
    return blow(Punch, brute={"dodging": True})(tables)[0]


def acrobats_turn(tables):
    units = red("Ace", mech(jump=4), abilities=["acrobat"]), blue("Brute")
    game = Skirmish(setup(*units) | {"tables": tables})
    return game.do("move", 4, unit="Ace", how="jumped", hexes=5, acrobat=True)["Ace"].turn.hexes


def genius(tables):
    state = facing(tables, has=["tactical_genius"]).state
    return total(initiative.modifiers(state, state.forces[0]))


ACROBAT_MP = partial(speeds.movement_points, how="jumped", acrobat=True)
SPECIALIST = ["melee_specialist"]
NEEDED = r"piloting roll.* (\d+)\.(?:\n|$)"
CASES = [
    ("movement.terrain.heavy_woods", 4, step_into("woods:2"), 5),
    ("movement.shallow_water", 0, step_into("water:1"), 2),  # and a level down
    ("movement.deep_water", 1, step_into("water:2"), 4),
    ("to_hit.range.long", 3, shot(9), 7),
    ("to_hit.moved.ran", 1, shot(ace=RAN), 5),
    ("to_hit.target_hexes.5", 2, shot(brute=RAN), 7),  # 2, 3 and 5 are reached
    ("to_hit.target_jumped", 3, shot(brute=JUMPED), 8),
    ("to_hit.woods.heavy", 3, shot(call={"heavy_woods": 1, "target_woods": "heavy"}), 10),
    ("to_hit.partial_cover", 3, shot(call={"partial_cover": True}), 7),
    ("to_hit.attacker_prone", 1, shot(ace={"prone": True}), 5),
    ("to_hit.prone_beside", -1, shot(1, brute={"prone": True}), 3),
    ("to_hit.prone_afar", 2, shot(brute={"prone": True}), 6),
    ("to_hit.immobile", -2, shot(brute={"shut_down": True}), 2),
    ("to_hit.aimed_at_the_head", 5, shot(aimed_at="HD", brute={"shut_down": True}), 5),
    ("to_hit.battle_armor", 2, shot(enemy=squad()), 6),
    ("to_hit.airborne", 2, shot(enemy=vtol()), 6),
    ("to_hit.secondary", 3, shot(ace={"targets": ["Other"], "primary_in_front": True}), 7),
    ("to_hit.secondary_aside", 4, shot(call={"arc": "right"}, twist="", ace={"targets": ["Other"]}), 8),
    ("to_hit.indirect", 3, shot(7, spotter="Cy", design=ARCHER), 7),
    ("to_hit.spotting", 3, shot(7, spotter="Cy", design=ARCHER, cy={"targets": ["Brute"]}), 8),
    ("to_hit.spotting", 3, shot(ace={"spotting": "Brute"}), 7),
    ("to_hit.sensors", 1, shot(hit={"sensors": 1}), 5),
    ("to_hit.shoulder", 2, shot(hit={"RA shoulder": 1}), 6),
    ("to_hit.arm_actuator", 2, shot(hit={"RA upper_arm": 1}), 6),
    ("physical.to_hit.punch", -1, blow(Punch), (4, 5)),
    ("physical.to_hit.kick", 0, blow(Kick), (5, 10)),
    ("physical.to_hit.push", 1, blow(Push), (6, 0)),
    ("physical.to_hit.charge", -2, blow(Charge, ace=RAN), (5, 25)),
    ("physical.rear_kick", 3, blow(Kick, "rear", design=QUAD), (6, 10)),
    ("physical.stamping", 1, blow(Kick, enemy=squad()), (4, 10)),
    ("physical.actuators.upper_arm", 0, blow(Punch, hit={"RA upper_arm": 1}), (5, 2)),
    ("physical.tons_per_point.punch", 8, blow(Punch), (5, 7)),
    ("physical.tons_per_point.kick", 10, blow(Kick), (3, 5)),
    ("physical.tons_per_point.charge", 20, blow(Charge, ace=RAN), (7, 13)),
    ("physical.tons_per_point.death_from_above", 5, blow(DeathFromAbove, ace=JUMPED), (8, 30)),
    ("physical.death_from_above_factor", 2, blow(DeathFromAbove, ace=JUMPED), (8, 10)),
    ("physical.recoil_tons.charge", 25, after_blow(Charge, 12, armor_lost, ace=RAN), 2),
    ("physical.recoil_tons.death_from_above", 10, after_blow(DeathFromAbove, 12, armor_lost, ace=JUMPED), 5),
    ("physical.leg_attack.3", 1, climb(LegAttack), 6),
    ("physical.swarm.3", 0, climb(Swarm), 5),
    ("piloting.heavy_damage", 10, logged(hit_for_10, r"roll \((.*?)\)"), "10+ damage"),
    ("piloting.heavily_damaged", 2, logged(hit_for_20, NEEDED), "7"),
    ("piloting.gyro_hit", 2, of_ace(to_stay_up, hit={"gyro": 1}), 7),
    ("piloting.gyro_destroyed", 4, of_ace(to_stay_up, hit={"gyro": 2}), 9),
    ("piloting.lost_leg", 4, of_ace(without_a_leg), 9),
    ("piloting.hip", 0, of_ace(to_stay_up, hit={"RL hip": 1, "RL foot": 1}), 5),
    ("piloting.leg_actuator", 2, of_ace(to_stay_up, hit={"RL foot": 1}), 7),
    ("piloting.four_legs", -1, of_ace(to_stay_up, design=QUAD), 4),
    ("piloting.shutting_down", 1, logged(heat_phase, NEEDED, ace={"heat": 40}), "6"),
    ("piloting.standing_up", -1, logged(partial(footing.stand_up, points=4), NEEDED, ace={"prone": True}), "4"),
    ("piloting.target.kick", 2, after_blow(Kick, 12, lambda game: to_stay_up(game["Brute"])), 7),
    ("piloting.attacker.charge", 1, after_blow(Charge, 12, lambda game: to_stay_up(game["Ace"]), ace=RAN), 6),
    ("piloting.missed_kick", 3, after_blow(Kick, 2, lambda game: to_stay_up(game["Ace"])), 8),
    ("piloting.terrain.rubble", 2, logged(partial(footing.cross, hazards=[footing.Hazard("rubble")]), NEEDED), "7"),
    ("piloting.skid_hexes.1", 4, skid_after(4), 1),
    ("piloting.skid_modifiers.1", 3, skid_after(4), 3),
    ("piloting.fall_tons", 5, logged(falls.fall, r"takes (\d+) points"), "10"),
    ("heat.moved.ran", 4, of_ace(heat.movement_heat, ace=RAN), 4),
    ("heat.hex_jumped", 2, of_ace(heat.movement_heat, ace=JUMPED), 8),
    ("heat.least_for_a_jump", 6, of_ace(heat.movement_heat, ace=JUMPED), 6),
    ("heat.standing_up", 3, heat_of_standing, 3),
    ("heat.engine_hit", 7, of_ace(heat.heat_after, hit={"engine": 2}), 4),
    ("heat.most_from_outside", 12, of_ace(heat.heat_after, ace={"outside_heat": 20}), 2),
    ("heat.most_shed_in_water", 8, of_ace(heat.cooling, ace={"depth": 2}), 18),
    ("heat_scale.movement.4", 2, of_ace(speeds.run_mp, ace={"heat": 5}), 3),  # it walks 2
    ("heat_scale.fire.0", 3, shot(ace={"heat": 3}), 5),
    ("heat_scale.shutdown.0", 16, at_heat(15, "shutdown"), None),
    ("heat_scale.shutdown_rolls.1", 9, at_heat(18, "shutdown"), 9),
    ("heat_scale.certain_shutdown", 40, at_heat(39, "shutdown"), 10),
    ("heat_scale.explosion.0", 10, at_heat(10, "explosion"), 4),
    ("heat_scale.explosion_rolls.2", 11, at_heat(28, "explosion"), 11),
    ("heat_scale.wounds.0", 2, logged(heat_phase, r"takes (\d) wound", ace={"heat": 12}, hit={"life_support": 1}), "1"),
    ("rolls.critical_hits.0", 7, logged(critical_roll, r"head: 7, (.*)\."), "1 critical hit"),
    ("rolls.blows_off", 6, logged(critical_roll, r"head: 7, (.*)\."), "blown off"),
    ("rolls.consciousness.1", 4, of_ace(lambda unit: total(wounds.consciousness_number(unit, 2))), 4),
    ("rolls.masc.0", 2, masc_number, 2),
    ("rolls.jams.2", 7, after_volley(ROTARY, lambda game: game["Ace"].jammed, rounds=2), [0]),
    ("motive.side.rear", -2, motive_damage, "no effect"),
    ("motive.motion.tracked", 4, motive_damage, "immobilized"),
    ("motive.effects.heavy_motive_damage", 8, motive_damage, "heavy motive damage"),
    ("abilities.acrobat", 3, of_ace(ACROBAT_MP, design=mech(jump=4)), 7),
    ("abilities.acrobat_fails", 4, acrobats_turn, 0),
    ("abilities.brawler.medium", -1, shot(5, has=["brawler"]), 5),
    ("abilities.cool_hand", 5, of_ace(heat.heat_after, ace={"outside_heat": 15, "heat": 4}, has=["cool_hand"]), 4),
    ("abilities.dodge", 4, at_a_dodger, 9),
    ("abilities.marksman", -2, shot(has=["marksman"]), 2),
    ("abilities.melee_specialist", -3, blow(Punch, has=SPECIALIST), (2, 5)),
    ("abilities.melee_specialist_damage", 3, blow(partial(Punch, specialist="damage"), has=SPECIALIST), (5, 8)),
    ("abilities.sharpshooter.short", 0, shot(has=["sharpshooter"]), 4),
    ("abilities.speed_demon", 4, of_ace(partial(speeds.run_mp, speed_demon=True)), 10),
    ("abilities.tactical_genius", 3, genius, 3),
    ("abilities.toughness", -1, of_ace(lambda unit: total(wounds.consciousness_number(unit, 2)), has=["toughness"]), 4),
    ("abilities.weapon_specialist", -1, shot(has=["weapon_specialist"]), 3),
    ("clusters.10.5", 9, after_volley(ARCHER, lambda game: sum(lost(game["Brute"]).values())), 9),
]


@pytest.mark.parametrize(("path", "figure", "outcome", "expected"), CASES, ids=[case[0] for case in CASES])
def test_a_changed_figure_counts(path, figure, outcome, expected):
    assert outcome({path: figure}) == expected


def test_every_row_of_figures_has_a_case():
    def rows(paths):
        return {tuple(path.split(".")[:2]) for path in paths if not path.startswith(("clusters", "weapons"))}

    assert rows(case[0] for case in CASES) == rows(HOUSE_TABLES.usual)


def test_two_battles_on_one_board_keep_their_own_figures():
    def through_woods(tables):
        return wartable.calc("battletech", "sight", board=board, start="0101", end="0103", tables=tables)["modifier"]

    board = 'size 1 3\nhex 0101 0 "" ""\nhex 0102 0 "woods:1" ""\nhex 0103 0 "" ""\nend'
    assert [through_woods(tables) for tables in ({}, {"to_hit.woods.light": 4}, {})] == [1, 4, 1]


def test_battle_armor_pays_for_a_step_into_woods_that_add_nothing():
    tables, woods = tables_with((("movement.terrain.light_woods", 0),)), Terrain(ground="light_woods")
    assert entry_cost(tables, Terrain(), woods, 0, "battle_armor") == 1


def test_the_cluster_calculator_and_the_reference_give_the_groups_table():
    [clusters] = RULES.rule_tables_with((("clusters.2.0", 2),))["battletech.missiles"]

    assert wartable.calc("battletech", "cluster", size=2, roll=2, tables={"clusters.2.0": 2}) == {"hits": 2}
    assert clusters.rows[0][:3] == (2, 2, 1)


def test_the_log_and_the_record_sheet_give_the_groups_figures():
    game = facing({"heat_scale": {"fire": {"0": 5}, "certain_shutdown": 32}}, ace={"heat": 5})

    record = record_in_battle(game["Ace"])

    assert game.log.count("Heat that adds 1 to hit: 5 (usually 8)") == 1
    assert record.heat_effects == "−1 MP, +1 to hit"
    levels = {each.level: each.effect for each in record.heat_levels}
    assert [levels[level] for level in (5, 8, 30, 32)] == ["−1 MP\n+1 to hit", "", "", "Shutdown"]


@pytest.mark.parametrize("path", ["piloting.fall_tons", "rolls.masc.0", "to_hit.moved.still"])
def test_a_figure_that_cant_be_played_is_refused(path):
    with pytest.raises(Refused, match=path.split(".")[1]):
        facing({path: 0})


def test_a_salvo_makes_no_more_hits_than_it_has_missiles():
    assert HOUSE_TABLES.problem_with("clusters.6.0", 6) == ""
    assert HOUSE_TABLES.problem_with("clusters.6.0", 7) == "a salvo of 6 can't make 7 hits."
    with pytest.raises(Refused, match="a salvo of 6 can't make 7 hits"):
        facing({"clusters.6.0": 7})


@pytest.mark.parametrize("extreme", [min, max])
def test_battles_end_with_the_most_extreme_figures(extreme):
    def allowed(path):
        tried = sorted((-12, 0, 1, 2, 10, 12, 13, 50, 1000), reverse=extreme is max)
        return next(each for each in tried if not HOUSE_TABLES.problem_with(path, each))

    carried = {mount.item for design in (SIX_WEAPONS, vtol()) for mount in design.mounts}
    paths = [path for path in HOUSE_TABLES.usual if not path.startswith("weapons") or path.split(".")[1] in carried]

    units = red("Ace", SIX_WEAPONS), red("Mule", vtol()), blue("Brute", QUAD), blue("Bully", SIX_WEAPONS)
    tables = {path: allowed(path) for path in paths}
    chosen = setup(*units, play="screen", turn_limit=8) | {"mapsheets": {"sheets": 1}, "tables": tables}
    state = RULES.set_up(parse(chosen, RULES.setup_type, "The setup", "battletech.setup"))
    table, chance = begin(RULES, state, 1), Random(1)

    while not state.result:
        seat = RULES.waiting(state)[0]
        RULES.play(state, seat, RULES.any_choice(state, seat, chance.random), table)

    *_, (_, by_bots) = orders(chosen)
    assert state.turn > 1 and by_bots.result


def test_a_streak_strikes_with_every_missile_whatever_the_cluster_table_says():
    game = facing({"clusters.2.9": 1}, mech(("streak_srm_2", "LT"), ("streak_srm_2_ammo", "LT")))
    assert lost(fire(game)["Brute"]) == {"CT": 4}
