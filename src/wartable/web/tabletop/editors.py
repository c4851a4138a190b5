"""Tables and their terrain, as the club edits them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

import msgspec

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted, listed
from wartable.tabletop.fields import shipped_fields
from wartable.tabletop.shapes import Field, Ground
from wartable.tabletop.terrain import why_not_a_field
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection
from wartable.web.tabletop.scenery import scenery

BARE = Field("New table", 48, 36)
GROUNDS = {ground: ground.capitalize() for ground in get_args(Ground)}
NOUNS = {"woods": "wood", "blocking": "blocking piece"}


class Fields(Collection[Field]):
    """The form carries the pieces as JSON, which editor.js draws and rewrites."""

    kind, noun, shape = "tabletop-fields", "table", Field
    template, rule = "tabletop/edit_field.html", "referee.setup"
    setup_field = "table"

    def shipped(self) -> Mapping[str, Field]:
        return shipped_fields()

    def gist(self, thing: Field) -> str:
        kinds = Counter(piece.kind for piece in thing.pieces)
        terrain = listed(counted(count, NOUNS[kind]) for kind, count in kinds.items()) if kinds else "no terrain"
        return f"{thing.width:g}″ × {thing.height:g}″, with {terrain}"

    def why_not(self, thing: Field) -> Refusal | None:
        reason = why_not_a_field(thing)
        return Refusal(reason, self.rule) if reason else None

    def editor(self, thing: Field | None, form: dict[str, Any]) -> Context:
        sides = {side: form.get(side, f"{getattr(BARE, side):g}") for side in ("width", "height")}
        ground, mat = form.get("ground", BARE.ground), BARE
        with suppress(Malformed):
            mat = self.read({"name": BARE.name, "ground": ground, **sides})
        return {"tabletop": scenery(mat), "ground": ground, "grounds": GROUNDS, **sides}

    def to_form(self, thing: Field) -> dict[str, Any]:
        pieces = msgspec.json.encode(thing.pieces).decode()
        sides = {"width": f"{thing.width:g}", "height": f"{thing.height:g}"}
        return {"name": thing.name, **sides, "ground": thing.ground, "pieces": pieces}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        try:
            return form | {"pieces": msgspec.json.decode(form.get("pieces", "[]"))}
        except (msgspec.DecodeError, TypeError, RecursionError):
            raise Malformed("The terrain can't be read. Reload the page and try again.", self.rule) from None
