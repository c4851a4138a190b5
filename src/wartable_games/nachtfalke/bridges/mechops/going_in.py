"""A campaign battle as a Mech Operations fight."""

from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from wartable.engine.table import Table
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.scenes import Scene, Zone
from wartable_games.mechops.rules.setup import Entrant, FightSetup, Party, set_up
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.rules.state import Ability
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.mechops.stand_ins import stand_ins
from wartable_games.nachtfalke.bridges.names import name_in_fight
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.briefing import has_a_genius, initiative_modifiers, tactical_genius
from wartable_games.nachtfalke.rules.geography import Edge, Place
from wartable_games.nachtfalke.rules.terms import Damage
from wartable_games.nachtfalke.rules.units import Unit

SKILL_BASE = 8
SPOTS = {Edge.NORTH: (2, 1), Edge.EAST: (3, 2), Edge.SOUTH: (2, 3), Edge.WEST: (1, 2)}


@lru_cache(maxsize=512)
def _zones(place: Place) -> dict[Edge | None, Zone]:
    """By home edge. The defender has none, and is in the middle."""
    zones: dict[Edge | None, Zone] = {None: replace(stand_ins().centres[place.type], column=2, row=2)}
    for number, (edge, (column, row)) in enumerate(SPOTS.items()):
        land = stand_ins().outskirts[place.terrain][number % 2]
        zones[edge] = replace(land, name=f"{edge.capitalize()} {land.name}", column=column, row=row)
    return zones


@lru_cache(maxsize=512)
def _scene(place: Place) -> Scene:
    zones = tuple(_zones(place).values())
    centre, *ring = (zone.name for zone in zones)
    return Scene(place.name, zones, (*((centre, other) for other in ring), *pairwise([*ring, ring[0]])))


def armor_going_in(card: Card, damage: Damage) -> int:
    return {Damage.NONE: card.armor, Damage.DAMAGED: card.armor // 2}.get(damage, 0)


def zone_names(place: Place) -> list[str]:
    return [zone.name for zone in _zones(place).values()]


def card_going_in(state: LinkedCampaign, battle: Battle, unit: Unit) -> Card:
    return state.standard_card(unit) if set(battle.standard_cards) & set(battle.agreed) else state.card_of(unit)


def announce_standard_cards(state: LinkedCampaign, table: Table, battle: Battle) -> None:
    for unit in state.units_in(battle):
        if (card := card_going_in(state, battle, unit)) != state.card_of(unit):
            template = "The organiser hasn't approved the card of {owner}'s {unit}, so here it has {card}."
            table.say(template, owner=unit.owner, unit=unit.name, card=card_in_words(card))


def _entrant(state: LinkedCampaign, unit: Unit, name: str, initiative: dict[str, int]) -> Entrant:
    assert unit.pilot
    card, skills = card_going_in(state, state.battles[unit.node], unit), unit.pilot.skills
    return Entrant(
        card=card,
        name=name,
        pilot=unit.pilot.name,
        gunnery=SKILL_BASE - skills.gunnery,
        piloting=SKILL_BASE - skills.piloting,
        operations=SKILL_BASE - skills.piloting,
        seat=unit.owner,
        aspects=tuple(map(str, unit.pilot.abilities)),
        armor=armor_going_in(card, unit.damage),
        initiative=initiative,
        abilities=tuple(Ability(talent.ability) for talent in unit.pilot.abilities),
    )


def link(state: LinkedCampaign, battle: Battle, thread: str) -> MechopsLink:
    place = state.nodes[battle.node].place
    fighters = [unit for side in battle.sides for unit in state.fighters_of(battle, side)]

    def party(side: Side) -> Party:
        initiative = {each.label: each.value for each in initiative_modifiers(state, battle, side)}
        units = [
            _entrant(state, unit, name_in_fight(unit, fighters), initiative) for unit in state.fighters_of(battle, side)
        ]
        return Party(side.seats, units, zone=_zones(place)[side.edge].name)

    fight = set_up(FightSetup(sides=list(map(party, battle.sides)), scene=_scene(place)))
    named = dict(zip(fight.units, fighters, strict=True))
    fight.initiative_at_once = state.initiative_at_once
    fight.allies = {seat: list(state.players[seat].allies) for seat in battle.seats if state.players[seat].allies}
    for name, unit in named.items():
        fight.units[name].hidden = unit.id in state.sealed[unit.owner].hidden.get(battle.node, {})
    return MechopsLink(
        fight=fight,
        thread=thread,
        units={name: unit.id for name, unit in named.items()},
        armor={name: unit.armor for name, unit in fight.units.items()},
        before_any_attack=True,
        geniuses=[name for name, unit in named.items() if has_a_genius(unit)],
    )


def review_command(state: LinkedCampaign, linked: MechopsLink) -> None:
    """A side has its Tactical Genius bonus only while such a pilot is in the fight."""
    bonus = tactical_genius(state)
    led = {unit.side for unit in linked.fight.fighting if unit.name in linked.geniuses}
    for unit in linked.fight.units.values():
        if unit.side not in led:
            unit.initiative = [modifier for modifier in unit.initiative if modifier != bonus]
        elif bonus not in unit.initiative:
            unit.initiative.append(bonus)
