"""A unit as it was built: a record sheet with nothing marked on it."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Annotated, Any, TypeVar, TypeVarTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.house_tables import Changes
from wartable.engine.parsing import Name, Note
from wartable_games.battletech.rules.tables import items_with
from wartable_games.battletech.rules.terms import Kind, Motion, Mover, System, Tech
from wartable_games.battletech.rules.units.equipment import Ammunition, Gear, Item, Weapon, items

Slot = int | System | None  # a mount's place in `mounts`, a part of the 'Mech itself, or nothing that can be hit
Points = Annotated[int, Meta(ge=0, le=999)]
MP = Annotated[int, Meta(ge=0, le=50)]

Answer = TypeVar("Answer")
Question = TypeVarTuple("Question")

GUNS_IN_AN_ARRAY = 4


class Mount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    item: Note  # an id in the equipment table, or the name of something that it lacks
    location: Name
    rear: bool = False
    shots: Points = 0  # in a full bin
    serves: int | None = None  # the mount that it improves, as Artemis does a launcher


class Build(Struct, frozen=True, cache_hash=True, gc=False):
    """All that matters of a design to a measurement."""

    kind: Kind
    mover: Mover


class Design(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, dict=True):
    chassis: Note
    model: Note = ""
    kind: Kind
    motion: Motion
    tons: Annotated[float, Meta(gt=0, le=1000)]  # of battle armor, one suit's
    tech: Tech
    walk: MP
    jump: MP = 0
    armor: dict[Name, Points]
    structure: dict[Name, Annotated[int, Meta(ge=1, le=100)]]  # a trooper has 1
    heat_sinks: Points = 0  # those in `mounts`, and those in the engine
    double_heat_sinks: bool = False
    built_with: Annotated[tuple[Note, ...], Meta(max_length=40)] = ()  # gear with no one mount: engine, armor...
    mounts: Annotated[tuple[Mount, ...], Meta(max_length=200)] = ()
    slots: dict[str, tuple[Slot, ...]] = {}  # of a 'Mech
    omni: bool = False
    year: Annotated[int, Meta(ge=0, le=9999)] = 0
    role: Note = ""
    house_tables: Changes = ()  # set by a battle whose group has changed any weapon

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def cooling(self) -> int:
        """The heat that it sheds in a turn, while undamaged."""
        return self.heat_sinks * (2 if self.double_heat_sinks else 1)

    @cached_property
    def mover(self) -> Mover:
        if self.kind == "protomech" or self.kind == "battle_armor":
            return self.kind
        if self.motion == "wige":
            return "hover"
        return "battle_armor" if self.motion == "leg" else self.motion

    @cached_property
    def build(self) -> Build:
        return Build(self.kind, self.mover)

    @cached_property
    def legs(self) -> tuple[str, ...]:
        """Of a 'Mech."""
        return ("RA", "LA", "RL", "LL") if self.motion == "quad" else ("RL", "LL")

    @cached_property
    def can_twist(self) -> bool:
        return self.kind in ("mech", "protomech") and self.motion != "quad"

    @cached_property
    def can_flip_arms(self) -> bool:
        actuators = (slot for arm in ("RA", "LA") for slot in self.slots.get(arm, ()))
        return self.kind == "mech" and not any(slot in ("lower_arm", "hand") for slot in actuators)

    @cached_property
    def _items(self) -> dict[str, Item]:
        return items_with(self.house_tables) if self.house_tables else items()

    @cached_property
    def equipment(self) -> dict[int, Item]:
        """By mount, all that the table knows."""
        return {number: item for number, mount in enumerate(self.mounts) if (item := self._items.get(mount.item))}

    @cached_property
    def weapons(self) -> dict[int, Weapon]:
        return {number: item for number, item in self.equipment.items() if isinstance(item, Weapon)}

    @cached_property
    def armament(self) -> dict[int, Weapon]:
        """By mount, all that can be fired: weapons, arrays as one of their guns, and C3 masters as TAG."""
        weapons = dict(self.weapons)
        for mount in self.mounts_with.get("machine_gun_array", ()):
            if guns := self.guns_of(mount):
                array = self.equipment[mount]
                weapons[mount] = replace(self.weapons[guns[0]], name=array.name, traits=array.traits)
        tag = self._items["tag"]
        assert isinstance(tag, Weapon)
        for mount in self.mounts_with.get("c3_master", ()):
            weapons[mount] = replace(tag, name=f"{self.equipment[mount].name}'s {tag.name}")
        return weapons

    def guns_of(self, array: int) -> list[int]:
        """Like arrays in one location share its guns evenly."""
        gear, place = self.equipment[array], self.mounts[array]
        assert isinstance(gear, Gear)
        arrays = [mount for mount in self.mounts_with["machine_gun_array"] if self.mounts[mount] == place]
        guns = [
            mount
            for mount in self.mounts_with.get("machine_gun", ())
            if self.weapons[mount].ammunition == gear.links and self.mounts[mount].location == place.location
        ]
        return guns[arrays.index(array) :: len(arrays)][:GUNS_IN_AN_ARRAY]

    @cached_property
    def bins(self) -> dict[int, Ammunition]:
        return {number: item for number, item in self.equipment.items() if isinstance(item, Ammunition)}

    @cached_property
    def feeds(self) -> dict[str, list[int]]:
        """The bins of each feed."""
        feeds: dict[str, list[int]] = {}
        for number, held in self.bins.items():
            feeds.setdefault(held.feed, []).append(number)
        return feeds

    @cached_property
    def ranges(self) -> dict[int, int]:
        """By mount: the furthest that a weapon reaches, with any ammunition that is carried."""
        loads = [(held.feed, held.ranges[-1]) for held in self.bins.values() if held.ranges]
        return {
            number: max([weapon.ranges[-1], *(hexes for feed, hexes in loads if feed == weapon.ammunition)])
            for number, weapon in self.armament.items()
        }

    @cached_property
    def longest_range(self) -> int:
        return max(self.ranges.values(), default=0)

    @cached_property
    def built_in(self) -> list[Item]:
        return [items()[gear] for gear in self.built_with if gear in items()]

    @cached_property
    def built_in_traits(self) -> frozenset[str]:
        return frozenset(trait for gear in self.built_in for trait in gear.traits)

    @cached_property
    def traits(self) -> frozenset[str]:
        """Of all its gear. Most rules are for gear that most units lack, and look here first."""
        return self.built_in_traits.union(self.mounts_with)

    @cached_property
    def mounts_in(self) -> dict[str, list[int]]:
        """By location."""
        return {
            at: [number for number, mount in enumerate(self.mounts) if mount.location == at] for at in self.structure
        }

    @cached_property
    def mounts_with(self) -> dict[str, list[int]]:
        """By trait."""
        mounts: dict[str, list[int]] = {}
        for number, item in self.equipment.items():
            for trait in item.traits:
                mounts.setdefault(trait, []).append(number)
        return mounts

    @cached_property
    def answers(self) -> dict[Hashable, Any]:
        """For `once_for_each_design`."""
        return {}


def once_for_each_design(work: Callable[[Design, *Question], Answer]) -> Callable[[Design, *Question], Answer]:
    """Like `functools.cache`, which can't hash a design. The answers are kept with the design, and go with it."""

    @wraps(work)
    def kept(design: Design, *question: *Question) -> Answer:
        try:
            answer: Answer = design.answers[work, question]
        except KeyError:
            answer = design.answers[work, question] = work(design, *question)
        return answer

    return kept
