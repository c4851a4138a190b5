"""A campaign's battle as unit lists for MegaMek. They hold only what every player can see."""

from collections.abc import Iterator
from math import ceil
from uuid import UUID, uuid5

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.nachtfalke.bridges.battletech.sheets import as_scars, damage_of, marked_sheets, sheets_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.damage import assess, is_harm
from wartable_games.nachtfalke.files.megamek.entities import Crew, Entity
from wartable_games.nachtfalke.files.megamek.loads import KINDS, NOT_IN_TONS, is_bin, loaded, shortage
from wartable_games.nachtfalke.files.megamek.mul_writing import VERSION, write_mul
from wartable_games.nachtfalke.files.megamek.pilot_options import advantages
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.blueprints import Ammunition, Blueprint, Build, CrewType, Scar
from wartable_games.nachtfalke.rules.costs import HEAVIEST_ASSAULT_MECH, POINT
from wartable_games.nachtfalke.rules.terms import Damage, Kind, in_tons
from wartable_games.nachtfalke.rules.units import Unit

OUR_IDS = UUID("5b1f6f0e-8a57-4c0b-9a54-7d1c2e6b3f90")
MOTIONS = {Kind.VEHICLE: "Tracked", Kind.VTOL: "VTOL", Kind.BATTLE_ARMOR: "Leg"}  # MegaMek takes the design's own
TONS_PER_CREWMAN = 15  # of a combat vehicle
NEAR_ENOUGH = 0.1  # tons: half of the largest shot


class Sent(Struct, frozen=True):
    """One machine as it goes into the battle."""

    unit: Unit
    member: int
    build: Build | None
    entity: Entity
    is_a_design: bool


def sent_from(state: LinkedCampaign, battle: Battle, catalogue: Catalogue) -> list[Sent]:
    return [each for unit in state.units_in(battle) for each in _members(state, battle, unit, catalogue)]


def unit_list(state: LinkedCampaign, battle: Battle, side: Side, catalogue: Catalogue) -> bytes:
    return write_mul(each.entity for each in sent_from(state, battle, catalogue) if each.unit.owner in side.seats)


def _blueprint(unit: Unit, catalogue: Catalogue) -> Blueprint | None:
    design = catalogue.find(unit.catalogue_name)
    found = design.blueprint if design and design.kind is unit.kind else None
    if unit.blueprint and found and not unit.blueprint.build:
        return replace(unit.blueprint, build=found.build)
    return unit.blueprint or found


def _spent(unit: Unit) -> dict[Ammunition, float]:
    return {"ballistic": unit.ballistic, "missile": unit.missile}


def _crew_size(unit: Unit) -> int | None:
    if unit.kind in (Kind.MECH, Kind.PROTOMECH):
        return 1
    return ceil(unit.tons / TONS_PER_CREWMAN) if unit.tons and unit.kind is not Kind.BATTLE_ARMOR else None


def _crew_type(unit: Unit, build: Build | None) -> CrewType | None:
    if build and build.motion == "Tripod":
        return "superheavy_tripod" if (unit.tons or 0) > HEAVIEST_ASSAULT_MECH else "tripod"
    return build.crew_type if build else None


def _scars(state: LinkedCampaign, unit: Unit) -> list[Scar]:
    """With its design known, damage that has no sheet goes as the stand-in sheet. MegaMek reads no tallies."""
    scars = unit.scars
    if unit.design_key and unit.damage is not Damage.NONE:
        design = state.design_of(unit)
        if unit.unmarked is not Damage.NONE or damage_of(design, marked_sheets(unit, design)) is not unit.damage:
            scars = as_scars(unit, design, sheets_of(unit, design))
    return [scar for scar in scars if scar.element != "tally"]


def _members(state: LinkedCampaign, battle: Battle, unit: Unit, catalogue: Catalogue) -> Iterator[Sent]:
    assert unit.pilot
    known, pilot, skills = _blueprint(unit, catalogue), unit.pilot, unit.pilot.skills
    blueprint = known or Blueprint(unit.catalogue_name)
    motion = (blueprint.build and blueprint.build.motion) or MOTIONS.get(unit.kind, "Biped")

    def id_of(ours: str, member: int) -> str:
        """Another in each battle, so that last week's file isn't taken for this one's."""
        return str(uuid5(OUR_IDS, repr((state.seats, state.turn, battle.node, ours, member))))

    members, marked = [], _scars(state, unit)
    for member in range(POINT if unit.kind is Kind.PROTOMECH else 1):
        name, hits = (f"{pilot.name} {member + 1}", 0) if member else (pilot.name, pilot.wounds)
        crew = Crew(
            name, skills.gunnery, skills.piloting, hits, id=id_of(pilot.id, member), advantages=advantages(pilot)
        )
        crew = replace(crew, size=_crew_size(unit), type=_crew_type(unit, blueprint.build))
        scars = tuple(replace(scar, member=0) for scar in marked if scar.member == member)
        members.append(Entity(blueprint.chassis, blueprint.model, motion, id_of(unit.id, member), crew, scars))
    standing = [each for each in members if _stands(each, unit, blueprint.build)]
    for member, entity in enumerate(members):
        scars = entity.scars
        if unit.damage is Damage.NONE or not standing:  # the players' word counts above the file's
            scars = tuple(scar for scar in scars if _is_no_damage(scar))
        elif entity not in standing:
            continue
        entity = replace(entity, scars=tuple(loaded(scars, unit.kind, blueprint.build, _spent(unit))))
        yield Sent(unit, member, blueprint.build, entity, known is not None)


def _is_no_damage(scar: Scar) -> bool:
    return is_bin(scar) and not is_harm(scar) and scar.facts.get("isMissing") != "true"


def _stands(entity: Entity, unit: Unit, build: Build | None) -> bool:
    assessed = assess(entity, VERSION, unit.kind, build)
    return not assessed.headless and (assessed.damage is not Damage.DESTROYED or bool(assessed.doubt))


def cautions(sent: list[Sent]) -> Iterator[tuple[Unit, str]]:
    """What the lists can't carry, for the players to see to in MegaMek."""
    for each in {each.unit.id: each for each in sent}.values():
        unit = each.unit
        if not each.is_a_design:
            yield unit, "MegaMek will skip it, unless its name is a design's chassis and model. Rename it if not."
        assessed = assess(each.entity, VERSION, unit.kind, each.build)
        if assessed.damage is not unit.damage and not assessed.doubt and not (unit.scars and unit.kind in NOT_IN_TONS):
            yield unit, f"It is {unit.damage}, but no file has said just where. Mark that in MegaMek."
        carried = shortage(each.entity.scars, unit.kind, each.build)
        for kind in KINDS:
            if not carried.unweighed and (more := _spent(unit)[kind] - carried.tons[kind]) > NEAR_ENOUGH:
                spent = f"{in_tons(more)} of {kind} ammunition"
                yield unit, f"It will go in with {spent} that it has spent. Don't fire that."
