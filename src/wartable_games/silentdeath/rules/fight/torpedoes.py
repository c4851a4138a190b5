"""A torpedo is launched in a volley, and chases its target after the ships have moved in later turns."""

from msgspec.structs import replace

from wartable.engine.table import Table
from wartable.hexes.grid import distance
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight import damage
from wartable_games.silentdeath.rules.fight.board import towards
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.shots import Shot, is_slow, torpedo_shot
from wartable_games.silentdeath.rules.fight.state import Torpedo
from wartable_games.silentdeath.rules.state import Campaign, Ship
from wartable_games.silentdeath.rules.weapons import Weapon


def launch(state: Campaign, table: Table, ship: Ship, shot: Shot) -> None:
    fight, gunner, target = fight_of(state), ship.crew[shot.weapon.gunner], state.ships[shot.target]
    assert gunner
    start, fuel = fight.places[ship.id].hex, state.tables.fight.torpedo_turns
    fight.torpedoes.append(Torpedo(ship.id, shot.weapon.name, gunner.gunnery, target.id, start, fuel))
    template = "{seat}'s {ship} launches its {weapon} at {owner}'s {foe}."
    table.say(template, seat=ship.owner, ship=ship.name, weapon=shot.weapon.name, owner=target.owner, foe=target.name)


def weapon_of(state: Campaign, torpedo: Torpedo) -> Weapon:
    return next(each for each in state.design(state.ships[torpedo.ship]).armament if each.name == torpedo.weapon)


def chase(state: Campaign, table: Table) -> None:
    fight, rules = fight_of(state), state.tables.fight
    for torpedo in fight.torpedoes[:]:
        fight.torpedoes.remove(torpedo)
        weapon, target, at = weapon_of(state, torpedo), state.ships[torpedo.target], fight.places.get(torpedo.target)
        if at and distance(torpedo.hex, at.hex) <= weapon.speed:
            shot = torpedo_shot(rules, weapon, torpedo.gunnery, display_of(state, target), is_slow(rules, at))
            damage.resolve(state, table, torpedo.ship, [shot])
            continue
        if at and torpedo.fuel > 1:
            fight.torpedoes.append(
                replace(torpedo, hex=towards(torpedo.hex, at.hex, weapon.speed), fuel=torpedo.fuel - 1)
            )
        news = "has lost its target" if not at else "closes in" if torpedo.fuel > 1 else "runs out of fuel"
        template = "The {weapon} that chases {seat}'s {ship} {news}."
        table.say(template, weapon=weapon.name, seat=target.owner, ship=target.name, news=news)
