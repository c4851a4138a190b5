"""Quick combat's rolls: to hit, for who is struck, and to save."""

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
    target, chance = state.models[next(iter(shot.saves))], quick.chance_to_hit(total(shot.to_hit))
    needed = f"{chance * len(D10.faces)} or less"
    rolls = table.roll_all(D10, model.seat, _whys(model, f"attack on {target.name}: {needed} hits", attacks))
    facts = {"model": model.name, "target": target.name, "weapon": weapon.name, "to_hit": Sum(shot.to_hit)}
    template = "{model} attacks {target} with the {weapon}: {to_hit}, and rolls {rolled}: "
    hits = []
    for rolled in rolls:
        record = Attack(
            attacker=model.combatant,
            target=target.combatant,
            weapon=weapon.name,
            rolls=[_as_it_lies(rolled)],
            needed=needed,
            chance=str(chance),
            success=quick.hits(total(shot.to_hit), rolled),
        )
        if record.success:  # its record waits for the save
            hits.append(record)
            table.say(template + "hit.", rolled=rolled, **facts)
        else:
            table.attack(record, template + "miss.", rolled=rolled, **facts)
    if not hits:
        return
    struck = state.models[_struck(table, model.seat, list(shot.saves))]
    if wounds := _unsaved(table, struck, shot.saves[struck.name], weapon, hits):
        with table.on_topic(ATTACK_EFFECT):
            melee.wound(state, table, struck, wounds)
        ending.end_if_hostage_killed(state, table, model.seat)


def _as_it_lies(d10: int) -> Roll:
    return Roll(D10.name, d10, (d10,))


def _whys(model: Model, what: str, rolls: int) -> list[str]:
    return [f"{model.name}'s {what}" + f" ({number} of {rolls})" * (rolls > 1) for number in range(1, rolls + 1)]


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


def _unsaved(table: Table, model: Model, needed: int, weapon: Weapon, hits: list[Attack]) -> int:
    """Roll the saves, and complete each hit's record."""
    save = Sum(save_terms(model, weapon))
    chance = quick.chance_to_save(needed)
    whys = _whys(model, f"save: {needed} or less saves", len(hits)) if 0 < chance < 1 else []
    wounds = 0
    for hit, rolled in zip_longest(hits, table.roll_all(D10, model.seat, whys)):
        if rolled:
            saved = quick.saves(needed, rolled)
            template = "{model} has {save}, and rolls {rolled}: " + ("saved." if saved else "no save.")
        else:
            saved = bool(chance)
            template = "{model} has {save}: " + ("it can't be hurt." if saved else "no save.")
        wounds += not saved
        outcome = ("saved" if saved else "a wound") + f" ({model.name})" * (model.name != hit.target.name)
        record = replace(hit, opposing_rolls=[_as_it_lies(rolled)] if rolled else [], outcome=outcome)
        table.attack(record, template, model=model.name, save=save, rolled=rolled)
    return wounds
