"""TCS on one page."""

from wartable.engine.sheets import Sheet
from wartable.web.printouts.printer import Section, steps
from wartable.web.tags import signed
from wartable_games.tcs.rules import rolls, sheets, shots
from wartable_games.tcs.rules.flight import KNOCKED_DOWN
from wartable_games.tcs.rules.maneuvers import BAND_INCHES, BANDS, LOCK_BANDS, Maneuver, Shape
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.tape import DEEP_WOODS


def crib(state: Battle | None) -> list[Section]:
    criticals = sheets.criticals("", state.criticals if state else shipped().criticals)
    damage = ["Shields, then hull. A roll to hit that reaches the Critical Threshold adds a critical."]
    return [*_moving(), *_attacking(), Section("Damage", damage, [criticals], origin="stand-in"), *_infantry()]


def _moving() -> list[Section]:
    speeds = range(1, 6)
    flown = [(mode.capitalize(), *(Maneuver(Shape.STRAIGHT, n).inches(mode) for n in speeds)) for mode in BAND_INCHES]
    turn = steps(
        "Set dials in secret.",
        "Ground units move and act by turns, initiative first.",
        "Aircraft fly and act, from the lowest pilot skill up.",
        "Aircraft attack, from the highest skill down.",
        "Ground units attack, initiative first. Their fire is simultaneous.",
        "End Phase: remove the destroyed, and focus and evade tokens.",
    )
    flying = [
        "Bank: swing to the arc's edge, then straight. Turn: a bank, then 45° more.",
        "Red adds a stress; green sheds one. Stressed: no action, no red.",
        "High attacks only aircraft. Low trades fire with the ground.",
        f"Collision: no action, and roll a d6. A {KNOCKED_DOWN} drops high to low, or gives low a critical.",
    ]
    ground = ["Any direction, up to Movement. Woods: 1″ more for each 2″, but not for infantry."]
    return [
        Section("A turn", turn, origin="ruling"),
        Section("Flying", flying, [Sheet("Inches flown", ("Speed", *map(str, speeds)), flown)]),
        Section("On the ground", ground),
    ]


def _attacking() -> list[Section]:
    bands = [*range(1, BANDS + 1), LOCK_BANDS]
    reached = [(mode.capitalize(), *(band * inches for band in bands)) for mode, inches in BAND_INCHES.items()]
    modifiers = [
        ("Range", "", "by profile"),
        (f"Moved over {shots.BONUS_BEYOND}″", "", "its bonus"),
        ("Cover: a third hidden", "", signed(shots.COVER)),
        ("Touching woods", "−1", signed(shots.WOODS)),
        ("Hunkered in cover", "+1", "+1"),
        ("Squad at half strength", "", "+1"),
        ("Turret deployed", "", signed(shots.TURRET)),
        ("Focus token", signed(shots.FOCUS), signed(shots.FOCUS)),
        ("Evade token", "", signed(shots.EVADE)),
    ]
    lines = [
        "2d6 + Accuracy, to reach Agility. Spend tokens before the roll, or a Target Lock to roll again.",
        f"{DEEP_WOODS}″ of woods block sight.",
    ]
    return [
        Section("To hit", lines, [Sheet("", ("Modifier", "Accuracy", "Agility"), modifiers)], origin="stand-in"),
        Section(sheets=[Sheet("Inches reached", ("Range", *map(str, bands[:-1]), "Lock"), reached)]),
    ]


def _infantry() -> list[Section]:
    casualties = [
        f"For each damage, 2d6 on the personnel list. On {rolls.ATTACKER_CHOOSES}, the casualty is chosen.",
        "Aircraft and huge units do double damage to infantry. At half strength: −1 primary damage.",
        f"No commander: −{rolls.LEADERLESS_MORALE} on the chart, −{rolls.LEADERLESS_RALLY} on broken checks.",
    ]
    shaken = [
        f"Broken: d6 − stress. On {rolls.STAYS_DOWN_UP_TO} or less, no move or action. Then drop a stress.",
        "Stressed: no actions, and −1 Morale a token. Half a move or less sheds one.",
    ]
    morale = ["Roll when a hit's total reaches the squad's Morale."]
    return [
        Section("Casualties", casualties),
        Section("Morale", morale, sheets.rule_tables()["tcs.morale"]),
        Section("Broken and stressed", shaken),
    ]
