"""Forces that the club keeps on its shelf."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.engine.parsing import Name
from wartable.engine.refusals import Malformed
from wartable.engine.words import counted, listed
from wartable.store.shelf import Shelf
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection, form_rows
from wartable_games.tcs.rules.setup import MAX_UNITS, RULE
from wartable_games.tcs.web.editors import PROFILES


class ShelvedUnit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    profile: Name  # looked up when a game starts
    name: Name | None = None
    carried: bool = False


class ShelvedForce(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    units: Annotated[list[ShelvedUnit], Meta(min_length=1, max_length=MAX_UNITS)]


class Forces(Collection[ShelvedForce]):
    kind, noun, shape = "tcs-shelved-forces", "force", ShelvedForce
    template, rule = "tcs/edit_force.html", RULE
    setup_field = "forces.0.shelved"

    def shipped(self) -> Mapping[str, ShelvedForce]:
        return {}

    def gist(self, thing: ShelvedForce) -> str:
        return f"{counted(len(thing.units), 'unit')}: {listed(dict.fromkeys(unit.profile for unit in thing.units))}"

    def editor(self, thing: ShelvedForce | None, form: dict[str, Any]) -> Context:
        rows = form_rows(form.get("units"), MAX_UNITS, "profile")[:MAX_UNITS]
        return {"units": [row | {"prefix": f"units.{number}"} for number, row in enumerate(rows)]}

    def choices(self, shelf: Shelf) -> Context:
        return {"profiles": list(PROFILES.everything(shelf).values())}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        try:
            units = [unit for unit in form.get("units", []) if "profile" in unit]
        except TypeError:
            raise unreadable(self.rule) from None
        if not units:
            raise Malformed("A force needs at least one unit.", self.rule)
        return form | {"units": units}


FORCES = Forces()
