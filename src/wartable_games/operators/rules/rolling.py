"""Quick combat's rolls: to hit, for who is struck, and to save."""

from functools import cache
from itertools import zip_longest

from msgspec.structs import replace

from wartable.engine.attacks import ATTACK_EFFECT, Attack
from wartable.engine.dice import D10, Roll, numbered
from wartable.engine.table import Modifier, Sum, Table, total
from wartable_games.operators.rules import ending, melee, quick
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.state import Mission, Model


def roll_attacks(state: Mission, table: Table, model: Model, weapon: Weapon, shot: quick.Shot, attacks: int) -> None:
    """The dice to hit are asked for together, and then the saves. Only a single attack may go into a melee."""
    target, to_hit = next(iter(shot.saves)), total(shot.to_hit)
    rolls = table.roll_all(D10, model.seat, _whys(model, f"attack on {target}: {_needed(to_hit)} hits", attacks))
    records = _tell_rolls(table, model, state.models[target], weapon, shot, rolls) if table.keeps_log else []
    if not (hits := [rolled for rolled in rolls if quick.hits(to_hit, rolled)]):
        return
    struck = state.models[_struck(table, model.seat, list(shot.saves))]
    needed = shot.saves[struck.name]
    saves = _roll_saves(table, struck, needed, len(hits))
    saved = [quick.saves(needed, rolled) for rolled in saves] or [needed > 0] * len(hits)
    for record, is_saved, rolled in zip_longest(records, saved, saves) if table.keeps_log else ():
        _tell_save(table, struck, weapon, record, is_saved, rolled)
    if wounds := saved.count(False):
        with table.on_topic(ATTACK_EFFECT):
            melee.wound(state, table, struck, wounds)
        ending.end_if_hostage_killed(state, table, model.seat)


@cache
def _needed(to_hit: int) -> str:
    return f"{quick.chance_to_hit(to_hit) * len(D10.faces)} or less"


def _tell_rolls(
    table: Table, model: Model, target: Model, weapon: Weapon, shot: quick.Shot, rolls: list[int]
) -> list[Attack]:
    """Returns the records of the hits, which wait for their saves."""
    facts = {"model": model.name, "target": target.name, "weapon": weapon.name, "to_hit": Sum(shot.to_hit)}
    template = "{model} attacks {target} with the {weapon}: {to_hit}, and rolls {rolled}: "
    to_hit, hits = total(shot.to_hit), []
    for rolled in rolls:
        record = Attack(
            attacker=model.combatant,
            target=target.combatant,
            weapon=weapon.name,
            rolls=[_as_it_lies(rolled)],
            needed=_needed(to_hit),
            chance=str(quick.chance_to_hit(to_hit)),
            success=quick.hits(to_hit, rolled),
        )
        if record.success:
            hits.append(record)
            table.say(template + "hit.", rolled=rolled, **facts)
        else:
            table.attack(record, template + "miss.", rolled=rolled, **facts)
    return hits


def _as_it_lies(d10: int) -> Roll:
    return Roll(D10.name, d10, (d10,))


def _whys(model: Model, what: str, rolls: int) -> list[str]:
    why = f"{model.name}'s {what}"
    return [f"{why} ({number} of {rolls})" for number in range(1, rolls + 1)] if rolls > 1 else [why]


def _struck(table: Table, seat: str, names: list[str]) -> str:
    """Each has an equal share of a D10's faces. A face that is left over is rolled again."""
    if len(names) == 1:
        return names[0]
    die = D10 if len(names) <= len(D10.faces) else numbered(1, len(names))
    share = len(die.faces) // len(names)
    spans = [f"{n * share + 1}-{(n + 1) * share}" if share > 1 else str(n + 1) for n in range(len(names))]
    why = "who is struck: " + ", ".join(f"{span} {name}" for span, name in zip(spans, names, strict=True))
    while (rolled := table.roll(die, seat, why)) > share * len(names):
        table.say("A {rolled} strikes nobody, and is rolled again.", rolled=rolled)
    struck = names[(rolled - 1) // share]
    table.say("In the melee, a {rolled} strikes {struck}.", rolled=rolled, struck=struck)
    return struck


def save_terms(model: Model, weapon: Weapon) -> list[Modifier]:
    armor = Modifier("Armor", model.profile.armor)
    return [armor, Modifier("power", -weapon.power)] if weapon.power else [armor]


def _roll_saves(table: Table, model: Model, needed: int, hits: int) -> list[int]:
    """No dice are rolled if no face saves, or if all do."""
    if needed not in D10.faces[:-1]:
        return []
    return table.roll_all(D10, model.seat, _whys(model, f"save: {needed} or less saves", hits))


def _tell_save(table: Table, model: Model, weapon: Weapon, hit: Attack, saved: bool, rolled: int | None) -> None:
    if rolled:
        template = "{model} has {save}, and rolls {rolled}: " + ("saved." if saved else "no save.")
    else:
        template = "{model} has {save}: " + ("it can't be hurt." if saved else "no save.")
    outcome = ("saved" if saved else "a wound") + f" ({model.name})" * (model.name != hit.target.name)
    record = replace(hit, opposing_rolls=[_as_it_lies(rolled)] if rolled else [], outcome=outcome)
    table.attack(record, template, model=model.name, save=Sum(save_terms(model, weapon)), rolled=rolled)
