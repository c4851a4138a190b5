"""Putting forces on the field. A campaign builds the same `BattleSetup`."""

from collections.abc import Container
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.house_tables import Changes
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, Refused, enforce, why_unknown
from wartable.engine.shipped import look_up, unused_name
from wartable.engine.state import Setup
from wartable.engine.table import Modifier
from wartable.engine.words import quoted
from wartable.hexes.grid import Facing, Hex
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.mapsheets import Mapsheets
from wartable_games.battletech.rules.moving import deployment
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.state import Battle, Force, Pilot, Place, ThisPhase, ThisTurn, Unit
from wartable_games.battletech.rules.tables import HOUSE_TABLES, tables_with
from wartable_games.battletech.rules.terms import Ability, Edge
from wartable_games.battletech.rules.units.condition import is_destroyed
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import Weapon, items
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, new_sheet, recount
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.rules.units.validation import why_unplayable

RULE, SPECIALIST = "battletech.setup", "battletech.ruling.16"
MAX_SIDES, MAX_UNITS = 5, 300
EDGES: tuple[Edge, ...] = get_args(Edge)  # clockwise

Skill = Annotated[int, Meta(ge=0, le=12)]
Wounds = Annotated[int, Meta(ge=0, le=5)]


class Entrant(Struct, forbid_unknown_fields=True):
    """A unit, as a setup gives it. The default skills are a regular's."""

    design: str | Design
    name: Name | None = None
    pilot: Name | None = None
    gunnery: Skill = 4
    piloting: Skill = 5
    abilities: list[Ability] = []
    specialities: list[Name] = []  # a Weapon Specialist's weapons
    wounds: Wounds = 0
    sheet: RecordSheet | None = None  # if it comes with damage, or has spent ammunition
    seat: str | None = None  # by default, units are dealt round the side's seats
    hex: Hex | None = None  # on screen, to start there without being set up by its player
    facing: Facing | None = None


class Party(Struct, forbid_unknown_fields=True):
    seats: Annotated[list[Name], Meta(min_length=1, max_length=12)]
    units: Annotated[list[Entrant], Meta(min_length=1, max_length=MAX_UNITS)]
    edge: Edge | None = None
    initiative: Annotated[dict[Name, Annotated[int, Meta(ge=-20, le=20)]], Meta(max_length=8)] = {}
    allies: list[Name] = []  # seats of other sides
    may_hide: bool = False  # as a campaign's defender may


class BattleSetup(Setup, kw_only=True):
    sides: Annotated[list[Party], Meta(min_length=2, max_length=MAX_SIDES)]  # a defender is first
    options: Options = Options()
    mapsheets: Mapsheets = Mapsheets()  # for play on screen
    tables: dict[str, Any] = {}


def set_up(setup: BattleSetup) -> Battle:
    """The battle's units are in the order in which the setup lists them."""
    seats = [seat for party in setup.sides for seat in party.seats]
    forces = [
        Force(
            seats=list(party.seats),
            edge=edge,
            initiative=[Modifier(*modifier) for modifier in party.initiative.items()],
            allies=_allies(party, setup.sides),
            may_hide=party.may_hide,
        )
        for party, edge in zip(setup.sides, home_edges([party.edge for party in setup.sides]), strict=True)
    ]
    if changes := HOUSE_TABLES.changes_in(setup.tables):
        tables_with(changes)  # refuses a figure that doesn't fit
    entrants = [entrant for party in setup.sides for entrant in party.units]
    board = setup.mapsheets.board(len(entrants)) if setup.options.play == "screen" else None
    units: dict[str, Unit] = {}
    for party in setup.sides:
        for ally in party.allies:
            enforce(why_unknown(ally, seats, "player", RULE))
        for place, entrant in enumerate(party.units):
            unit = _unit(party, entrant, entrant.seat or party.seats[place % len(party.seats)], units, changes)
            units[unit.name] = unit
    battle = Battle(
        seats=seats, sealed={}, options=setup.options, forces=forces, units=units, board=board, house_tables=changes
    )
    for unit, entrant in zip(units.values(), entrants, strict=True):
        if board and entrant.hex:
            _place(battle, unit, deployment.Deploy(unit.name, entrant.hex, entrant.facing).place(battle))
    if not any(battle.are_enemies(one, other) for one in seats for other in seats):
        raise Refused("All the sides are allies, so there is nobody to fight.", RULE)
    return battle


def home_edges(chosen: list[Edge | None]) -> list[Edge]:
    """The defender and the first attacker face each other if they can. Other attackers take what is free."""
    defender, *attackers = chosen
    edges: list[Edge] = []
    for edge in attackers:
        edges.append(edge or _across_from(defender or "north", [*chosen, *edges]))
    return [defender or _across_from(edges[0], edges), *edges]


def _across_from(edge: Edge, taken: Container[Edge | None]) -> Edge:
    """Or else the nearest free edge. Five sides have to share."""
    nearest = [EDGES[(EDGES.index(edge) + quarters) % len(EDGES)] for quarters in (2, 3, 1, 0)]
    return next((each for each in nearest if each not in taken), nearest[0])


def _allies(party: Party, sides: list[Party]) -> list[str]:
    """An alliance holds for both sides whole, whichever of them names it."""
    allied = (
        other
        for other in sides
        if other is not party and (set(other.seats) & set(party.allies) or set(other.allies) & set(party.seats))
    )
    return [seat for other in allied for seat in other.seats]


def why_not_its_sheet(name: str, design: Design, sheet: RecordSheet) -> Refusal | None:
    for what, left, full in (("armor", sheet.armor, design.armor), ("structure", sheet.structure, design.structure)):
        if left.keys() != full.keys():
            return Refusal(f"{name}'s sheet must give {what} for {', '.join(full)}, and nothing else.", RULE)
        for location, points in left.items():
            if not 0 <= points <= full[location]:
                return Refusal(f"{name} can have 0 to {full[location]} {what} in {location}, not {points}.", RULE)
    mounts = range(len(design.mounts))
    slots = ((slot, design.slots.get(location, ())) for location, hit in sheet.hit_slots.items() for slot in hit)
    if any(mount not in mounts for mount in (*sheet.broken, *sheet.spent, *sheet.malfunctions)):
        return Refusal(f"{name}'s sheet marks equipment that its design lacks.", RULE)
    if any(not 0 <= slot < len(there) for slot, there in slots):
        return Refusal(f"{name}'s sheet marks a critical slot that its design lacks.", RULE)
    if any(count < 0 for count in (*sheet.spent.values(), *sheet.systems.values())):
        return Refusal(f"{name}'s sheet counts shots or hits below 0.", RULE)
    return None


def _why_no_specialist(name: str, entrant: Entrant) -> Refusal | None:
    if not entrant.specialities:
        return None
    if "weapon_specialist" not in entrant.abilities:
        return Refusal(f"{name}'s pilot has a speciality, but is no Weapon Specialist.", SPECIALIST)
    weapons = {item.name for item in items().values() if isinstance(item, Weapon)}
    return next(filter(None, (why_unknown(each, weapons, "weapon", SPECIALIST) for each in entrant.specialities)), None)


def _unit(party: Party, entrant: Entrant, seat: str, taken: Container[str], house_tables: Changes) -> Unit:
    design = look_up(entrant.design, shipped_designs(), "design", RULE)
    enforce(why_unplayable(design))
    if to_weapons := tuple(change for change in house_tables if change[0].startswith("weapons.")):
        design = replace(design, house_tables=to_weapons)
    name = unused_name(entrant.name or design.name, taken)
    if seat not in party.seats:
        raise Refused(f"{name} is given to {quoted(seat)}, who is not on its side.", RULE)
    sheet = entrant.sheet.copy() if entrant.sheet else new_sheet(design)
    enforce(why_not_its_sheet(name, design, sheet))
    for location in filter(sheet.has_lost, design.structure):
        sheet.lose(location)
    recount(design, sheet)
    if is_destroyed(design, sheet):
        raise Refused(f"By its sheet, {name} is destroyed.", RULE)
    enforce(_why_no_specialist(name, entrant))
    pilot = Pilot(
        name=entrant.pilot or f"{name}'s pilot",
        gunnery=entrant.gunnery,
        piloting=entrant.piloting,
        abilities=list(entrant.abilities),
        specialities=list(entrant.specialities),
        wounds=entrant.wounds,
    )
    return Unit(
        name=name,
        seat=seat,
        design=design,
        sheet=sheet,
        pilot=pilot,
        turn=ThisTurn(),
        phase=ThisPhase(),
        house_tables=house_tables,
    )


def _place(battle: Battle, unit: Unit, place: Place) -> None:
    enforce(deployment.why_cant_stand_in(battle, unit, place))
    positions.put(battle, unit, place)
