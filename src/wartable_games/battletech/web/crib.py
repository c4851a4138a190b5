"""BattleTech on one page."""

from msgspec.structs import replace

from wartable.engine.sheets import Sheet
from wartable.web.printouts.printer import Section, across, folded, steps
from wartable.web.tags import signed
from wartable_games.battletech.rules import sheets
from wartable_games.battletech.rules.ground.line_of_sight import PARTIAL_COVER, WOODS, WOODS_THAT_BLOCK
from wartable_games.battletech.rules.harm import criticals, falls, heat, heat_scale, piloting, wounds
from wartable_games.battletech.rules.melee import blows
from wartable_games.battletech.rules.shooting import target_numbers, to_hit

USUAL_CLUSTERS = (2, 3, 4, 5, 6, 9, 10, 12, 15, 20)


def crib() -> list[Section]:
    return [*_turn(), *_attacks(), *_damage(), _heat()]


def _turn() -> list[Section]:
    turn = steps(
        "Initiative: 2d6. The lowest acts first, a unit at a time.",
        "Movement: stand still, walk, run or jump.",
        "Weapon attacks, all simultaneous.",
        "Physical attacks.",
        "Heat, then the end phase.",
    )
    costs = [
        "1 MP a hex, a hexside or a 'Mech's change of level.",
        "+1: light woods, rough, rubble, depth 1. +2: heavy woods. +3: deeper water.",
        "Standing up: 2 MP and a piloting roll.",
    ]
    return [Section("A turn", turn), Section("Movement", costs)]


def _attacks() -> list[Section]:
    named = (PARTIAL_COVER, to_hit.ATTACKER_PRONE, to_hit.PRONE_AFAR, to_hit.PRONE_BESIDE, to_hit.IMMOBILE)
    named_too = (to_hit.SECONDARY, to_hit.SECONDARY_ASIDE, to_hit.BATTLE_ARMOR, to_hit.AIRBORNE, to_hit.INDIRECT_FIRE)
    modifiers = [
        *((f"attacker {how}", value) for how, value in target_numbers.ATTACKER_MOVED.items()),
        *((f"{band} range", value) for band, value in zip(target_numbers.BRACKETS, target_numbers.RANGE, strict=True)),
        *((f"{woods} woods, a hex", value) for woods, value in WOODS.items()),
        ("target jumped", target_numbers.TARGET_JUMPED),
        *((each.label, each.value) for each in (*named, *named_too)),
    ]
    table = Sheet("", ("Modifier", "To hit"), [(label, signed(value)) for label, value in modifiers if value])
    moved = {f"{hexes}+": signed(value) for value, hexes in enumerate(target_numbers.TARGET_HEXES, 1)}
    shooting = [
        "2d6, to reach Gunnery + modifiers. Minimum range: +1, and +1 a hex nearer.",
        f"Woods between that add {WOODS_THAT_BLOCK} block the shot.",
    ]
    physical = [
        ("Punch", "0", f"tons ÷ {blows.PUNCH_TONS}, each arm"),
        ("Kick", signed(blows.KICK.value), f"tons ÷ {blows.KICK_TONS}"),
        ("Push", signed(blows.PUSH.value), "moves the target"),
        ("Charge", "Piloting difference", f"tons ÷ {blows.CHARGE_TONS}, a hex"),
        ("Death from above", "Piloting difference", f"tons ÷ {blows.CHARGE_TONS} × {blows.DEATH_FROM_ABOVE_FACTOR}"),
    ]
    (clusters,) = sheets.rule_tables()["battletech.missiles"]
    return [
        Section("To hit", shooting, [folded(table), across("Target's hexes", "To hit", moved)]),
        Section(sheets=[replace(clusters, rows=[row for row in clusters.rows if row[0] in USUAL_CLUSTERS])]),
        Section(
            "Physical attacks",
            ["Piloting + movement, terrain and lost actuators."],
            [Sheet("", ("Attack", "To hit", "Damage"), physical)],
        ),
    ]


def _damage() -> list[Section]:
    (locations,) = sheets.rule_tables()["battletech.damage"]
    critical = [
        "Roll for damage to structure, or a location roll of 2.",
        f"A {criticals.BLOWS_OFF} blows off a head or limb instead.",
    ]
    falling = [
        f"Roll for {piloting.HEAVY_DAMAGE} damage in a phase, a gyro or leg actuator hit, being kicked or pushed, "
        "or missing a kick.",
        f"A fall: tons ÷ {falls.TONS_PER_POINT}, and as much again a level. Roll again, or the pilot is wounded.",
    ]
    wounded = [f"A head hit is 1 wound, an ammunition explosion 2. The pilot dies at {wounds.FATAL}."]
    return [
        Section(sheets=[locations]),
        Section("Critical hits", critical, [across("2d6", "Hits", criticals.CRITICAL_HITS)]),
        Section("Piloting rolls", falling),
        Section("Wounds", wounded, [across("Wounds", "Conscious on", wounds.CONSCIOUSNESS)]),
    ]


def _heat() -> Section:
    gained = (
        f"Walk {heat.MOVEMENT['walked']}, run {heat.MOVEMENT['ran']}, jump 1 a hex (at least {heat.LEAST_FOR_A_JUMP}), "
        f"each engine hit {heat.ENGINE_HIT}, and weapons; less heat sinks."
    )
    shutdown = {at: "can't" if roll == heat_scale.UNAVOIDABLE else roll for at, roll in heat_scale.SHUTDOWN.items()}
    scales = [
        across("Heat", "MP lost", heat_scale.MOVEMENT),
        across("Heat", "To hit", {at: signed(value) for at, value in heat_scale.FIRE.items()}),
        across("Heat", "Avoid shutdown on", shutdown),
        across("Heat", "Avoid explosion on", heat_scale.EXPLOSION),
    ]
    return Section("Heat", [gained], scales)
