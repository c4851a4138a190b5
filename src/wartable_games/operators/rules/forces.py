"""Force selection. A force file holds one `Force`."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, Note, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refusal
from wartable.engine.words import counted, listed
from wartable.tabletop.bases import MM

PACKAGE = "wartable_games.operators.rules"
RULE = "operators.forces"
PV_LIMIT = 250
MOST_MODELS = 50

Rating = Annotated[int, Meta(ge=0, le=20)]


class Weapon(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: Name
    range: Annotated[float, Meta(ge=0, le=240)] = 0  # 0 is a close weapon
    mp: Annotated[int, Meta(ge=0, le=40)] = 3
    uses: Annotated[int, Meta(ge=1, le=10)] = 1  # each turn
    power: Rating = 0


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """One model of a force, or `count` alike."""

    name: Name
    pv: Annotated[int, Meta(ge=0, le=10_000)]
    mp: Annotated[int, Meta(ge=1, le=40)]
    count: Annotated[int, Meta(ge=1, le=MOST_MODELS)] = 1
    race: Name | None = None  # if it isn't the force's
    base_mm: Annotated[float, Meta(ge=10, le=120)] = 25
    wounds: Annotated[int, Meta(ge=1, le=50)] = 1
    squad: Note = ""
    vehicle: bool = False
    independent: bool = False
    leader: bool = False
    benefit: Note = ""  # a leader's, as the book has it
    # Only quick combat uses the rest.
    ranged: Rating = 5
    close: Rating = 5
    armor: Rating = 4
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=6)] = ()

    @property
    def base_inches(self) -> float:
        return self.base_mm * MM

    @property
    def mp_as_taker(self) -> int:
        """A Hostage Taker has half, rounded up."""
        return (self.mp + 1) // 2


class Force(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    race: Name
    models: Annotated[tuple[Profile, ...], Meta(min_length=1, max_length=MOST_MODELS)]
    models_per_independent: Annotated[int, Meta(ge=0, le=MOST_MODELS)] = 3

    @property
    def pv(self) -> int:
        return sum(model.pv * model.count for model in self.models)

    @property
    def size(self) -> int:
        return sum(model.count for model in self.models)

    @property
    def vehicles(self) -> list[str]:
        return [model.name for model in self.models if model.vehicle]

    @property
    def are_growlers(self) -> bool:
        return is_growler(self.race) or all(is_growler(model.race or "") for model in self.models)


def is_growler(race: str) -> bool:
    return "growler" in race.casefold()


def is_union(race: str) -> bool:
    return race.casefold().strip().removeprefix("the ").split()[:1] == ["union"]


def why_not_a_force(force: Force) -> Refusal | None:
    """What makes no sense, whatever the limits."""
    if force.size > MOST_MODELS:
        return Refusal(f"{force.name} has {force.size} models; the referee takes up to {MOST_MODELS}.", RULE)
    for model in force.models:
        if len({weapon.name for weapon in model.weapons}) < len(model.weapons):
            return Refusal(f"{model.name} has two weapons of one name.", RULE)
        if model.benefit and not model.leader:
            return Refusal(f"{model.name} has a benefit, but isn't marked as a leader.", RULE)
    return None


def breaches(force: Force, *, vehicles_agreed: bool, pv_limit: int = PV_LIMIT) -> list[str]:
    """Every limit that the force breaks. Squads have no minimums."""
    found = []
    if force.pv > pv_limit:
        found.append(f"{force.name} costs {force.pv} PV, which is {force.pv - pv_limit} over the limit of {pv_limit}.")
    independents = sum(model.count for model in force.models if model.independent)
    needed, others = independents * force.models_per_independent, force.size - independents
    if others < needed:
        found.append(
            f"{force.name} has {counted(others, 'ordinary model')}, "
            f"and needs {needed} for its {counted(independents, 'Independent')}."
        )
    if force.vehicles and not vehicles_agreed:
        found.append(f"{force.name} has {listed(force.vehicles)}, and vehicles need both players' agreement.")
    return found


@cache
def samples() -> dict[str, Force]:
    forces = parse(shipped_toml(PACKAGE, "samples.toml")["forces"], list[Force], "The samples", RULE)
    return {force.name: force for force in forces}
