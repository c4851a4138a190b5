"""Rolling for shots, and what hits do: damage, critical effects, life pods and damage control."""

from collections.abc import Sequence
from math import ceil

from wartable.engine.attacks import ATTACK_EFFECT, Attack, Combatant
from wartable.engine.dice import D6, Roll, numbered
from wartable.engine.table import Sum, Table
from wartable.engine.words import counted, listed
from wartable_games.silentdeath.rules.ammunition import Item
from wartable_games.silentdeath.rules.display import Display, display_of, keep
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.shots import Shot, chance_to_hit, outcome
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.tables import Critical, FightTables
from wartable_games.silentdeath.rules.track import Hit
from wartable_games.silentdeath.rules.weapons import TORPEDOES

DICE = ("first die", "second die", "gunnery die")
MARKED_EFFECTS: dict[Hit, Critical] = {Hit.WEAPON: "weapon", Hit.STORES: "stores"}


def resolve(state: Campaign, table: Table, ship: str, shots: Sequence[Shot]) -> None:
    """A ship's shots are rolled together, and one countermeasure serves a target against them all."""
    shooter, places = state.ships[ship], fight_of(state).places
    asked = [numbered(1, sides) for shot in shots for sides in shot.attack.sides]
    rolled = table.roll_each(asked, shooter.owner, [f"{shot.weapon.name}, {die}" for shot in shots for die in DICE])
    for target, magazine in {shot.target: shot.countermeasure for shot in shots if shot.countermeasure}.items():
        keep(state, display_of(state, state.ships[target]).after_spending(magazine, 1))
    for place, shot in enumerate(shots):
        if shot.target in places:
            dice = rolled[3 * place : 3 * place + 3]
            damage = outcome(shot.attack, dice)
            if table.keeps_log:
                _tell(state, table, ship, shot, dice, damage)
            if damage:
                _strike(state, table, shooter.owner, shot, damage)
                if shot.target not in places:
                    fight_of(state).victors[shot.target] = ship


def _tell(state: Campaign, table: Table, ship: str, shot: Shot, dice: list[int], damage: int | None) -> None:
    shooter, target = state.ships[ship], state.ships[shot.target]
    after_dr = f", after DR {shot.attack.dr}" if shot.attack.dr else ""
    attack = Attack(
        attacker=Combatant(shooter.owner, ship, shooter.name),
        target=Combatant(target.owner, target.id, target.name),
        weapon=shot.weapon.name,
        rolls=[Roll(numbered(1, sides).name, face) for sides, face in zip(shot.attack.sides, dice, strict=True)],
        needed=f"{shot.attack.needs}+",
        chance=str(chance_to_hit(shot.attack)),
        success=damage is not None,
        outcome="" if damage is None else f"{damage} damage",
        damage=damage or 0,
    )
    table.attack(
        attack,
        "{seat}'s {ship}, {weapon} at {owner}'s {target}: {result}. It rolls {dice} = {rolled}, against {needs}.",
        seat=shooter.owner,
        ship=shooter.name,
        weapon=shot.weapon.name,
        owner=target.owner,
        target=target.name,
        result="a miss" if damage is None else f"a hit for {damage} damage{after_dr}",
        dice=" + ".join(map(str, dice)),
        rolled=sum(dice),
        needs=Sum(shot.needs),
    )


def _strike(state: Campaign, table: Table, seat: str, shot: Shot, damage: int) -> None:
    """`seat` made the shot, and rolls for what follows."""
    rules, ship = state.tables.fight, state.ships[shot.target]
    before = display_of(state, ship)
    display = before.after_damage(damage, state.session.turn)
    if not display.boxes_left:
        _destroy(state, table, seat, display)
        return
    effects = [MARKED_EFFECTS.get(hit) or _critical(rules, table, seat, ship.name) for hit in before.hits_from(damage)]
    if shot.weapon.uses is Item.PARASITE_TORP:
        effects.append("drive")
    for effect in effects:
        display, news = _suffer(rules, display, effect)
        table.record(ATTACK_EFFECT, "{seat}'s {ship} {news}.", seat=ship.owner, ship=ship.name, news=news)
    keep(state, display)


def _critical(rules: FightTables, table: Table, seat: str, name: str) -> Critical:
    rolled = table.roll(numbered(1, len(rules.criticals)), seat, f"the critical hit on {name}", follow_up=True)
    return rules.criticals[rolled - 1]


def _suffer(rules: FightTables, display: Display, effect: Critical) -> tuple[Display, str]:
    """The display after an effect, and that in words."""
    match effect:
        case "drive" if display.drive:
            return display.after_losing_drive(rules.drive_lost), f"loses {min(rules.drive_lost, display.drive)} drive"
        case "engines":
            return display.after_losing_drive(), "loses its engines, and is adrift"
        case "armour" if display.dr:
            return display.after_losing_dr(1), "loses 1 DR"
        case "weapon" if weapons := display.working_weapons:
            return display.after_losing_weapon(weapons[-1].name), f"loses its {weapons[-1].name}"
        case "stores" if loads := [load for load in display.design.ammunition if display.rounds(load.name)]:
            load = max(loads, key=lambda load: load.item in TORPEDOES)
            rounds = 1 if load.item in TORPEDOES else ceil(display.rounds(load.name) / 2)
            return display.after_spending(load.name, rounds), f"loses {rounds} × {load.name}"
        case "crew" if aboard := display.aboard:
            return display.after_crew({aboard[-1].id: "killed"}), f"loses {aboard[-1].name}, who is killed"
    return display, "takes a critical hit where it has nothing left to lose"


def _destroy(state: Campaign, table: Table, seat: str, display: Display) -> None:
    fight, ship = fight_of(state), display.ship
    fight.wrecks[ship.id] = fight.places.pop(ship.id).hex
    table.record(ATTACK_EFFECT, "{seat}'s {ship} is destroyed.", seat=ship.owner, ship=ship.name)
    if aboard := display.aboard:
        rolled = table.roll(D6, seat, f"the life pods of {ship.name}", follow_up=True)
        escapes = rolled >= state.tables.fight.eject_from
        display = display.after_ejecting() if escapes else display.after_crew({each.id: "killed" for each in aboard})
        names, fate = listed([each.name for each in aboard]), "ejected in time" if escapes else "lost with the ship"
        template = "On a {rolled} for the life pods: {names}, {fate}."
        table.record(ATTACK_EFFECT, template, rolled=rolled, names=names, fate=fate)
    keep(state, display)


def damage_control(state: Campaign, table: Table) -> None:
    """Every crew patches what it can."""
    night, places = state.session, fight_of(state).places
    for ship in [state.ships[ship] for ship, report in night.reports.items() if report.damage and ship in places]:
        display = display_of(state, ship)
        if display.pilot and (boxes := display.can_patch(night.turn)):
            keep(state, display.after_patching(boxes, night.turn))
            template = "Damage control patches {boxes} of {seat}'s {ship}."
            table.say(template, boxes=counted(boxes, "box", "boxes"), seat=ship.owner, ship=ship.name)
