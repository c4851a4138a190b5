"""X-Wing TCS's spreadsheets: profiles, which are also a force, and tables."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from wartable.engine.parsing import plain
from wartable.engine.refusals import Refusal
from wartable.formats.layouts import GameFiles, Layout
from wartable.formats.terrain import FIELDS
from wartable.tabletop.fields import shipped_fields
from wartable_games.tcs.rules.profiles import Profile, shipped, why_not_a_profile
from wartable_games.tcs.rules.setup import MAX_UNITS
from wartable_games.tcs.rules.state import Battle


class ProfileRows(Profile, frozen=True):
    in_force: Annotated[int, Meta(ge=0, le=MAX_UNITS)] | None = None  # by default, one


class Profiles(Layout[ProfileRows]):
    kind, noun, shape = "tcs-profiles", "profile", ProfileRows
    headings = {
        "Profile": "name",
        "Kind": "kind",
        "Size": "size",
        "Points": "points",
        "In the force": "in_force",
        "Accuracy": "accuracy",
        "Agility": "agility",
        "At Range 1": "range_modifiers.0",
        "At Range 2": "range_modifiers.1",
        "At Range 3": "range_modifiers.2",
        "Actions": "actions",
        "Base, in mm": "base_mm",
        "Movement": "movement",
        "Movement bonus": "movement_bonus",
        "A vehicle's arc": "arc",
        "Ignores woods": "ignores_woods",
        "Reaches high altitude": "reaches_high",
        "Morale": "morale",
        "Fanatical devotion": "fanatical_devotion",
        "Plastoid armor": "plastoid_armor",
        "Shields": "shields",
        "Hull": "hull",
        "Critical threshold": "critical_threshold",
        "Pilot skill": "pilot_skill",
        "Squads carried": "carries",
        "Weapon": "weapons.name",
        "Base Damage": "weapons.damage",
        "Reach": "weapons.range",
        "Uses": "weapons.uses",
        "Needs alive": "weapons.crew",
        "Has to be deployed": "weapons.turret",
        "Needs a lock": "weapons.guided",
        "Launches grenades": "weapons.grenades",
        "Special weapon": "weapons.special",
        "Personnel": "personnel.role",
        "How many": "personnel.count",
        "Lowest roll": "personnel.lowest",
        "Highest roll": "personnel.highest",
        "Maneuver": "dial.shape",
        "Speed": "dial.speed",
        "Colour": "dial.colour",
    }
    synonyms = {"Damage": "Base Damage", "Range": "Reach", "Color": "Colour", "Manoeuvre": "Maneuver"}
    one_for, all_for = ("forces.units.profile",), ("forces.units",)

    def examples(self) -> Iterable[object]:
        return [plain(shipped().stand_ins[0]), plain(shipped().squads[0])]

    def why_not(self, record: ProfileRows) -> Refusal | None:
        return why_not_a_profile(record)

    def to_data(self, record: ProfileRows) -> dict[str, Any]:
        return self.to_thing(record) if record.in_force is None else super().to_data(record)

    def to_thing(self, record: ProfileRows) -> dict[str, Any]:
        return {name: value for name, value in plain(record).items() if name != "in_force"}

    def in_list(self, record: ProfileRows) -> list[dict[str, Any]]:
        return [{"profile": self.to_thing(record)}] * (1 if record.in_force is None else record.in_force)


PROFILES = Profiles()


class Files(GameFiles[Battle]):
    layouts = (PROFILES, FIELDS)

    def shipped_names(self) -> Iterable[str]:
        specials = (name for profile in shipped().profiles.values() for name in profile.specials)
        return [*shipped().profiles, *shipped_fields(), *specials]

    def units(self, state: Battle, seat: str) -> list[ProfileRows]:
        fielded = [unit.profile for unit in state.units.values() if unit.seat == seat]
        return [ProfileRows(**asdict(each), in_force=fielded.count(each)) for each in dict.fromkeys(fielded)]


FILES = Files()
