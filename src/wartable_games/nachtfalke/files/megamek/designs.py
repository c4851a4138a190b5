"""A design, as a unit file or an Alpha Strike list describes it."""

from typing import Any

from msgspec.structs import replace

from wartable_games.battletech.files.catalogue import Listing
from wartable_games.nachtfalke.rules.blueprints import Blueprint, Build, Values
from wartable_games.nachtfalke.rules.terms import Kind, Tech


class Design(Listing, frozen=True):
    kind: Kind | None = None  # None is any other kind: a fighter, a ship, a platoon
    tons: int | float | None = None
    tech: Tech | None = None
    walk: int | None = None
    jump: int | None = None
    omni: bool = False
    rides: bool = False  # battle armor that can ride an OmniMech
    number: int = 0  # in the Master Unit List
    build: Build | None = None
    values: Values | None = None

    @property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.chassis, self.model, self.build, self.values)

    @property
    def gist(self) -> str:
        """Inner Sphere 'Mech, 50 t, walk 4, damage 3/3/0, armor 5, structure 4."""
        tech = {Tech.IS: "Inner Sphere ", Tech.CLAN: "Clan ", None: ""}[self.tech]
        what = tech + ("OmniMech" if self.omni else self.kind.label if self.kind else "unit of another kind")
        parts: list[object] = [what[0].upper() + what[1:], self.tons and f"{self.tons:,.10g} t"]
        parts += [self.walk and f"walk {self.walk}", self.jump and f"jump {self.jump}"]
        if values := self.values:
            parts.append(values.damage and f"damage {'/'.join(map(str, values.damage))}")
            parts.append(f"armor {values.armor}, structure {values.structure}")
        return ", ".join(str(part) for part in parts if part)

    def completed(self, other: "Design") -> "Design":
        """With what only another source says of it."""
        lacking = [field for field in ("tons", "tech", "walk", "jump", "values") if getattr(self, field) is None]
        return replace(self, **{field: getattr(other, field) for field in lacking}, omni=self.omni or other.omni)

    def facts(self) -> dict[str, Any]:
        """As plain data, without what the file doesn't decide."""
        facts: dict[str, Any] = {
            "chassis": self.chassis,
            "model": self.model,
            "kind": str(self.kind or "other"),
            "tons": self.tons,
            "tech": self.tech and str(self.tech),
            "walk": self.walk,
            "jump": self.jump,
        }
        if values := self.values:
            damage = (0 if value == "0*" else value for value in values.damage or ())
            facts |= dict(zip(("short", "medium", "long"), damage, strict=False))
            facts |= {"armor": values.armor, "structure": values.structure}
        return {key: value for key, value in facts.items() if value is not None}
