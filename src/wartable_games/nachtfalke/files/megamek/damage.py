"""A unit's class of damage, from its entry in a unit list, with whatever the file leaves in doubt."""

import re
from collections.abc import Iterable
from typing import Literal

from wartable_games.nachtfalke.files.megamek.entities import DEAD, MECH_LOCATIONS, Assessment, Entity, Section
from wartable_games.nachtfalke.rules.blueprints import Build, Layout, Scar
from wartable_games.nachtfalke.rules.costs import POINT, damage_class
from wartable_games.nachtfalke.rules.terms import Damage, Kind

HEAD, CENTRE_TORSO, RIGHT_TORSO, LEFT_TORSO = range(4)
ARM_OF = {RIGHT_TORSO: 4, LEFT_TORSO: 5}
BODY, ROTOR = 0, 5
SMALLEST_SQUAD, LARGEST_SQUAD = 4, 6
PROTOMECH_LOCATIONS = ("head", "torso", "right arm", "left arm", "legs", "main gun")
PROTOMECHS_HAVE_A_BODY = (0, 45)  # from this version on, which moved their other locations up by one

# Without the unit file, every System slot that isn't the gyro's counts as the engine's.
GYROS = [(4, 5, 6, 7), (4, 5), (4, 5, 6, 7, 8, 9)]  # standard; compact and superheavy; XL
SIDE_ENGINE_SLOTS = (0, 2, 3)  # standard; Clan XL and light; Inner Sphere XL

Body = Kind | Literal["fighter", "platoon"]


def lost_locations(scars: Iterable[Scar]) -> set[int]:
    return {
        scar.location
        for scar in scars
        if scar.location is not None
        and (scar.element == "blownOff" or (scar.element == "location" and scar.facts.get("isDestroyed") == "true"))
    }


def _is_hit(scar: Scar) -> bool:
    return scar.element == "slot" and "true" in (scar.facts.get("isHit"), scar.facts.get("isDestroyed"))


def is_harm(scar: Scar) -> bool:
    match scar.element:
        case "armor":  # old versions list an intact platoon's absent field guns
            return (scar.location, scar.facts.get("type"), scar.facts.get("points")) != (1, "Internal", "0")
        case "location":
            return scar.facts.get("isDestroyed") == "true"
        case "slot":
            return _is_hit(scar)
        case "motive":
            return any(scar.facts.get(key, "0") != "0" for key in ("damage", "penalty"))
        case "stabilizer":
            return scar.facts.get("isHit") != "false"
        case "structural":
            return False
    return True


def body_of(entity: Entity) -> Body:
    """A list gives only a way of moving, which several kinds share. Its slots and location names tell them apart."""
    motion, places = entity.motion.lower(), set(entity.places.values())
    slots = [scar.facts for scar in entity.scars if scar.element == "slot"]
    walks = motion.startswith(("biped", "quad", "tripod"))
    unlike_a_mech = {place for index, place in entity.places.items() if MECH_LOCATIONS.get(place) != index}
    if unlike_a_mech.intersection(PROTOMECH_LOCATIONS) or (walks and any(slot.get("index") == "N/A" for slot in slots)):
        return Kind.PROTOMECH
    if places & MECH_LOCATIONS.keys():  # also one that has turned into a vehicle or an aircraft
        return Kind.MECH
    if any(place.startswith("trooper ") for place in places):
        return Kind.BATTLE_ARMOR
    if places & {"men", "platoon", "troopers", "field guns"}:
        return "platoon"
    if walks:
        return Kind.PROTOMECH if "body" in places else Kind.MECH
    if any(scar.element == "structural" for scar in entity.scars) or motion in ("aerodyne", "spheroid"):
        return "fighter"
    if motion in ("leg", "jump", "motorized", "umu", "scuba") or "(sqd" in entity.model.lower():
        return Kind.BATTLE_ARMOR
    return Kind.VTOL if motion == "vtol" else Kind.VEHICLE


def assess(
    entity: Entity, version: tuple[int, ...], kind: Kind | None = None, build: Build | None = None
) -> Assessment:
    """`kind` and `build` are what is known of the unit from elsewhere."""
    if entity.condition:
        return entity.condition
    body, lost = kind or body_of(entity), lost_locations(entity.scars)
    harmed = Assessment(Damage.DAMAGED if any(map(is_harm, entity.scars)) else Damage.NONE)
    if entity.section is Section.DEVASTATED:
        return Assessment(Damage.DESTROYED, headless=body is Kind.MECH and HEAD in lost)
    match body:
        case Kind.MECH:
            return _mech(entity, lost, build.layout if build else None)
        case Kind.BATTLE_ARMOR if lost:
            return _squad(entity, lost, build.troopers if build else 0)
        case Kind.VTOL if lost - {BODY} == {ROTOR}:
            return Assessment(Damage.DAMAGED, "It lost its rotor. Did it come down in one piece?")
        case Kind.VTOL | Kind.VEHICLE:
            destroyed = bool(lost - {BODY})
        case Kind.PROTOMECH:
            destroyed = _protomech_torso(entity, version) in lost
        case _:
            destroyed = any(
                scar.element == "structural" and scar.facts.get("integrity") == "0" for scar in entity.scars
            )
    return Assessment(Damage.DESTROYED) if destroyed else harmed


def _has_torso_cockpit(entity: Entity, layout: Layout | None) -> bool:
    """Its unit file says so, or it has outlasted the loss of its head with its pilot aboard."""
    is_crewed = entity.crew is not None and entity.crew.hits < DEAD and not entity.crew.ejected
    fought_on = entity.section in (Section.SURVIVORS, Section.ALLIES, Section.RETREATED)
    return bool(layout and layout.torso_cockpit) or (is_crewed and fought_on)


def _mech(entity: Entity, lost: set[int], layout: Layout | None) -> Assessment:
    headless = HEAD in lost and not _has_torso_cockpit(entity, layout)
    sides = lost & {RIGHT_TORSO, LEFT_TORSO}
    limbs = {location for location in lost if location > LEFT_TORSO} | {ARM_OF[side] for side in sides}
    systems = {
        (scar.location, int(scar.facts["index"]))
        for scar in entity.scars
        if _is_hit(scar) and scar.facts.get("type") == "System" and scar.facts.get("index", "").isdecimal()
    }
    hits = {
        torso: {slot for location, slot in systems if location == torso and torso not in lost}
        for torso in (CENTRE_TORSO, RIGHT_TORSO, LEFT_TORSO)
    }

    def with_hits(engine: int, gyro: int) -> Damage:
        return damage_class(
            armor=any(map(is_harm, entity.scars)),
            head=HEAD in lost,
            center_torso=CENTRE_TORSO in lost,
            limbs=len(limbs),
            side_torsos=len(sides),
            engine=engine,
            gyro=gyro,
        )

    if layout:
        engines = {CENTRE_TORSO: layout.centre_engine, RIGHT_TORSO: layout.right_engine, LEFT_TORSO: layout.left_engine}
        engine = sum(len(slots if torso in lost else hits[torso] & set(slots)) for torso, slots in engines.items())
        return Assessment(with_hits(engine, len(hits[CENTRE_TORSO] & set(layout.gyro))), headless=headless)

    in_all = sum(map(len, hits.values()))
    standard, *others = (
        with_hits(in_all - gyro + len(sides) * side_slots, gyro)
        for gyro in (len(hits[CENTRE_TORSO].intersection(slots)) for slots in GYROS)
        for side_slots in SIDE_ENGINE_SLOTS
    )
    other = next((each for each in others if each is not standard), None)
    doubt = f"With a standard engine and gyro it is {standard}; with others it could be {other}." if other else ""
    return Assessment(standard, doubt, headless)


def _squad(entity: Entity, lost: set[int], troopers: int) -> Assessment:
    in_the_name = re.search(r"sqd ?([1-9])", entity.model.lower())
    crewed = entity.crew.size if entity.crew and entity.crew.size and entity.crew.size > 1 else 0
    known = troopers or (int(in_the_name[1]) if in_the_name else crewed)
    fallen, last_listed = len(lost - {0}), max(scar.location or 0 for scar in entity.scars)
    if fallen < max(known or SMALLEST_SQUAD, last_listed):
        return Assessment(Damage.DAMAGED)
    if known or fallen >= LARGEST_SQUAD:
        return Assessment(Damage.DESTROYED)
    is_a_point = entity.places.get(0) == "point" or "elemental" in entity.chassis.lower()
    likeliest = Damage.DAMAGED if is_a_point and fallen < POINT else Damage.DESTROYED
    return Assessment(likeliest, f"It lost {fallen} troopers, and the file doesn't say how many it had.")


def _protomech_torso(entity: Entity, version: tuple[int, ...]) -> int:
    order = PROTOMECH_LOCATIONS
    for index, place in entity.places.items():
        if place in order:
            return index - order.index(place) + order.index("torso")
    return order.index("torso") + (version >= PROTOMECHS_HAVE_A_BODY or "body" in entity.places.values())
