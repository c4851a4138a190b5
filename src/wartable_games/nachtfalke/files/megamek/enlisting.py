"""A design or a unit list, as orders that bring the units into a campaign."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.parsing import plain
from wartable_games.nachtfalke.bridges.mechops.cards import LONGEST_NAME
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue, key_of
from wartable_games.nachtfalke.files.megamek.damage import assess, body_of
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.entities import Assessment, Entity, UnitList
from wartable_games.nachtfalke.files.megamek.loads import shortage
from wartable_games.nachtfalke.rules.blueprints import MAX_SCARS
from wartable_games.nachtfalke.rules.costs import POINT
from wartable_games.nachtfalke.rules.forces import Veteran
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.terms import Damage, Kind, Rating
from wartable_games.nachtfalke.rules.unit_corrections import AddUnit

NAMELESS = ("", "unnamed")
PRICED_BY_WEIGHT = (Kind.MECH, Kind.VEHICLE)


def as_ordered(design: Design) -> dict[str, Any]:
    """The fields of an order for a new unit. All that the unit will ever need of its design is in them."""
    return {
        "kind": design.kind,
        "tons": (design.tons or None) if design.kind in (*PRICED_BY_WEIGHT, Kind.VTOL) else None,
        "name": design.name[:LONGEST_NAME],
        "omni": design.omni and design.kind is Kind.MECH,
        "rides": design.rides or design.kind is not Kind.BATTLE_ARMOR,
        "blueprint": design.blueprint,
        "design": plain(design.sheet),
    }


def can_be_priced(design: Design) -> bool:
    return design.kind is not None and (bool(design.tons) or design.kind not in PRICED_BY_WEIGHT)


class Recruit(Struct, frozen=True):
    """One unit of a list, as far as the list and the catalogue know it."""

    entry: Entity
    design: Design
    is_described: bool  # by the catalogue, or by the list itself
    version: tuple[int, ...]

    @property
    def rating(self) -> Rating:
        """The best that is no better than either of the pilot's skills."""
        crew = self.entry.crew
        if not crew or crew.gunnery is None or crew.piloting is None:
            return Rating.ULTRA_GREEN
        fitting = [
            key for key, row in TABLES.ratings.items() if row.gunnery >= crew.gunnery and row.piloting >= crew.piloting
        ]
        return fitting[-1] if fitting else Rating.ULTRA_GREEN

    @property
    def assessed(self) -> Assessment:
        return assess(self.entry, self.version, self.design.kind, self.design.build)

    def _fields(self, rating: Rating | None) -> dict[str, Any]:
        pilot = None if self.entry.pilot.lower() in NAMELESS else self.entry.pilot[:LONGEST_NAME]
        return as_ordered(self.design) | {"pilot": pilot, "rating": rating or self.rating}

    def bought(self, rating: Rating | None = None, node: str | None = None) -> Buy:
        """New: without the damage and the wounds that the list gives it."""
        return Buy(**self._fields(rating), node=node)

    def added(self, owner: str, node: str, rating: Rating | None = None, damage: Damage | None = None) -> Veteran:
        assert self.design.kind
        spent = shortage(self.entry.scars, self.design.kind, self.design.build).tons
        return Veteran(
            AddUnit(**self._fields(rating), owner=owner, node=node),
            damage=damage or self.assessed.damage,
            headless=self.assessed.headless,
            ballistic=round(spent["ballistic"], 6),
            missile=round(spent["missile"], 6),
            wounds=self.entry.crew.hits if self.entry.crew else 0,
            scars=self.entry.scars[:MAX_SCARS],
        )


def recruits_from(listed: UnitList, catalogue: Catalogue) -> list[Recruit]:
    """Up to five ProtoMechs of one design are one point."""
    recruits, protomechs = [], Counter[str]()
    for entry in listed.units:
        found, body = catalogue.find(entry.name), body_of(entry)
        found = found.completed(entry.design) if found and entry.design else found or entry.design
        design = found or Design(entry.chassis, kind=body if isinstance(body, Kind) else None)
        if design.kind is Kind.PROTOMECH:
            protomechs[key_of(entry.name)] += 1
            if protomechs[key_of(entry.name)] % POINT != 1:
                continue
        as_spelt = replace(design, chassis=entry.chassis, model=entry.model)  # the way that their MegaMek knows
        recruits.append(Recruit(entry, as_spelt, found is not None, listed.version))
    return recruits
