"""Whom to attack, and the decisions within an attack."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable_games.tcs.bots.worth import Idea, chances, prospect
from wartable_games.tcs.rules import rolls, shots
from wartable_games.tcs.rules.attacks import Defend, HoldFire, UseLock, possible_attacks
from wartable_games.tcs.rules.damage import ROLES, ChooseCasualty, Devotion
from wartable_games.tcs.rules.state import Battle, Phase, Shot, Unit
from wartable_games.tcs.rules.turn import turn_limit

TOKEN = 0.001  # so that none is spent for nothing
LAST_TURNS = 2


def attacks(state: Battle, unit: Unit, *, focus: bool) -> Iterator[Idea]:
    """Beside real miniatures a bot can't measure, so it calls the furthest range, and never base contact."""
    for attack in possible_attacks(state, unit):
        if attack.call and attack.call.touching:
            continue
        shot, target = attack.shot(state), state.units[attack.target]
        if focus and shot.weapon.range:
            attack = replace(attack, focus=True)
            shot = attack.shot(state)
        odds = prospect(state, shot, target, locked=unit.lock == target.name and shot.weapon.range > 0)
        stakes = f"{shot.damage} damage" + ", enough for a kill" * (shot.damage >= target.strength)
        yield Idea(attack, odds.worth, f"{odds.hit:.0%} to hit {target} with the {odds.weapon}, for {stakes}")
    yield Idea(HoldFire(unit.name), 0, "no attack is likely enough to be worth making")


def decisions(state: Battle, shot: Shot) -> Iterator[Idea]:
    target = state.units[shot.target]
    match shot.awaits:
        case "defence":
            yield from _defences(state, shot, target)
        case "lock" if shot.aim.hits(shot.dice):
            yield Idea(UseLock(spend=False), 0, "that is a hit already, so the lock can be kept")
        case "lock":
            hit = chances(shot.aim)[0]
            yield Idea(UseLock(spend=True), hit, f"that is a miss, and a second roll hits {hit:.0%} of the time")
            yield Idea(UseLock(spend=False), TOKEN, "a second roll couldn't hit either")
        case "casualty":
            yield from _casualties(target)
        case "devotion":
            yield _devotion(state, shot, target)


def _defences(state: Battle, shot: Shot, target: Unit) -> Iterator[Idea]:
    bare, for_attack = prospect(state, shot, target), _focus_in_attack(state, target)
    reason = "focus is worth more in the attack to come" if for_attack else "no token would change the odds"
    yield Idea(Defend(), 0, reason)
    for focus, evade in ((True, False), (False, True), (True, True)):
        odds = prospect(state, replace(shot, aim=shots.defended(state, shot.aim, focus, evade)), target)
        saved = bare.worth - odds.worth - for_attack * focus - TOKEN * (focus + evade)
        yield Idea(Defend(focus, evade), saved, f"this cuts the chance of a hit from {bare.hit:.0%} to {odds.hit:.0%}")


def _focus_in_attack(state: Battle, unit: Unit) -> float:
    """What its token would add to an attack that the unit is yet to make."""
    queued = unit.name not in state.done and any(unit.name in slot.among for slot in state.queue)
    if not (unit.focus and (queued or (state.phase is Phase.AERIAL_ATTACKS and not unit.is_aerial))):
        return 0
    focused, plain = (max(idea.worth for idea in attacks(state, unit, focus=each)) for each in (True, False))
    return focused - plain


def _casualties(squad: Unit) -> Iterator[Idea]:
    for group, left in zip(squad.profile.personnel, squad.alive, strict=True):
        order = ChooseCasualty(group.role)
        served = [each for each in squad.weapons if each.crew == group.role and not squad.has_used_up(each)]
        if served and left == 1:
            yield Idea(order, 2, f"without its last {ROLES[group.role]} the squad can't use the {served[0].name}")
        elif group.role == "commander":
            yield Idea(order, 1, "without its commander the squad breaks sooner, and rallies less often")
        else:
            yield Idea(order, 0.5 * bool(served), f"a {ROLES[group.role]} is the most useful one left")


def _devotion(state: Battle, shot: Shot, squad: Unit) -> Idea:
    result = rolls.shock(state.tables, shot.morale_roll, squad.is_leaderless())
    last_chance = squad.at_half_strength or 0 < turn_limit(state) <= state.turn + LAST_TURNS
    harmful = result.flees or result.skips_action or min(result.morale, result.accuracy + result.agility) < 0
    if result.breaks or (harmful and last_chance):
        return Idea(Devotion(use=True), 0, f"a second roll can only improve on “{result.words}”")
    return Idea(Devotion(use=False), 0, "Fanatical Devotion is better kept for a result that breaks the squad")
