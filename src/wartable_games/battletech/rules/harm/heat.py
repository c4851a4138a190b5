"""The heat phase. Only 'Mechs track heat."""

from wartable.engine.dice import TWO_D6
from wartable.engine.table import Modifier, Sum, Table, total
from wartable_games.battletech.rules.harm import criticals, damage, heat_scale, piloting, wounds
from wartable_games.battletech.rules.shooting import electronics
from wartable_games.battletech.rules.state import Battle, PilotingRoll, Unit
from wartable_games.battletech.rules.terms import MISHAP
from wartable_games.battletech.rules.units import condition

APPLIED = frozenset({"improved_jump_jet", "xxl_engine", "combustion_engine"})

XXL_MOVEMENT = {"still": 2, "walked": 4, "ran": 6}  # and a jump makes double
SHUTTING_DOWN = "shutting down"


def movement_heat(unit: Unit) -> int:
    moved, figures, gear = unit.turn.moved, unit.tables.heat, unit.design.traits
    xxl = "xxl_engine" in gear and condition.has(unit, "xxl_engine")
    if moved == "jumped":
        least = figures.least_for_a_jump
        heat = max(least, unit.turn.hexes * figures.hex_jumped) * (2 if xxl else 1)
        return max(least, condition.halved(heat)) if "improved_jump_jet" in unit.design.mounts_with else heat
    if unit.shut_down or ("combustion_engine" in gear and condition.has(unit, "combustion_engine")):
        return 0
    return (XXL_MOVEMENT if xxl else figures.moved)[moved]


def build_up(unit: Unit, volley: int = 0) -> list[Modifier]:
    """This turn's heat by its sources, with that of a `volley` that hasn't been fired yet."""
    return [Modifier(source, heat) for source, heat in _sources(unit, volley).items() if heat]


def _sources(unit: Unit, volley: int) -> dict[str, int]:
    sources = {"movement": movement_heat(unit), "weapons and other actions": unit.turn.heat + volley}
    if (hits := unit.fighting_sheet.systems.get("engine")) and not unit.shut_down:
        sources["engine hits"] = 0 if condition.has(unit, "combustion_engine") else unit.tables.heat.engine_hit * hits
    if "stealth" in unit.design.traits:
        sources["stealth armor"] = electronics.stealth_heat(unit)
    if unit.turn.outside_heat:
        sources["from outside"] = min(unit.turn.outside_heat, unit.tables.heat.most_from_outside)
    if "cool_hand" in unit.pilot.abilities:
        sources["Cool Hand"] = -min(unit.tables.abilities.cool_hand, sum(sources.values()))
    return sources


def cooling(unit: Unit) -> int:
    """Heat sinks that are under water work twice as well."""
    design = unit.design
    usual = condition.cooling(design, unit.fighting_sheet)
    if not unit.depth:
        return usual
    in_the_legs = condition.working_under_water(unit, "heat_sink") * (2 if design.double_heat_sinks else 1)
    return usual + min(usual if condition.is_submerged(unit) else in_the_legs, unit.tables.heat.most_shed_in_water)


def heat_after(unit: Unit, volley: int = 0) -> int:
    """Where the heat phase would leave it."""
    if unit.design.kind != "mech":
        return 0
    heat = unit.heat + sum(_sources(unit, volley).values()) - cooling(unit)
    return heat if heat > 0 else 0


def heat_phase(battle: Battle, table: Table) -> None:
    for unit in battle.fighting:
        if unit.design.kind != "mech":
            continue
        heat = heat_after(unit)
        if table.keeps_log and (unit.heat or build_up(unit)):
            sinks = Modifier(
                "heat sinks, in water" if unit.depth else "heat sinks", heat - unit.heat - total(build_up(unit))
            )
            terms = Sum([Modifier("was", unit.heat), *build_up(unit), sinks])
            table.say("{unit}'s heat: {terms}.", unit=unit.name, terms=terms)
        unit.heat = heat
        if heat or unit.shut_down:
            _suffer(battle, table, unit)


def _suffer(battle: Battle, table: Table, unit: Unit) -> None:
    effects = heat_scale.effects(unit.tables, unit.heat)
    if unit.shut_down:
        if not effects.shutdown or _overrides(table, unit, "restart", effects.shutdown):
            unit.shut_down = False
            table.say("{unit} restarts.", unit=unit.name)
    elif effects.shutdown and not _overrides(table, unit, "avoid a shutdown", effects.shutdown):
        table.record(MISHAP, "{unit} shuts down.", unit=unit.name)
        if not (unit.prone or piloting.roll(battle, table, unit, SHUTTING_DOWN, unit.tables.piloting.shutting_down)):
            unit.phase.piloting_rolls.append(PilotingRoll(SHUTTING_DOWN, fails=True))
        unit.shut_down = True
    if effects.explosion:
        _risk_explosion(battle, table, unit, effects.explosion)
    if condition.hits(unit.sheet, "life_support"):
        hurt = heat_scale.wounds_without_life_support(unit.tables, unit.heat)
        wounds.wound(table, unit, hurt, "heat without life support")
    if unit.phase.sheet_before or unit.phase.piloting_rolls or unit.phase.wounds:
        piloting.settle(battle, table, unit)


def _overrides(table: Table, unit: Unit, aim: str, needed: int) -> bool:
    return unit.pilot.conscious and needed < heat_scale.UNAVOIDABLE and _roll(table, unit, aim, needed)


def _roll(table: Table, unit: Unit, aim: str, needed: int) -> bool:
    rolled = table.roll(TWO_D6, unit.seat, f"{unit.name}, to {aim}: {needed} or more")
    table.say(
        "At heat {heat}, {unit} needs {needed} to {aim}, and rolls {rolled}.",
        heat=unit.heat,
        unit=unit.name,
        needed=needed,
        aim=aim,
        rolled=rolled,
    )
    return rolled >= needed


def _risk_explosion(battle: Battle, table: Table, unit: Unit, needed: int) -> None:
    """The bin whose shots do the most damage goes, and of those the fullest."""
    design = unit.design
    bins = [
        (ammunition.explosion, shots, mount)
        for mount, ammunition in design.bins.items()
        if ammunition.explosion and (shots := condition.shots_left(design, unit.sheet, mount))
    ]
    if bins and not _roll(table, unit, "avoid an ammunition explosion", needed):
        mount = max(bins)[-1]
        location = design.mounts[mount].location
        damage.before_damage(battle, unit, None)
        explosions = criticals.hit_slot(table, unit, location, design.slots[location].index(mount))
        damage.explode(table, unit, explosions, unit.seat)
