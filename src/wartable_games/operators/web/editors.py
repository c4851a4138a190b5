"""The force builder."""

from collections.abc import Mapping
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection, form_rows
from wartable_games.operators.rules import forces
from wartable_games.operators.rules.forces import Force, Profile, Weapon

NUMBERS = {"mp": "MP", "wounds": "Wounds", "base_mm": "Base, in mm"}
TRAITS = {"independent": "Independent", "leader": "Leader", "vehicle": "Vehicle"}
RATINGS = {"ranged": "Ranged", "close": "Close", "armor": "Armor"}
WEAPON_NUMBERS = {"range": "Range", "mp": "MP", "uses": "Uses", "power": "Power"}


def breaches(force: Force, pv_limit: int = forces.PV_LIMIT) -> list[str]:
    """Whether it may bring its vehicles is settled when a game starts."""
    return forces.breaches(force, vehicles_agreed=True, pv_limit=pv_limit)


def offered(force: Force, pv_limit: int) -> str:
    """In the new-game form. One that breaks a limit stays on offer, and starting the game says which."""
    return f"{'Breaks a limit: ' if breaches(force, pv_limit) else ''}{force.name}, {force.pv} PV"


def _defaults(shape: type[Struct]) -> dict[str, Any]:
    return {field.name: field.default for field in fields(shape) if field.default is not NODEFAULT}


def _named(rows: list[dict[str, Any]], noun: str) -> list[dict[str, Any]]:
    """A row that has been left empty, or cleared of its name and cost, is dropped."""
    for number, row in enumerate(rows, 1):
        if "name" not in row and row.keys() & {"pv", "power"}:
            raise Malformed(f"{noun} {number} needs a name.", forces.RULE)
    return [row for row in rows if "name" in row]


class Forces(Collection[Force]):
    """A force that breaks a limit is saved all the same: only a game refuses it."""

    kind, noun, shape = "operators-forces", "force", Force
    template, rule = "operators/edit_force.html", forces.RULE
    setup_field = "sides.0.force"

    def shipped(self) -> Mapping[str, Force]:
        return forces.samples()

    def origin(self, thing: Force) -> str:
        return "sample"

    def gist(self, thing: Force) -> str:
        flaws = f"; it breaks {counted(len(found), 'limit')}" if (found := breaches(thing)) else ""
        return f"{thing.race}, {counted(thing.size, 'model')}, {thing.pv} PV{flaws}"

    def why_not(self, thing: Force) -> Refusal | None:
        return forces.why_not_a_force(thing)

    def editor(self, thing: Force | None, form: dict[str, Any]) -> Context:
        rows = form_rows(form.get("models"), 3, "name")
        return {
            "limit": forces.PV_LIMIT,
            "breaches": forces.breaches(thing, vehicles_agreed=False) if thing else [],
            "models": [(row, form_rows(row.get("weapons"), 2 - bool(row.get("weapons")), "name")) for row in rows],
            "numbers": NUMBERS.items(),
            "traits": TRAITS.items(),
            "ratings": RATINGS.items(),
            "weapon_numbers": WEAPON_NUMBERS.items(),
            "usual_force": _defaults(Force),
            "usual_model": _defaults(Profile),
            "usual_weapon": _defaults(Weapon),
        }

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        try:
            models = _named(form.get("models", []), "Model")
            return form | {
                "models": [
                    row | {"weapons": _named(row.get("weapons", []), f"{row['name']}'s weapon")} for row in models
                ]
            }
        except (TypeError, AttributeError):
            raise unreadable(self.rule) from None


FORCES = Forces()
