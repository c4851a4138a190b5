"""The position and the rule tables, laid out for people."""

from wartable.engine.dice import TWO_D6
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, spaced
from wartable.hexes.grid import COMPASS
from wartable_games.battletech.rules.harm.locations import on_biped
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.rules.tables import Physical, Piloting, Tables
from wartable_games.battletech.rules.terms import Side
from wartable_games.battletech.rules.units.weapon_figures import WeaponFigures


def conditions(unit: Unit) -> list[str]:
    pilot = unit.pilot
    facts = [pilot.wounds and counted(pilot.wounds, "wound"), pilot.fate != "aboard" and f"pilot {pilot.fate}"]
    if unit.status != "fighting":
        return [unit.status, *(fact for fact in facts if fact)]
    facts += [
        not pilot.conscious and "unconscious",
        unit.hidden and "hidden",
        unit.prone and "prone",
        unit.shut_down and "shut down",
        unit.turn.moved != "still" and f"{unit.turn.moved} {unit.turn.hexes}",
    ]
    return [fact for fact in facts if fact]


def speed(unit: Unit) -> str:
    """Walking, running and jumping MP: "4/6/4"."""
    return "/".join(str(speeds.movement_points(unit, how)) for how in ("walked", "ran", "jumped"))


def _place(name: str, place: Place) -> tuple[str, str, str, str]:
    return name, place.hex, COMPASS[place.facing], str(place.elevation or "")


def position(battle: Battle) -> list[Sheet]:
    units = [
        (
            unit.name,
            unit.seat,
            unit.design.name,
            f"{unit.pilot.gunnery}/{unit.pilot.piloting}",
            speed(unit),
            f"{sum(unit.sheet.armor.values())}/{sum(unit.design.armor.values())}",
            f"{sum(unit.sheet.structure.values())}/{sum(unit.design.structure.values())}",
            unit.heat,
            ", ".join(conditions(unit)),
        )
        for unit in battle.units.values()
    ]
    places = [_place(unit.name, place) for unit in battle.fighting if (place := battle.place_of(unit))]
    places += [(unit.pilot.name, unit.pilot.hex, "", "") for unit in battle.units.values() if unit.pilot.hex]
    in_order = [battle.forces[side] for side in dict.fromkeys([*battle.order, *range(len(battle.forces))])]
    sides = [(force.name, force.edge, ", ".join(force.allies)) for force in in_order]
    return [
        Sheet("Units", ("Unit", "Player", "Design", "G/P", "MP", "Armor", "Structure", "Heat", "State"), units),
        Sheet("Sides, in the order of play", ("Side", "Home edge", "Allies"), sides),
        *[Sheet("On the map", ("Who", "Hex", "Facing", "Elevation"), places)] * bool(battle.board),
    ]


def _modifiers(title: str, modifiers: dict[str, int]) -> Sheet:
    return Sheet(title, ("For", "Modifier"), [(cause, f"{value:+}") for cause, value in modifiers.items()])


def _physical_modifiers(figures: Physical) -> dict[str, int]:
    return {
        **{f"No {spaced(actuator)} actuator": value for actuator, value in figures.actuators.items()},
        "A quad's kick to the rear": figures.rear_kick,
        "A kick or a death from above at battle armor": figures.stamping,
    }


def _piloting_modifiers(figures: Piloting) -> dict[str, int]:
    return {
        f"{figures.heavy_damage}+ damage in a phase": figures.heavily_damaged,
        "Gyro hit": figures.gyro_hit,
        "Gyro destroyed": figures.gyro_destroyed,
        "A lost leg, or two of a quad's": figures.lost_leg,
        "Each hip hit": figures.hip,
        "Each actuator hit in a leg with a sound hip": figures.leg_actuator,
        "Four legs": figures.four_legs,
        "Shutting down": figures.shutting_down,
        **{f"Being hit by a {spaced(kind)}": value for kind, value in figures.target.items()},
        **{f"Hitting with a {spaced(kind)}": value for kind, value in figures.attacker.items()},
        "A missed kick": figures.missed_kick,
    }


def _weapon_row(row: WeaponFigures) -> list[str]:
    def slashed(*figures: int | None) -> str:
        return "/".join(str(figure) for figure in figures if figure is not None)

    damage = slashed(row.damage, row.damage_at_medium_range, row.damage_at_long_range)
    ranges, to_hit = slashed(row.short_range, row.medium_range, row.long_range), f"{row.to_hit:+}" if row.to_hit else ""
    is_munition = row.heat is None  # whose blank stands for its weapon's figure
    minimum = slashed(row.minimum_range) if row.minimum_range or is_munition else ""
    return [row.name, slashed(row.heat), damage, minimum, ranges, to_hit]


def rule_tables(tables: Tables) -> dict[str, list[Sheet]]:
    bands = zip((0, *tables.piloting.skid_hexes), tables.piloting.skid_modifiers, strict=True)
    skids = [(f"{hexes}+", f"{modifier:+}") for hexes, modifier in bands]
    rolls, weapons = TWO_D6.totals, list(map(_weapon_row, tables.weapons.values()))
    clusters = [(size, *hits) for size, hits in tables.clusters.items()]
    sides: tuple[Side, ...] = ("left", "front", "right")
    locations = [(roll, *(on_biped(side, roll).location for side in sides)) for roll in rolls]
    return {
        "battletech.missiles": [Sheet("Cluster hits", ("Size", *map(str, rolls)), clusters)],
        "battletech.damage": [Sheet("A biped's hit locations", ("2d6", "Left", "Front or rear", "Right"), locations)],
        "battletech.physical": [_modifiers("More modifiers to hit", _physical_modifiers(tables.physical))],
        "battletech.piloting": [_modifiers("Piloting modifiers", _piloting_modifiers(tables.piloting))],
        "battletech.masc": [Sheet("MASC", ("Turn in a row", "2d6 needed"), list(enumerate(tables.rolls.masc, 1)))],
        "battletech.hazards": [Sheet("Skidding", ("Hexes moved", "Modifier"), skids)],
        "battletech.weapon_table": [Sheet("", ("Weapon", "Heat", "Dmg", "Min", "S/M/L", "To hit"), weapons)],
    }
