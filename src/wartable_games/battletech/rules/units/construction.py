"""A whole design from a short plan: its structure, the spread of its armor, and its critical slots."""

from collections.abc import Mapping, Sequence
from math import ceil

from msgspec import Struct

from wartable_games.battletech.rules.terms import MECH_LOCATIONS, REAR_ARMOR, TROOPERS, Kind, Motion, Tech
from wartable_games.battletech.rules.units import structure
from wartable_games.battletech.rules.units.designs import Design, Mount, Slot
from wartable_games.battletech.rules.units.equipment import Ammunition, Item, items

FREE_HEAT_SINKS, RATING_A_HEAT_SINK = 10, 25  # that come with a fusion engine; that fit inside it
SLOTS = {"HD": 6, "CT": 12, "RT": 12, "LT": 12, "RA": 12, "LA": 12, "RL": 6, "LL": 6}
SIDE_ENGINE_SLOTS = {"xl_engine": 3, "clan_xl_engine": 2, "light_engine": 2}
HEAD: tuple[Slot, ...] = ("life_support", "sensors", "cockpit", None, "sensors", "life_support")
ARM: tuple[Slot, ...] = ("shoulder", "upper_arm", "lower_arm", "hand")
LEG: tuple[Slot, ...] = ("hip", "upper_leg", "lower_leg", "foot")
FOREARM_GUN_TONS = 6  # a gun this heavy takes the place of the lower arm and the hand
ROTOR_ARMOR = 2
VEHICLE_ARMOR_SHARES = {"FR": 5, "RS": 4, "LS": 4, "RR": 3, "TU": 4}
TWINS = {"RT": "LT", "RA": "LA", "RL": "LL", "RS": "LS"}


class Frame(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    tech: Tech
    kind: Kind = "mech"
    motion: Motion = "biped"
    tons: float  # of one suit, for battle armor
    walk: int
    jump: int = 0
    armor: int  # points in all, or on each trooper
    heat_sinks: int = 0
    troopers: int = 0
    omni: bool = False


class Plan(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    model: str = ""
    year: int
    role: str
    frame: Frame
    built_with: str = ""  # ids, with spaces between; a kind of double heat sink is one
    mounts: dict[str, str]  # ids by location; `srm_2_ammo:10` is a bin of 10 shots


def build(chassis: str, plan: Plan) -> Design:
    """Whether it is legal is for `legality.faults` to say."""
    frame, parts = plan.frame, plan.built_with.split()
    heat_sink = next((part for part in parts if "heat_sink" in items()[part].traits), "heat_sink")
    mounts = [_mount(entry, location) for location, entries in plan.mounts.items() for entry in entries.split()]
    points = _structure(frame, plan.mounts)
    slots = _lay_out(frame, parts, heat_sink, mounts) if frame.kind == "mech" else {}
    return Design(
        chassis=chassis,
        model=plan.model,
        kind=frame.kind,
        motion=frame.motion,
        tons=frame.tons,
        tech=frame.tech,
        walk=frame.walk,
        jump=frame.jump,
        armor=_armor(frame, points),
        structure=points,
        heat_sinks=frame.heat_sinks,
        double_heat_sinks=heat_sink != "heat_sink",
        built_with=tuple(part for part in parts if part != heat_sink),
        mounts=tuple(mounts),
        slots=slots,
        omni=frame.omni,
        year=plan.year,
        role=plan.role,
    )


def _mount(entry: str, location: str) -> Mount:
    name, _, shots = entry.partition(":")
    item = items()[name]
    return Mount(item.id, location, shots=int(shots or item.shots) if isinstance(item, Ammunition) else 0)


def _structure(frame: Frame, mounts: Mapping[str, str]) -> dict[str, int]:
    match frame.kind:
        case "mech":
            return structure.of_mech(frame.tons, frame.motion == "quad")
        case "protomech":
            return structure.of_protomech(frame.tons, "MG" in mounts)
        case "battle_armor":
            return dict.fromkeys(TROOPERS[: frame.troopers], 1)
    above = ["RO"] if frame.kind == "vtol" else ["TU"] if "TU" in mounts else []
    return structure.of_vehicle(frame.tons, ["FR", "RS", "LS", "RR", *above])


def most_armor(points: Mapping[str, int], kind: Kind) -> dict[str, int]:
    """On a 'Mech or a ProtoMech with this structure. A torso's front and rear count together."""
    thicker = "HD" if kind == "mech" else "MG"
    return {location: (3 if location == thicker else 2) * inner for location, inner in points.items()}


def _armor(frame: Frame, points: dict[str, int]) -> dict[str, int]:
    if frame.kind == "battle_armor":
        return dict.fromkeys(points, frame.armor)
    if frame.kind == "protomech":
        return _spread(frame.armor, most_armor(points, frame.kind))
    if frame.kind != "mech":
        rotor = {"RO": ROTOR_ARMOR} if "RO" in points else {}
        shares = {
            location: share * frame.armor for location, share in VEHICLE_ARMOR_SHARES.items() if location in points
        }
        return _spread(frame.armor - sum(rotor.values()), shares) | rotor
    most = most_armor(points, frame.kind)
    most_on_head = most.pop("HD")
    head = min(most_on_head, max(3 + frame.armor // 14, frame.armor - sum(most.values())))
    armor = {"HD": head} | _spread(frame.armor - head, most)
    for torso, rear in REAR_ARMOR.items():
        armor[rear] = ceil(armor[torso] / 5)
        armor[torso] -= armor[rear]
    return armor


def _spread(points: int, most: Mapping[str, int]) -> dict[str, int]:
    """In proportion, and alike on the left and the right."""
    armor = {location: each * points // sum(most.values()) for location, each in most.items()}
    for location in [each for each in most if each not in TWINS.values()] * 2:
        both = {location, TWINS.get(location, location)}
        if armor[location] < most[location] and sum(armor.values()) + len(both) <= points:
            armor |= dict.fromkeys(both, armor[location] + 1)
    return armor


def slots_taken(item: Item, tons: float) -> int:
    """On a 'Mech of this weight. A superheavy's slots are twice the size."""
    slots = ceil(tons / 15) if item.id == "hatchet" else item.slots
    return ceil(slots / 2) if tons > structure.HEAVIEST_ASSAULT else slots


def _bare_slots(frame: Frame, parts: Sequence[str], mounts: Sequence[Mount]) -> dict[str, list[Slot]]:
    scale = 2 if frame.tons > structure.HEAVIEST_ASSAULT else 1
    engine: list[Slot] = ["engine"]
    gyro: list[Slot] = ["gyro"]
    side = engine * ceil(sum(SIDE_ENGINE_SLOTS.get(part, 0) for part in parts) / scale)
    centre = engine * ceil(3 / scale) + gyro * (4 // scale) + engine * (3 // scale)
    slots = {"HD": [], "CT": centre, "RT": side, "LT": list(side)}
    for limb in ("RA", "LA", "RL", "LL"):
        heavy = any(mount.location == limb and items()[mount.item].tons >= FOREARM_GUN_TONS for mount in mounts)
        slots[limb] = list(LEG if limb[1] == "L" or frame.motion == "quad" else ARM[:2] if heavy else ARM)
    return slots


def _lay_out(frame: Frame, parts: Sequence[str], heat_sink: str, mounts: list[Mount]) -> dict[str, tuple[Slot, ...]]:
    """Jump jets, and the heat sinks that the engine has no room for, are added to `mounts`."""
    slots, size = _bare_slots(frame, parts, mounts), dict(SLOTS, HD=HEAD.count(None))
    if frame.motion == "quad":
        size |= {"RA": SLOTS["RL"], "LA": SLOTS["LL"]}

    def fill(number: int) -> None:
        item = items()[mounts[number].item]
        slots[mounts[number].location] += [None if "case" in item.traits else number] * slots_taken(item, frame.tons)

    for number in range(len(mounts)):
        fill(number)
    outside = frame.heat_sinks - int(frame.tons) * frame.walk // RATING_A_HEAT_SINK
    for name in [heat_sink] * outside + ["jump_jet"] * frame.jump:
        places = ("RL", "LL", "RT", "LT", "CT") if name == "jump_jet" else MECH_LOCATIONS
        room = {place: size[place] - len(slots[place]) for place in places}
        fitting = [place for place in places if room[place] >= slots_taken(items()[name], frame.tons)] or places
        mounts.append(Mount(name, min(fitting, key=lambda place: (len(slots[place]) / size[place], -room[place]))))
        fill(len(mounts) - 1)
    padded = {place: (*taken, *[None] * (size[place] - len(taken))) for place, taken in slots.items()}
    gap = HEAD.index(None)
    return padded | {"HD": (*HEAD[:gap], *padded["HD"], *HEAD[gap + 1 :])}
