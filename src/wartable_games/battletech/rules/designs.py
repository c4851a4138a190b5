"""A unit as it was built: a record sheet with nothing marked on it."""

from functools import cached_property

from msgspec import Struct

from wartable.engine.parsing import Name, Note
from wartable_games.battletech.rules.equipment import Ammunition, Item, Weapon, items
from wartable_games.battletech.rules.terms import Kind, Motion, System, Tech

Slot = int | System | None  # a mount's place in `mounts`, a part of the 'Mech itself, or nothing that can be hit


class Mount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    item: Note  # an id in the equipment table, or the name of something that it lacks
    location: Name
    rear: bool = False
    shots: int = 0  # in a full bin
    serves: int | None = None  # the mount that it improves, as Artemis does a launcher


class Design(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, dict=True):
    chassis: Note
    model: Note = ""
    kind: Kind
    motion: Motion
    tons: float
    tech: Tech
    walk: int
    jump: int = 0
    armor: dict[str, int]
    structure: dict[str, int]  # a trooper has 1
    heat_sinks: int = 0  # those in `mounts`, and those in the engine
    double_heat_sinks: bool = False
    built_with: tuple[Note, ...] = ()  # ids of gear that has no one mount: its engine, gyro, armor and so on
    mounts: tuple[Mount, ...] = ()
    slots: dict[str, tuple[Slot, ...]] = {}  # of a 'Mech
    omni: bool = False
    year: int = 0
    role: Note = ""
    by_hand: tuple[Note, ...] = ()  # the names of what the referee doesn't apply

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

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
