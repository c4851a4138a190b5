"""Cards and scenes, as the club edits them."""

from collections.abc import Mapping
from typing import Any, get_args

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted, listed
from wartable.rulesets.mechops import scenes
from wartable.rulesets.mechops.cards import Card, Speed, Weight, shipped_cards
from wartable.rulesets.mechops.scenes import Scene, shipped_scenes
from wartable.rulesets.mechops.sheets import card_in_words
from wartable.web.collection import Collection
from wartable.web.mechops.layout import lay_out
from wartable.web.pages import Context

CARD_LABELS: Context = {
    "weights": {weight: weight.capitalize() for weight in Weight},
    "speeds": {"": "From its walk", **{speed.value: speed.capitalize() for speed in Speed}},
}
BLANK_ZONES, STARTS = 2, 4


class Cards(Collection[Card]):
    kind, noun, shape = "mechops-cards", "card", Card
    template, rule = "mechops/edit_card.html", "mechops.ruling.18"

    def shipped(self) -> Mapping[str, Card]:
        return shipped_cards()

    def gist(self, thing: Card) -> str:
        return card_in_words(thing).capitalize()

    def editor(self, thing: Card | None) -> Context:
        return {"card": thing, **CARD_LABELS}


class Scenes(Collection[Scene]):
    kind, noun, shape = "mechops-scenes", "scene", Scene
    template, rule = "mechops/edit_scene.html", scenes.RULE

    def shipped(self) -> Mapping[str, Scene]:
        return shipped_scenes()

    def gist(self, thing: Scene) -> str:
        return f"{counted(len(thing.zones), 'zone')}: {listed(zone.name for zone in thing.zones)}"

    def why_not(self, thing: Scene) -> Refusal | None:
        return scenes.why_not_a_scene(thing)

    def editor(self, thing: Scene | None) -> Context:
        zones, borders, starts = (thing.zones, thing.borders, thing.starts) if thing else ((), (), ())
        slots = [*zones, *[None] * scenes.MAX_ZONES][: min(max(len(zones) + BLANK_ZONES, 5), scenes.MAX_ZONES)]
        names = [zone.name if zone else f"Zone {number}" for number, zone in enumerate(slots, 1)]
        touching, layout = set(map(frozenset, borders)), lay_out(zones, borders)
        return {
            "layout": thing and layout,
            "zones": [{"zone": zone, "cell": layout.cells[zone.name], "aspects": zone.aspects} for zone in zones],
            "slots": [
                {
                    "zone": zone,
                    "start": starts.index(zone.name) + 1 if zone and zone.name in starts else "",
                    "borders": [
                        (
                            other,
                            names[other],
                            {names[other], names[at]} in touching if zone else not thing and other == at - 1,
                        )
                        for other in range(at)
                    ],
                }
                for at, zone in enumerate(slots)
            ],
            "terrains": {terrain: terrain.capitalize() for terrain in get_args(scenes.Terrain)},
            "columns": {"": "Any", **{n: n for n in range(1, scenes.COLUMNS + 1)}},
            "rows": {"": "Any", **{n: n for n in range(1, scenes.ROWS + 1)}},
            "starts": {"": "Nobody", **{n: f"Side {n}" for n in range(1, STARTS + 1)}},
        }

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        """The form knows zones by their slots, since their names may be new."""
        try:
            named = {str(at): zone for at, zone in enumerate(form.pop("zones", [])) if "name" in zone}
            borders = [
                (named[other]["name"], zone["name"])
                for zone in named.values()
                for other in zone.pop("borders", [])
                if other in named
            ]
            starts = sorted((zone.pop("start"), zone["name"]) for zone in named.values() if "start" in zone)
        except (TypeError, AttributeError):
            raise Malformed("That form can't be read. Reload the page and try again.", self.rule) from None
        return form | {"zones": list(named.values()), "borders": borders, "starts": [name for _, name in starts]}


CARDS, SCENES = Cards(), Scenes()
