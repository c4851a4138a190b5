"""Setting a scene, and putting sides in it."""

from itertools import starmap
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refused, enforce
from wartable.engine.shipped import look_up, unused_name
from wartable.engine.state import Setup
from wartable.engine.table import Modifier
from wartable.engine.words import listed, quoted
from wartable_games.mechops.rules.aspects import has_its_own_rule, is_jump
from wartable_games.mechops.rules.cards import Aspects, Card, Small, shipped_cards
from wartable_games.mechops.rules.options import Options
from wartable_games.mechops.rules.scenes import Scene, distances, shipped_scenes, why_not_a_scene
from wartable_games.mechops.rules.state import Ability, Fight, Ground, Side, Unit
from wartable_games.mechops.rules.tables import HOUSE_TABLES

RULE = "mechops.setup"
MAX_SIDES, MAX_UNITS = 8, 300

Skill = Annotated[int, Meta(ge=0, le=12)]


class Entrant(Struct, forbid_unknown_fields=True):
    """A unit, as a setup gives it. The default skills are a regular's."""

    card: str | Card
    name: Name | None = None
    pilot: Name | None = None
    gunnery: Skill = 4
    piloting: Skill = 3
    operations: Skill = 3
    seat: str | None = None  # by default, units are dealt round the side's seats
    zone: str | None = None  # by default, the side's
    aspects: Aspects = ()
    armor: Small | None = None  # if it starts with less than its card has
    initiative: Annotated[dict[Name, Annotated[int, Meta(ge=-20, le=20)]], Meta(max_length=8)] = {}
    abilities: tuple[Ability, ...] = ()


REGULAR = Entrant(card="")  # for its skills


class Party(Struct, forbid_unknown_fields=True):
    seats: Annotated[list[Name], Meta(min_length=1, max_length=12)]
    units: Annotated[list[Entrant], Meta(min_length=1, max_length=MAX_UNITS)]
    name: Name | None = None
    zone: str | None = None


class FightSetup(Setup, kw_only=True):
    sides: Annotated[list[Party], Meta(min_length=2, max_length=MAX_SIDES)]
    scene: str | Scene = "River valley"
    options: Options = Options()
    initiative_at_once: bool = False
    tables: dict[str, Any] = {}  # the group's own figures, in the shape of tables.toml


def set_up(setup: FightSetup) -> Fight:
    scene = look_up(setup.scene, shipped_scenes(), "scene", RULE)
    enforce(why_not_a_scene(scene))
    apart = distances(scene)
    fight = Fight(
        seats=[seat for party in setup.sides for seat in party.seats],
        sealed={},
        options=setup.options,
        scene=scene.name,
        aspects=list(dict.fromkeys(scene.aspects)),
        zones={z.name: Ground(z, apart[z.name].copy(), list(dict.fromkeys(z.aspects))) for z in scene.zones},
        sides={},
        units={},
        initiative_at_once=setup.initiative_at_once,
        house_tables=HOUSE_TABLES.changes_in(setup.tables) if setup.tables else (),
    )
    for number, party in enumerate(setup.sides):
        side = party.name or listed(party.seats)
        if side in fight.sides:
            raise Refused(f"Two sides are called {side}.", RULE)
        home = look_up(party.zone or scene.start_for(number), fight.zones, "zone", RULE).zone.name
        fight.sides[side] = Side(list(party.seats), home)
        for place, entrant in enumerate(party.units):
            _deploy(fight, side, entrant, entrant.seat or party.seats[place % len(party.seats)])
    return fight


def _deploy(fight: Fight, side: str, entrant: Entrant, seat: str) -> None:
    card = look_up(entrant.card, shipped_cards(), "card", RULE)
    zone = look_up(entrant.zone or fight.sides[side].home, fight.zones, "zone", RULE).zone
    name = unused_name(entrant.name or card.name, fight.units)
    if seat not in fight.sides[side].seats:
        raise Refused(f"{name} is given to {quoted(seat)}, who is not on the side {side}.", RULE)
    if (entrant.armor or 0) > card.armor:
        raise Refused(f"{name} can't start with more armor than its card's {card.armor}.", RULE)
    aspects = list(dict.fromkeys((*card.aspects, *entrant.aspects, *zone.starting_aspects)))
    for special in [*filter(has_its_own_rule, aspects)]:
        if not is_jump(special):
            raise Refused(f"{name} can't start {special}: that aspect has a rule of its own.", RULE)
        card = replace(card, jump=True)
        aspects.remove(special)
    is_cool = entrant.abilities and Ability.COOL_HAND in entrant.abilities
    fight.units[name] = Unit(
        name=name,
        side=side,
        seat=seat,
        card=card.under(fight.tables) if fight.house_tables else card,
        zone=zone.name,
        pilot=entrant.pilot or "",
        gunnery=entrant.gunnery,
        piloting=entrant.piloting,
        operations=entrant.operations + (fight.tables.abilities.cool_hand if is_cool else 0),
        armor=card.armor if entrant.armor is None else entrant.armor,
        structure=card.structure,
        aspects=aspects,
        abilities=entrant.abilities,
        initiative=list(starmap(Modifier, entrant.initiative.items())),
    )
