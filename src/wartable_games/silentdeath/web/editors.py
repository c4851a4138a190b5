"""Catalogues, as the club edits them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wartable.engine.parsing import parse
from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection, form_rows
from wartable_games.silentdeath.rules.ammunition import Item
from wartable_games.silentdeath.rules.catalogue import RULE, Catalogue, Category, ShipClass, sample
from wartable_games.silentdeath.rules.setup import why_unplayable
from wartable_games.silentdeath.rules.track import NOTATION, faults_of_track
from wartable_games.silentdeath.rules.weapons import Arc, Reading, Weapon
from wartable_games.silentdeath.web.tracks import cells

BLANK_CLASSES, BLANK_HOUSES, BLANK_LOADS, BLANK_WEAPONS = 3, 2, 2, 1
USUAL_WEAPON = Weapon("Any")


def _class(row: dict[str, Any]) -> object:
    design = {key: value for key, value in row.items() if key not in ("unlimited", "limited")}
    return design | {
        "ammunition": [load for load in row.get("ammunition", []) if "item" in load],
        "weapons": [weapon for weapon in row.get("weapons", []) if "name" in weapon],
    }


def _preview(row: dict[str, Any]) -> Context:
    """A class's track as it is typed, or what is wrong with it. Other faults are left for saving to find."""
    typed = {key: row[key] for key in ("name", "category", "boxes", "track") if key in row}
    try:
        design = parse(typed | {"points": 1}, ShipClass, "The class", RULE, from_text=True)
    except Malformed:
        return {}
    fault = next(faults_of_track(design.track, design.boxes), None) if design.track else None
    return {"fault": fault.reason} if fault else {"track": cells(design)}


def _class_fields(row: dict[str, Any]) -> Context:
    weapons = form_rows(row.get("weapons"), BLANK_WEAPONS, "name")
    return {
        "loads": form_rows(row.get("ammunition"), BLANK_LOADS, "item"),
        "weapons": [{"ranges": USUAL_WEAPON.ranges} | weapon for weapon in weapons],
        **_preview(row),
    }


class Catalogues(Collection[Catalogue]):
    """In the form, each class says which Houses build it, and Houses are known by their slots."""

    kind, noun, shape = "silentdeath-catalogues", "catalogue", Catalogue
    template, rule = "silentdeath/edit_catalogue.html", RULE
    setup_field = "catalogue"

    def shipped(self) -> Mapping[str, Catalogue]:
        return {sample().name: sample()}

    def gist(self, thing: Catalogue) -> str:
        return f"{counted(len(thing.houses), 'House')} and {counted(len(thing.classes), 'class', 'classes')}"

    def why_not(self, thing: Catalogue) -> Refusal | None:
        return why_unplayable(thing)

    def editor(self, thing: Catalogue | None, form: dict[str, Any]) -> Context:
        houses = form_rows(form.get("houses"), BLANK_HOUSES, "name")
        classes = form_rows(form.get("classes"), BLANK_CLASSES, "name")
        return {
            "houses": houses,
            "slots": [(str(slot), house.get("name", f"House {slot + 1}")) for slot, house in enumerate(houses)],
            "classes": [(each, _class_fields(each)) for each in classes],
            "arcs": {each: each.capitalize() for each in Arc},
            "readings": {each: each.capitalize() for each in Reading},
            "usual": USUAL_WEAPON,
            "notation": NOTATION,
            "categories": {each: each.capitalize() for each in Category},
            "items": {"": "None", **{item.value: item.label for item in Item}},
        }

    def to_form(self, thing: Catalogue) -> dict[str, Any]:
        slots = {house.name: str(slot) for slot, house in enumerate(thing.houses)}
        return {
            "name": thing.name,
            "houses": [{"name": house.name, "hires": [slots[name] for name in house.hires]} for house in thing.houses],
            "classes": [
                msgspec.to_builtins(design)
                | {
                    terms: [slots[house.name] for house in thing.houses if design.name in getattr(house, terms)]
                    for terms in ("unlimited", "limited")
                }
                for design in thing.classes
            ],
        }

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        try:
            houses = {str(slot): house for slot, house in enumerate(form.get("houses", [])) if "name" in house}
            classes = [design for design in form.get("classes", []) if "name" in design]
            if not houses or not classes:
                raise Malformed("A catalogue needs at least one House and one class.", self.rule)
            return form | {
                "houses": [
                    {
                        "name": house["name"],
                        "hires": [houses[other]["name"] for other in house.get("hires", []) if other in houses],
                        "unlimited": [each["name"] for each in classes if slot in each.get("unlimited", [])],
                        "limited": [each["name"] for each in classes if slot in each.get("limited", [])],
                    }
                    for slot, house in houses.items()
                ],
                "classes": [_class(design) for design in classes],
            }
        except (TypeError, AttributeError):
            raise unreadable(self.rule) from None


CATALOGUES = Catalogues()
