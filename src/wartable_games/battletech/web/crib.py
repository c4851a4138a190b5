"""BattleTech on one page."""

from itertools import groupby

from msgspec.structs import replace

from wartable.engine.sheets import Sheet
from wartable.engine.words import spaced
from wartable.web.printouts.printer import Section, across, folded, steps
from wartable.web.tags import signed
from wartable_games.battletech.rules import sheets
from wartable_games.battletech.rules.ground.line_of_sight import WOODS_THAT_BLOCK
from wartable_games.battletech.rules.harm import wounds
from wartable_games.battletech.rules.tables import Tables

USUAL_CLUSTERS = (2, 3, 4, 5, 6, 9, 10, 12, 15, 20)


def crib(tables: Tables) -> list[Section]:
    by_rule = sheets.rule_tables(tables)
    (clusters,), (locations,) = by_rule["battletech.missiles"], by_rule["battletech.damage"]
    return [*_turn(tables), *_attacks(tables, clusters), *_damage(tables, locations), _heat(tables)]


def _turn(tables: Tables) -> list[Section]:
    turn = steps(
        "Initiative: 2d6. The lowest acts first, a unit at a time.",
        "Movement: stand still, walk, run or jump.",
        "Weapon attacks, all simultaneous.",
        "Physical attacks.",
        "Heat, then the end phase.",
    )
    movement = tables.movement
    extra = movement.terrain | {"depth 1": movement.shallow_water, "deeper water": movement.deep_water}
    alike = groupby(sorted(extra, key=extra.__getitem__), extra.__getitem__)
    costs = [
        "1 MP a hex, a hexside or a 'Mech's change of level.",
        " ".join(f"+{mp}: {', '.join(map(spaced, grounds))}." for mp, grounds in alike),
        "Standing up: 2 MP and a piloting roll.",
    ]
    return [Section("A turn", turn), Section("Movement", costs)]


def _attacks(tables: Tables, clusters: Sheet) -> list[Section]:
    figures = tables.to_hit
    modifiers = {
        **{f"attacker {how}": value for how, value in figures.moved.items() if how != "still"},
        **{f"{band} range": value for band, value in figures.range.items()},
        **{f"{woods} woods, a hex": value for woods, value in figures.woods.items() if woods != "none"},
        "target jumped": figures.target_jumped,
        "partial cover": figures.partial_cover,
        "attacker prone": figures.attacker_prone,
        "target prone": figures.prone_afar,
        "target prone and adjacent": figures.prone_beside,
        "target immobile": figures.immobile,
        "secondary target": figures.secondary,
        "secondary target, not in front": figures.secondary_aside,
        "battle armor target": figures.battle_armor,
        "airborne VTOL": figures.airborne,
        "indirect fire": figures.indirect,
    }
    table = Sheet("", ("Modifier", "To hit"), [(label, signed(value)) for label, value in modifiers.items()])
    moved = _stepped("To hit", "+{}", "Target's hexes", figures.target_hexes)
    shooting = [
        "2d6, to reach Gunnery + modifiers. Minimum range: +1, and +1 a hex nearer.",
        f"{WOODS_THAT_BLOCK} light woods between block the shot, and heavy count double.",
    ]
    return [
        Section("To hit", shooting, [folded(table), moved]),
        Section(sheets=[replace(clusters, rows=[row for row in clusters.rows if row[0] in USUAL_CLUSTERS])]),
        Section("Physical attacks", ["Piloting + movement, terrain and lost actuators."], [_physical(tables)]),
    ]


def _stepped(heading: str, column: str, label: str, steps: tuple[int, ...]) -> Sheet:
    """For a figure that goes up by 1 at each of the steps."""
    return across(heading, label, {column.format(count): f"{step}+" for count, step in enumerate(sorted(steps), 1)})


def _physical(tables: Tables) -> Sheet:
    figures = tables.physical
    to_hit, tons = {kind: signed(value) for kind, value in figures.to_hit.items()}, figures.tons_per_point
    from_above = f"tons ÷ {tons['death_from_above']} × {figures.death_from_above_factor}"
    rows = [
        ("Punch", to_hit["punch"], f"tons ÷ {tons['punch']}, each arm"),
        ("Kick", to_hit["kick"], f"tons ÷ {tons['kick']}"),
        ("Push", to_hit["push"], "moves the target"),
        ("Charge", f"Piloting difference {figures.to_hit['charge']:+}", f"tons ÷ {tons['charge']}, a hex"),
        ("Death from above", f"Piloting difference {figures.to_hit['death_from_above']:+}", from_above),
    ]
    return Sheet("", ("Attack", "To hit", "Damage"), rows)


def _damage(tables: Tables, locations: Sheet) -> list[Section]:
    rolls, piloting = tables.rolls, tables.piloting
    critical = [
        "Roll for damage to structure, or a location roll of 2.",
        f"{rolls.blows_off}+ blows off a head or limb instead.",
    ]
    falling = [
        f"Roll for {piloting.heavy_damage} damage in a phase, a gyro or leg actuator hit, being kicked or pushed, "
        "or missing a kick.",
        f"A fall: tons ÷ {piloting.fall_tons}, and as much again a level. Roll again, or the pilot is wounded.",
    ]
    wounded = [f"A head hit is 1 wound, an ammunition explosion 2. The pilot dies at {wounds.FATAL}."]
    return [
        Section(sheets=[locations]),
        Section("Critical hits", critical, [_stepped("Hits", "{}", "2d6", rolls.critical_hits)]),
        Section("Piloting rolls", falling),
        Section("Wounds", wounded, [across("Wounds", "Conscious on", dict(enumerate(rolls.consciousness, 1)))]),
    ]


def _heat(tables: Tables) -> Section:
    heat, scale = tables.heat, tables.heat_scale
    gained = (
        f"Walk {heat.moved['walked']}, run {heat.moved['ran']}, jump {heat.hex_jumped} a hex "
        f"(at least {heat.least_for_a_jump}), each engine hit {heat.engine_hit}, and weapons; less heat sinks."
    )
    shutdown = ("Heat", *map(str, (*scale.shutdown, scale.certain_shutdown)))
    scales = [
        _stepped("MP lost", "{}", "Heat", scale.movement),
        _stepped("To hit", "+{}", "Heat", scale.fire),
        Sheet("", shutdown, [("Avoid shutdown on", *scale.shutdown_rolls, "can't")]),
        Sheet("", ("Heat", *map(str, scale.explosion)), [("Avoid explosion on", *scale.explosion_rolls)]),
    ]
    return Section("Heat", [gained], scales)
