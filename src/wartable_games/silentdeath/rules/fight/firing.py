"""A ship's volley: each of its weapons may fire once, at any enemy that it bears on."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable_games.silentdeath.rules.battle import length
from wartable_games.silentdeath.rules.display import Display, display_of, keep
from wartable_games.silentdeath.rules.fight import damage, torpedoes
from wartable_games.silentdeath.rules.fight.board import sight
from wartable_games.silentdeath.rules.fight.checks import fight_of, why_not_now
from wartable_games.silentdeath.rules.fight.shots import Shot, bears, shot_from
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.weapons import Weapon

RULE = "silentdeath.fight.firing"


def enemies(state: Campaign, seat: str) -> list[str]:
    """The other side's ships that are on the map."""
    night, places = state.session, fight_of(state).places
    return [ship for enemy in night.sides[seat in night.sides[0]] for ship in night.forces[enemy] if ship in places]


def is_ready(state: Campaign, shooter: Display, weapon: Weapon) -> bool:
    """A torpedo that was launched in the last turn would never arrive."""
    return shooter.can_fire(weapon) and not (weapon.speed and state.session.turn == length(state))


def has_a_target(state: Campaign, ship: str) -> bool:
    own, places = state.ships[ship], fight_of(state).places
    start, armament = places[ship], state.classes[own.ship_class].armament
    for enemy in enemies(state, own.owner):
        hexes, arcs = sight(start.hex, start.facing, places[enemy].hex)
        for weapon in armament:
            if hexes <= weapon.ranges[2] and weapon.arc in arcs and is_ready(state, display_of(state, own), weapon):
                return True
    return False


def targets(state: Campaign, ship: str) -> dict[str, list[Weapon]]:
    """The enemies that a ship can shoot at, nearest first, each with the weapons that bear on it."""
    own, places = display_of(state, state.ships[ship]), fight_of(state).places
    start, ready = places[ship], [weapon for weapon in own.design.armament if is_ready(state, own, weapon)]
    found = []
    for enemy in enemies(state, own.ship.owner):
        hexes, arcs = sight(start.hex, start.facing, places[enemy].hex)
        if weapons := [weapon for weapon in ready if hexes <= weapon.ranges[2] and weapon.arc in arcs]:
            found.append((hexes, enemy, weapons))
    return {enemy: weapons for _, enemy, weapons in sorted(found)}


def shot_at(state: Campaign, ship: str, weapon: Weapon, target: str) -> Shot:
    """As the ships stand. `shots.odds` gives its chances."""
    places, shooter, enemy = fight_of(state).places, state.ships[ship], display_of(state, state.ships[target])
    return shot_from(state.tables.fight, display_of(state, shooter), places[ship], weapon, enemy, places[target])


class Fire(Order[Campaign]):
    """`targets` gives an enemy ship for each weapon that fires, by the weapon's name. With none, it holds its fire."""

    ship: str
    targets: Annotated[dict[str, str], Meta(max_length=100)] = {}

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_now(state, seat, "fire", self.ship):
            return refusal
        if self.ship != (due := fight_of(state).to_fire[0]):
            return Refusal(f"It is {state.ships[due].name}'s turn to fire.", RULE)
        if not self.targets:
            return None
        shooter, foes = display_of(state, state.ships[self.ship]), enemies(state, seat)
        weapons = {weapon.name: weapon for weapon in shooter.design.armament}
        for name, target in self.targets.items():
            if name not in weapons:
                return Refusal(f"{shooter.ship.name} has no weapon {quoted(name)}. It has {listed(weapons)}.", RULE)
            if target not in foes:
                return Refusal(f"{quoted(target)} is no enemy ship on the map.", RULE)
            if fault := _why_cant_fire(state, shooter, weapons[name], target):
                return Refusal(f"{shooter.ship.name}'s {name} {fault}.", RULE)
        return None

    def shots(self, state: Campaign) -> list[Shot]:
        """Weapons that share a magazine draw on it in the display's order, and one that finds it empty is silent."""
        places, shooter, shots = fight_of(state).places, display_of(state, state.ships[self.ship]), []
        for weapon in shooter.design.armament:
            if (target := self.targets.get(weapon.name)) and shooter.can_fire(weapon):
                enemy = display_of(state, state.ships[target])
                shots.append(shot_from(state.tables.fight, shooter, places[self.ship], weapon, enemy, places[target]))
                shooter = shooter.after_firing(weapon)
        return shots

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship, shots = state.ships[self.ship], self.shots(state)
        for shot in shots:
            if shot.weapon.uses:
                keep(state, display_of(state, ship).after_firing(shot.weapon))
            if shot.weapon.speed:
                torpedoes.launch(state, table, ship, shot)
        if direct := [shot for shot in shots if not shot.weapon.speed]:
            damage.resolve(state, table, self.ship, direct)
        elif not shots:
            table.say("{seat}'s {ship} holds its fire.", seat=seat, ship=ship.name)
        del fight_of(state).to_fire[0]
        state.pending = []

    def describe(self, state: Campaign) -> str:
        aimed = (
            f"{listed(name for name, each in self.targets.items() if each == target)} at {state.ships[target].name}"
            for target in dict.fromkeys(self.targets.values())
        )
        return f"Fire {'; '.join(aimed)}" if self.targets else f"Hold {state.ships[self.ship].name}'s fire"


def _why_cant_fire(state: Campaign, shooter: Display, weapon: Weapon, target: str) -> str | None:
    if not is_ready(state, shooter, weapon):
        if shooter.can_fire(weapon):
            return "would not arrive before the battle ends"
        if weapon.name in shooter.report.weapons_lost:
            return "is destroyed"
        return "has no ammunition left" if shooter.at_post(weapon.gunner) else "has nobody to fire it"
    places = fight_of(state).places
    start = places[shooter.ship.id]
    if bears(weapon, start, places[target]):
        return None
    name, (hexes, _) = state.ships[target].name, sight(start.hex, start.facing, places[target].hex)
    if hexes > weapon.ranges[2]:
        return f"reaches {weapon.ranges[2]} hexes, and {name} is {hexes} away"
    return f"fires into the {weapon.arc} arc, and {name} isn't in it"


def volley(ship: str, in_reach: dict[str, list[Weapon]], target: str, *, saving: bool = False) -> Fire:
    """All that bears on `target`, from a ship's `targets`. Other guns take the nearest enemy, if that costs nothing.

    One that is `saving` uses no ammunition.
    """
    aimed = {weapon.name: enemy for enemy in reversed(in_reach) for weapon in in_reach[enemy] if not weapon.uses}
    return Fire(ship, aimed | {weapon.name: target for weapon in in_reach[target] if not (saving and weapon.uses)})
