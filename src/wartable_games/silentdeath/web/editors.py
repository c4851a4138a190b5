"""Catalogues, as the club edits them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection, form_rows
from wartable_games.silentdeath.rules.ammunition import Item
from wartable_games.silentdeath.rules.catalogue import RULE, Catalogue, Category, sample
from wartable_games.silentdeath.rules.setup import why_unplayable

BLANK_CLASSES, BLANK_HOUSES, BLANK_LOADS = 3, 2, 2


def _class(row: dict[str, Any]) -> object:
    design = {key: value for key, value in row.items() if key not in ("unlimited", "limited")}
    return design | {"ammunition": [load for load in row.get("ammunition", []) if "item" in load]}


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
            "classes": [(each, form_rows(each.get("ammunition"), BLANK_LOADS, "item")) for each in classes],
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
