"""TCS on one page."""

from wartable.engine.sheets import Sheet
from wartable.web.printouts.printer import Section, steps
from wartable.web.tags import signed
from wartable_games.tcs.rules import rolls, sheets
from wartable_games.tcs.rules.maneuvers import Maneuver, Shape
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.tables import Tables


def crib(tables: Tables, state: Battle | None) -> list[Section]:
    criticals = sheets.criticals("", state.criticals if state else tuple(tables.criticals.values()))
    damage = ["Shields, then hull. A roll to hit that reaches the Critical Threshold adds a critical."]
    hits = Section("Damage", damage, [criticals], origin="stand-in")
    return [*_moving(tables), *_attacking(tables), hits, *_infantry(tables)]


def _moving(tables: Tables) -> list[Section]:
    speeds, figures = range(1, 6), tables.flying
    flown = [
        (mode.capitalize(), *(f"{Maneuver(Shape.STRAIGHT, speed).inches(scale):g}" for speed in speeds))
        for mode, scale in tables.scales.items()
    ]
    turn = steps(
        "Set dials in secret.",
        "Ground units move and act by turns, initiative first.",
        "Aircraft fly and act, from the lowest pilot skill up.",
        "Aircraft attack, from the highest skill down.",
        "Ground units attack, initiative first. Their fire is simultaneous.",
        "End Phase: remove the destroyed, and focus and evade tokens.",
    )
    flying = [
        "Bank: swing 45°, then straight. Turn: a bank, then 45° more.",
        f"Red adds {figures.red_stress} stress; green sheds {figures.green_relief}. Stressed: no action, no red.",
        "High attacks only aircraft. Low trades fire with the ground.",
        f"Collision: no action. On a d6, {figures.knocked_down_from}+ drops high to low, or gives low a critical.",
    ]
    ground = [
        f"Any direction, up to Movement. Woods: {tables.ground.woods_cost:g}″ more for each 2″, but not for infantry."
    ]
    return [
        Section("A turn", turn, origin="ruling"),
        Section("Flying", flying, [Sheet("Inches flown", ("Speed", *map(str, speeds)), flown)]),
        Section("On the ground", ground),
    ]


def _attacking(tables: Tables) -> list[Section]:
    ground, accuracy, agility = tables.ground, tables.accuracy, tables.agility
    modifiers = [
        ("Range", "", "by profile"),
        (f"Moved over {ground.bonus_beyond:g}″", "", "its bonus"),
        (f"Cover: 1/{ground.cover_from_one_in:g} hidden", "", signed(agility.cover)),
        ("Touching woods", signed(accuracy.woods), signed(agility.woods)),
        ("Hunkered in cover", signed(accuracy.hunkered), signed(agility.hunkered)),
        ("Squad at half strength", "", signed(agility.half_strength)),
        ("Turret deployed", "", signed(agility.turret)),
        ("Focus token", signed(accuracy.focus), signed(agility.focus)),
        ("Evade token", "", signed(agility.evade)),
    ]
    lines = [
        "2d6 + Accuracy, to reach Agility. Spend tokens before the roll, or a Target Lock to roll again.",
        f"{ground.deep_woods:g}″ of woods block sight.",
    ]
    return [
        Section("To hit", lines, [Sheet("", ("Modifier", "Accuracy", "Agility"), modifiers)], origin="stand-in"),
        Section(sheets=[sheets.ranges(tables)]),
    ]


def _infantry(tables: Tables) -> list[Section]:
    damage, morale, broken = tables.damage, tables.morale, tables.broken
    casualties = [
        f"For each damage, 2d6 on the personnel list. On {rolls.ATTACKER_CHOOSES}, the casualty is chosen.",
        f"Aircraft and huge units do {damage.against_infantry} times the damage to infantry. "
        f"At half strength: −{damage.half_strength_loses} primary damage.",
        f"No commander: −{morale.leaderless} on the chart, −{broken.leaderless} on broken checks.",
    ]
    shaken = [
        f"Broken: d6, −{broken.per_stress} a stress. On {broken.stays_down_up_to} or less, no move or action. "
        "Then drop a stress.",
        f"Stressed: no actions, and −{morale.per_stress} Morale a token. Half a move or less sheds one.",
    ]
    tested = ["Roll when a hit's total reaches the squad's Morale."]
    return [
        Section("Casualties", casualties),
        Section("Morale", tested, [sheets.morale_chart(tables)]),
        Section("Broken and stressed", shaken),
    ]
