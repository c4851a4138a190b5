"""Which action to take. Each is tried on a copy of the units, by the rules' own code."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.engine.dice import Roll
from wartable.engine.table import Table
from wartable_games.tcs.bots.appraisal import Appraisal, Exchange, Forecast
from wartable_games.tcs.bots.worth import Idea, value
from wartable_games.tcs.rules import actions
from wartable_games.tcs.rules.proposals import possible_actions
from wartable_games.tcs.rules.state import Battle, Unit

LASTING = 0.35  # of the gain from a turret or a dug-in position, for the turns to come
SPARE_FOCUS = 0.05  # it may yet be spent in defence
SPARE_LOCK = 0.3  # it keeps until it is spent
NEEDS_MEASURING = (actions.HunkerDown, actions.Aimed)


def ideas(appraisal: Appraisal, unit: Unit, enemies: Sequence[Forecast]) -> Iterator[Idea]:
    state = appraisal.state
    before = appraisal.exchange(unit, enemies)
    for action in possible_actions(state, unit):
        if action.why_not(state, unit.seat) or (isinstance(action, NEEDS_MEASURING) and not state.on_screen):
            continue
        if isinstance(action, actions.Unload):
            yield _unloading(appraisal, action, unit, enemies)
            continue
        after = appraisal.exchange(*_tried(state, action, unit, enemies))
        gain = after.worth - before.worth + _kept(state, action, unit, after.worth - before.worth)
        yield Idea(action, gain, _reason(action, before, after))


def _tried(
    state: Battle, action: actions.Action, unit: Unit, enemies: Sequence[Forecast]
) -> tuple[Unit, Sequence[Forecast]]:
    """The unit and its enemies after the action, if any die shows a 1."""
    copies = {name: replace(each, effects=list(each.effects)) for name, each in state.units.items()}
    action.act(replace(state, units=copies), copies[unit.name], Table(lambda call: Roll(call.dice.name, 1)))
    if isinstance(action, actions.Suppress):
        enemies = [[replace(enemy, effects=copies[enemy.name].effects) for enemy in places] for places in enemies]
    return copies[unit.name], enemies


def _kept(state: Battle, action: actions.Action, unit: Unit, gain: float) -> float:
    """What an action is worth beyond this turn's best attack and the threats in view."""
    match action:
        case actions.Focus():
            return SPARE_FOCUS
        case actions.TargetLock() if not unit.lock:
            return SPARE_LOCK / state.units[action.target].strength + SPARE_FOCUS
        case actions.DeployTurret() | actions.HunkerDown():
            return LASTING * gain
    return 0


def _unloading(appraisal: Appraisal, order: actions.Unload, transport: Unit, enemies: Sequence[Forecast]) -> Idea:
    state = appraisal.state
    squad = state.units[order.squad]
    landed = replace(squad, base=order.base(state, transport), special=squad.special or order.special)
    worth = value(state, squad) + appraisal.exchange(landed, enemies).worth
    heaviest = sum(weapon.damage for weapon in landed.weapons)
    return Idea(order, worth + heaviest, f"{squad} can't fight from inside, and would die with the transport")


def _reason(action: actions.Action, before: Exchange, after: Exchange) -> str:
    old, new = before.attack, after.attack
    if new.worth > old.worth:
        if (new.target, new.weapon) == (old.target, old.weapon):
            return f"this raises the chance to hit {new.target} from {old.hit:.0%} to {new.hit:.0%}"
        return f"this brings the {new.weapon} to bear on {new.target}, at {new.hit:.0%} to hit"
    if after.threat < before.threat:
        saved = 1 - after.threat / before.threat
        return f"this takes {saved:.0%} off the harm that the enemy can expect to do in return"
    if isinstance(action, actions.TargetLock):
        return f"a lock on {action.target} keeps until there is a shot"
    return "no action would help" if isinstance(action, actions.NoAction) else "a token may be of use in defence"
