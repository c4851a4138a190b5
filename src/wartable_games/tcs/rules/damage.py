"""What a hit does: shields, hull and criticals; or casualties and the Morale chart."""

from collections import Counter

from msgspec.structs import replace

from wartable.engine.attacks import ATTACK_EFFECT
from wartable.engine.dice import D6, TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable.tabletop.inches import in_inches
from wartable_games.tcs.rules import rolls, tape
from wartable_games.tcs.rules.profiles import Role
from wartable_games.tcs.rules.shots import as_it_was
from wartable_games.tcs.rules.state import Battle, Effect, Shot, Unit
from wartable_games.tcs.rules.tables import Damage

ROLES: dict[Role, str] = {
    "rifleman": "rifleman",
    "web_gunner": "WEB gunner",
    "special_weapons": "Special Weapons trooper",
    "commander": "commander",
}
PLURALS: dict[Role, str] = {"rifleman": "riflemen"}


def under_way(state: Battle) -> Shot:
    assert state.shot
    return state.shot


def decider(state: Battle, shot: Shot) -> str:
    return state.units[shot.target if shot.awaits in ("defence", "devotion") else shot.attacker].seat


def why_not_asked(state: Battle, seat: str, question: str) -> Refusal | None:
    if state.shot and state.shot.awaits == question and decider(state, state.shot) == seat:
        return None
    return Refusal("No attack is waiting for that choice of yours.", "tcs.attacks")


def grenades_may_fail(shot: Shot, target: Unit) -> bool:
    return shot.weapon.grenades and target.profile.size == "large" and not target.is_infantry


def plastoid_applies(figures: Damage, shot: Shot, target: Unit) -> bool:
    return target.profile.plastoid_armor and shot.damage >= figures.plastoid_from_damage


def _tell(table: Table, template: str, /, **facts: object) -> None:
    """Say something that is also shown under the attack's dice."""
    if table.keeps_log:
        table.record(ATTACK_EFFECT, "{effect}", effect=template.format_map(facts))


def resolve(state: Battle, table: Table, shot: Shot) -> None:
    """Once the roll to hit stands."""
    attacker, target = state.units[shot.attacker], state.units[shot.target]
    state.shot = None
    if not shot.aim.hits(shot.dice):
        return
    if not target.is_aerial and target.name not in state.as_it_was:
        state.as_it_was[target.name] = replace(
            target, alive=list(target.alive), effects=list(target.effects), used={}, touching=[]
        )
    figures = state.tables.damage
    if grenades_may_fail(shot, target):
        rolled = table.roll(D6, attacker.seat, "the grenades against a large unit")
        shot.damage = rolls.after_grenades(figures, shot.damage, rolled)
        _tell(table, "The grenades roll {rolled}, and do {damage} damage.", rolled=rolled, damage=shot.damage)
    elif plastoid_applies(figures, shot, target):
        rolled = table.roll(D6, target.seat, f"{target}{target:'s} Plastoid Armor")
        shot.damage = rolls.after_plastoid(figures, shot.damage, rolled)
        with table.on_topic(ATTACK_EFFECT if rolled >= figures.plastoid_saves_from else ""):
            table.say("Plastoid Armor rolls {rolled}, which leaves {damage} damage.", rolled=rolled, damage=shot.damage)
    if target.is_infantry:
        shot.casualties = shot.damage
        _take_casualties(state, table, shot)
        return
    target.killers_skill = attacker.profile.pilot_skill if attacker.is_aerial else None
    to_shields = min(shot.damage, target.shields)
    target.shields -= to_shields
    with table.on_topic(ATTACK_EFFECT):
        _lose_hull(state, table, target, shot.damage - to_shields, shot.damage)
        if target.status == "active" and shot.damage and shot.aim.shocks(shot.dice):
            suffer_critical(state, table, target)


def destroy(state: Battle, table: Table, unit: Unit, how: str = "is destroyed") -> None:
    table.say("{unit} {how}.", unit=unit.name, how=how)
    for squad in state.destroy(unit):
        table.say("{squad} {dies} with it.", squad=squad.name, dies=f"{squad:dies}")


def _lose_hull(state: Battle, table: Table, unit: Unit, hull: int, damage: int) -> None:
    unit.hull = max(unit.hull - hull, 0)
    table.say(
        "{unit} takes {damage} damage: shields {shields}, hull {hull} left.",
        unit=unit.name,
        damage=damage,
        shields=unit.shields,
        hull=unit.hull,
    )
    if not unit.hull:
        destroy(state, table, unit)


def suffer_critical(state: Battle, table: Table, unit: Unit) -> None:
    critical = state.criticals[table.roll(D6, unit.seat, f"a critical to {unit.name}") - 1]
    table.say(
        "A critical to {unit}'s {location}: {effect}.",
        unit=unit.name,
        location=critical.location,
        effect=critical.effect,
    )
    unit.stress += critical.stress
    if critical.accuracy or critical.agility:
        unit.effects.append(Effect(critical.effect.lower(), critical.accuracy, critical.agility))
    if critical.hull:
        _lose_hull(state, table, unit, critical.hull, critical.hull)


def _kill(table: Table, shot: Shot, squad: Unit, group: int, how: str) -> None:
    squad.alive[group] -= 1
    shot.casualties -= 1
    shot.fallen.append(role := squad.profile.personnel[group].role)
    table.say("{how}: {squad} {squad:loses} a {role}.", how=how, squad=squad, role=ROLES[role])


def _sum_up(table: Table, shot: Shot, squad: Unit) -> None:
    if table.keeps_log and shot.fallen:
        lost = listed(
            counted(count, ROLES[role], PLURALS.get(role, "")) for role, count in Counter(shot.fallen).items()
        )
        _tell(table, "Fallen: {lost}; {left} left.", left=squad.strength, lost=lost)


def _take_casualties(state: Battle, table: Table, shot: Shot) -> None:
    squad, seat = state.units[shot.target], state.units[shot.attacker].seat
    numbers = range(1, min(shot.casualties, squad.strength) + 1)
    whys = [f"casualty {len(shot.fallen) + number} of {squad.name}" for number in numbers]
    for rolled in table.roll_in_turn(TWO_D6, seat, whys, follow_up=True):
        left = [group for group, alive in enumerate(squad.alive) if alive]
        if rolled == rolls.ATTACKER_CHOOSES and len(left) > 1:
            rest = " The rest are rolled after the choice." if shot.casualties > 1 else ""
            table.say("A 12 for the casualty: the attacker chooses." + rest)
            state.shot, shot.awaits = shot, "casualty"
            return
        if rolled == rolls.ATTACKER_CHOOSES:
            (group,) = left
        else:
            group = rolls.casualty(squad.profile.personnel, squad.alive, rolled)
        _kill(table, shot, squad, group, f"Casualty roll {rolled}")
    if not any(squad.alive):
        with table.on_topic(ATTACK_EFFECT):
            destroy(state, table, squad, f"{squad:is} wiped out")
        return
    _sum_up(table, shot, squad)
    if shot.aim.shocks(shot.dice):
        shot.morale_roll = _roll_morale(state, table, squad)
        if squad.profile.fanatical_devotion and not squad.devotion_spent:
            state.shot, shot.awaits = shot, "devotion"
        else:
            _shake(state, table, shot)


def _roll_morale(state: Battle, table: Table, squad: Unit) -> int:
    rolled = table.roll(TWO_D6, squad.seat, f"{squad}{squad:'s} Morale")
    template = "{squad} {squad:rolls} {rolled} on the Morale chart"
    template += ", less {less} without {squad:its} commander." if squad.is_leaderless() else "."
    table.say(template, squad=squad, rolled=rolled, less=state.tables.morale.leaderless)
    return rolled


def _shake(state: Battle, table: Table, shot: Shot) -> None:
    squad = state.units[shot.target]
    result = rolls.shock(state.tables, shot.morale_roll, squad.is_leaderless())
    _tell(table, "{squad}: {result}.", squad=squad, result=result.words)
    squad.broken |= result.breaks
    squad.stress += result.stress
    squad.evade += result.evade
    if result.skips_action:
        squad.skips_action_in = state.turn + 1
    if result.morale or result.accuracy or result.agility:
        until = state.turn + 1 if state.options.morale_effects == "turn" else None
        squad.effects.append(Effect("shaken", result.accuracy, result.agility, result.morale, until))
    if result.flees:
        squad.flees_from = [*squad.flees_from, shot.attacker]
        table.say("{squad} will flee once the ground attacks are done.", squad=squad)


def flee(state: Battle, table: Table, squad: Unit) -> None:
    """From where each attacker stood, though it may have fled too."""
    for name in squad.flees_from:
        inches = tape.push(state, squad, as_it_was(state, state.units[name]), state.tables.morale.flee, away=True)
        template = "{squad} {squad:flees} {inches} from {attacker}." if inches else "{squad} can't flee any further."
        table.say(template, squad=squad, inches=in_inches(inches), attacker=name)
        if inches:
            squad.turret_deployed = squad.hunkered = False


class ChooseCasualty(Order[Battle]):
    role: Role

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_asked(state, seat, "casualty"):
            return refusal
        squad = state.units[under_way(state).target]
        if not squad.has(self.role):
            return Refusal(f"{squad} {squad:has} no {ROLES[self.role]}.", "tcs.casualties")
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        shot, state.shot = under_way(state), None
        squad = state.units[shot.target]
        _kill(table, shot, squad, squad.profile.groups[self.role], "By choice")
        _take_casualties(state, table, shot)

    def describe(self, state: Battle) -> str:
        return f"Kill a {ROLES[self.role]}"


class Devotion(Order[Battle]):
    """Fanatical Devotion: once a game, roll Morale again and keep the higher."""

    use: bool

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return why_not_asked(state, seat, "devotion")

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        shot, state.shot = under_way(state), None
        squad = state.units[shot.target]
        if self.use:
            squad.devotion_spent = True
            table.say("{squad} {squad:calls} on {squad:its} Fanatical Devotion.", squad=squad)
            shot.morale_roll = max(shot.morale_roll, _roll_morale(state, table, squad))
        _shake(state, table, shot)

    def describe(self, state: Battle) -> str:
        return "Use Fanatical Devotion" if self.use else "Accept the result"
