"""Who may attack whom with what, and with which modifiers."""

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, total
from wartable.engine.words import spaced
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.profiles import Weapon
from wartable_games.tcs.rules.rolls import Aim
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.rules.tables import Accuracy

RULE = "tcs.attacks"


def as_it_was(state: Battle, unit: Unit) -> Unit:
    """Ground combat is simultaneous: a unit attacks as it was before anything hit it this turn."""
    return state.as_it_was.get(unit.name, unit)


def can_engage(state: Battle, unit: Unit, target: Unit) -> bool:
    """As far as altitudes and collisions go."""
    if unit.profile.kind != "aerial":
        return target.profile.kind != "aerial" or target.altitude == "low" or unit.profile.reaches_high
    if state.mode == "ground" and (target.profile.kind == "aerial") == (unit.altitude == "low"):
        return False
    return target.name not in unit.touching or target.altitude != unit.altitude


def why_not_at_that_height(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    if can_engage(state, unit, target):
        return None
    if not unit.is_aerial:
        return Refusal(f"{target.name} is at high altitude, out of reach from the ground.", "tcs.altitude")
    if state.mode == "ground" and target.is_aerial == (unit.altitude == "low"):
        prey = "ground units" if unit.altitude == "low" else "aircraft"
        return Refusal(f"At {unit.altitude} altitude, {unit} {unit:attacks} only {prey}.", "tcs.altitude")
    return Refusal(f"{unit.name} is touching {target.name}, and can't fire at it.", "tcs.ruling.20")


def why_not_with(state: Battle, unit: Unit, weapon: Weapon, target: Unit) -> Refusal | None:
    then, name = as_it_was(state, unit), weapon.name
    if unit.has_used_up(weapon):
        return Refusal(f"{unit} {unit:has} used up {unit:its} {name}.", RULE)
    if weapon.crew and not then.has(weapon.crew):
        return Refusal(f"The {name} needs a living {spaced(weapon.crew)} trooper.", RULE)
    if weapon.turret and not then.turret_deployed:
        return Refusal(f"The {name} isn't deployed.", "tcs.stormtroopers")
    if weapon.guided and unit.lock != target.name:
        return Refusal(f"The {name} needs a Target Lock on {target.name}.", "tcs.rebels")
    if weapon.grenades and (target.is_aerial or target.profile.size == "huge"):
        return Refusal(f"The {name} is for infantry, and small or large ground units.", "tcs.rebels")
    if not weapon.range and not target.is_infantry:
        return Refusal(f"A {name} is only for infantry.", "tcs.stormtroopers")
    return None


def why_cant_attack(state: Battle, unit: Unit, weapon: Weapon, target: Unit, call: tape.Call | None) -> Refusal | None:
    then = as_it_was(state, unit)
    return (
        why_not_at_that_height(state, unit, target)
        or why_not_with(state, unit, weapon, target)
        or tape.why_out_of_range(state, then, target, weapon.range, call)
        or (tape.why_unseen(state, then, target) if weapon.range else None)
    )


def _named(*modifiers: tuple[str, int]) -> list[Modifier]:
    return [Modifier(label, value) for label, value in modifiers if value]


def _accuracy(figures: Accuracy, unit: Unit, facts: tape.Call, focus: bool) -> list[Modifier]:
    own = [
        Modifier("Accuracy", unit.profile.accuracy),
        *[Modifier(each.cause, each.accuracy) for each in unit.effects if each.accuracy],
    ]
    standing = _named(("hunkered", figures.hunkered * unit.hunkered), ("own woods", figures.woods * facts.own_woods))
    if unit.charged:
        standing += _named(("charged", -max(total(own + standing), 0)))
    return own + standing + [Modifier("focus", figures.focus)] * focus


def aim(state: Battle, unit: Unit, weapon: Weapon, target: Unit, facts: tape.Call, focus: bool) -> Aim:
    tables = state.tables
    accuracy, figures = [Modifier("Accuracy", tables.accuracy.blade)], tables.agility
    agility = [
        Modifier("Agility", target.profile.agility),
        *_named(("moved", target.profile.movement_bonus * state.has_moved_far(target))),
    ]
    if weapon.range:
        accuracy = _accuracy(tables.accuracy, as_it_was(state, unit), facts, focus)
        agility += _named(
            (f"Range {facts.range} modifier", unit.profile.range_modifiers[facts.range - 1]),
            ("cover", figures.cover * facts.cover),
            ("woods", figures.woods * facts.woods),
            ("hunkered", figures.hunkered * (target.hunkered and (facts.cover or facts.woods))),
            ("half strength", figures.half_strength * target.at_half_strength),
            ("turret", figures.turret * target.turret_deployed),
            *[(each.cause, each.agility) for each in target.effects],
        )
    threshold = state.morale_of(target) if target.is_infantry else target.profile.critical_threshold
    return Aim(
        tuple(accuracy), tuple(agility), threshold, target.is_infantry and state.options.morale_trigger == "dice"
    )


def base_damage(state: Battle, unit: Unit, weapon: Weapon, target: Unit) -> int:
    weakened = weapon.name == unit.profile.weapons[0].name and as_it_was(state, unit).at_half_strength
    multiplied = target.is_infantry and (unit.is_aerial or unit.profile.size == "huge")
    figures = state.tables.damage
    points = max(weapon.damage - figures.half_strength_loses * weakened, 0)
    return points * figures.against_infantry if multiplied else points


def defended(state: Battle, aimed: Aim, focus: bool, evade: bool) -> Aim:
    figures = state.tables.agility
    tokens = _named(("focus", figures.focus * focus), ("evade", figures.evade * evade))
    return Aim(aimed.accuracy, (*aimed.agility, *tokens), aimed.threshold, aimed.dice_alone)
