"""A unit as it was built: a record sheet with nothing marked on it."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, Note
from wartable_games.battletech.rules.equipment import Ammunition, Item, Weapon, items
from wartable_games.battletech.rules.terms import Kind, Motion, System, Tech

Slot = int | System | None  # a mount's place in `mounts`, a part of the 'Mech itself, or nothing that can be hit
Points = Annotated[int, Meta(ge=0, le=999)]
MP = Annotated[int, Meta(ge=0, le=50)]


class Mount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    item: Note  # an id in the equipment table, or the name of something that it lacks
    location: Name
    rear: bool = False
    shots: Points = 0  # in a full bin
    serves: int | None = None  # the mount that it improves, as Artemis does a launcher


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

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def cooling(self) -> int:
        """The heat that it sheds in a turn, while undamaged."""
        return self.heat_sinks * (2 if self.double_heat_sinks else 1)

    @cached_property
    def equipment(self) -> dict[int, Item]:
        """By mount, all that the table knows."""
        return {number: item for number, mount in enumerate(self.mounts) if (item := items().get(mount.item))}

    @cached_property
    def weapons(self) -> dict[int, Weapon]:
        return {number: item for number, item in self.equipment.items() if isinstance(item, Weapon)}

    @cached_property
    def bins(self) -> dict[int, Ammunition]:
        return {number: item for number, item in self.equipment.items() if isinstance(item, Ammunition)}

    @cached_property
    def ranges(self) -> dict[int, int]:
        """By mount: the furthest that a weapon reaches, with any ammunition that is carried."""
        loads = [(held.feed, held.ranges[-1]) for held in self.bins.values() if held.ranges]
        return {
            number: max([weapon.ranges[-1], *(hexes for feed, hexes in loads if feed == weapon.ammunition)])
            for number, weapon in self.weapons.items()
        }

    @cached_property
    def longest_range(self) -> int:
        """A C3 master works as TAG."""
        tag = items()["tag"]
        lent = [tag.ranges[-1]] if "c3_master" in self.mounts_with and isinstance(tag, Weapon) else []
        return max([*self.ranges.values(), *lent], default=0)

    @cached_property
    def built_in(self) -> list[Item]:
        return [items()[gear] for gear in self.built_with if gear in items()]

    @cached_property
    def built_in_traits(self) -> frozenset[str]:
        return frozenset(trait for gear in self.built_in for trait in gear.traits)

    @cached_property
    def mounts_with(self) -> dict[str, list[int]]:
        """By trait."""
        mounts: dict[str, list[int]] = {}
        for number, item in self.equipment.items():
            for trait in item.traits:
                mounts.setdefault(trait, []).append(number)
        return mounts
