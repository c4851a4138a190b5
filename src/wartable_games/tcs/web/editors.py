"""Profiles and tables, as the club edits them."""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import spaced
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection, form_rows
from wartable.web.shelf.faults import require
from wartable.web.tabletop.editors import Fields
from wartable_games.tcs.rules.damage import ROLES
from wartable_games.tcs.rules.maneuvers import BANDS, Shape
from wartable_games.tcs.rules.profiles import RULE, Action, Profile, shipped, why_not_a_profile

SPEEDS = 6
NUMBERS = {
    "Every unit": ("points", "accuracy", "agility", "base_mm"),
    "Ground units": ("movement", "movement_bonus", "arc"),
    "Infantry": ("morale",),
    "Aircraft and vehicles": ("shields", "hull", "critical_threshold"),
    "Aircraft": ("pilot_skill", "carries"),
}
SWITCHES = {"Ground units": ("ignores_woods", "reaches_high"), "Infantry": ("fanatical_devotion", "plastoid_armor")}
# A profile that leaves these out has 0, which a form mustn't settle unseen.
NEEDED = {"infantry": ("movement", "morale"), "vehicle": ("movement",), "aerial": ("pilot_skill",)}
LABELS = {
    "base_mm": "Base, in mm",
    "carries": "Squads carried",
    "reaches_high": "Reaches high altitude",
    "arc": "A vehicle's arc",
}
TRAITS = {
    "turret": "Has to be deployed",
    "guided": "Needs a lock",
    "grenades": "Launches grenades",
    "special": "Special weapon",
}


def _label(name: str) -> str:
    return LABELS.get(name) or spaced(name).capitalize()


class Profiles(Collection[Profile]):
    kind, noun, shape = "tcs-profiles", "profile", Profile
    template, rule = "tcs/edit_profile.html", RULE

    def shipped(self) -> Mapping[str, Profile]:
        return shipped().profiles

    def origin(self, thing: Profile) -> str:
        return "the author's" if thing in shipped().squads else "stand-in"

    def gist(self, thing: Profile) -> str:
        return f"{thing.size.capitalize()} {thing.kind}, {thing.points} points"

    def why_not(self, thing: Profile) -> Refusal | None:
        return why_not_a_profile(thing)

    def editor(self, thing: Profile | None, form: dict[str, Any]) -> Context:
        dial = form["dial"] if isinstance(form.get("dial"), dict) else {}
        speeds = range(1, max([SPEEDS, *(setting.speed for setting in (thing.dial if thing else ()))]) + 1)
        return {
            "sections": [
                (
                    title,
                    [(n, _label(n), form.get(n)) for n in names],
                    [(n, _label(n), form.get(n)) for n in SWITCHES.get(title, ())],
                )
                for title, names in NUMBERS.items()
            ],
            "kinds": {kind: kind.capitalize() for kind in ("infantry", "vehicle", "aerial")},
            "sizes": {size: size.capitalize() for size in ("small", "large", "huge")},
            "modifiers": form.get("range_modifiers") or (0, 0, 0),
            "actions": [(action, spaced(action).title()) for action in get_args(Action)],
            "weapons": form_rows(form.get("weapons"), 2, "name"),
            "traits": list(TRAITS.items()),
            "reaches": {band: f"Range 1–{band}" for band in range(2, BANDS + 1)} | {1: "Range 1", 0: "In contact"},
            "roles": {"": "Nobody", **{role: name[0].upper() + name[1:] for role, name in ROLES.items()}},
            "groups": form_rows(form.get("personnel"), len(ROLES), "role")[: len(ROLES)],
            "speeds": speeds,
            "dial": [(shape.label, [(f"{shape}-{n}", dial.get(f"{shape}-{n}")) for n in speeds]) for shape in Shape],
            "colours": {"": "–", "green": "Green", "white": "White", "red": "Red"},
        }

    def to_form(self, thing: Profile) -> dict[str, Any]:
        form = dict(msgspec.to_builtins(thing)) | {"dial": {f"{s.shape}-{s.speed}": s.colour for s in thing.dial}}
        of_other_kinds = {name for names in NEEDED.values() for name in names} - {*NEEDED[thing.kind]}
        return {name: value for name, value in form.items() if value or name not in of_other_kinds}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        require(form, {name: _label(name) for name in NEEDED.get(str(form.get("kind")), ())}, self.rule)
        try:
            for number, weapon in enumerate(form.get("weapons", []), 1):
                if "damage" in weapon and "name" not in weapon:
                    raise Malformed(f"Weapon {number} needs a name. To remove it, clear its Base Damage.", self.rule)
            settings = [(*cell.split("-"), colour) for cell, colour in form.get("dial", {}).items()]
            return form | {
                "weapons": [weapon for weapon in form.get("weapons", []) if "name" in weapon],
                "personnel": [group for group in form.get("personnel", []) if "role" in group],
                "dial": [{"shape": shape, "speed": speed, "colour": colour} for shape, speed, colour in settings],
            }
        except (TypeError, AttributeError, ValueError):
            raise unreadable(self.rule) from None


PROFILES, TABLES = Profiles(), Fields()
