"""Cards and scenes, as the club edits them."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted, listed
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection
from wartable_games.mechops.rules import scenes
from wartable_games.mechops.rules.aspects import has_its_own_rule, is_jump
from wartable_games.mechops.rules.cards import Card, Speed, Weight, shipped_cards
from wartable_games.mechops.rules.scenes import Scene, shipped_scenes
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.web.layout import lay_out
from wartable_games.mechops.web.scenery import country_of, look_of

CARD_LABELS: Context = {
    "weights": {weight: weight.capitalize() for weight in Weight},
    "speeds": {"": "From its walk", **{speed.value: speed.capitalize() for speed in Speed}},
}
BLANK_ZONES, STARTS = 2, 4


def _why_not_at_the_start(aspects: Iterable[str]) -> Refusal | None:
    """Said now, rather than when somebody tries to start a game."""
    for aspect in aspects:
        if has_its_own_rule(aspect) and not is_jump(aspect):
            return Refusal(f"No unit can start {aspect}: that aspect has a rule of its own.", "mechops.setup")
    return None


def _slots(form: dict[str, Any]) -> list[dict[str, Any]]:
    """The scene's form knows zones by their slots, since their names may be new."""
    zones = form.get("zones")
    return [zone if isinstance(zone, dict) else {} for zone in zones] if isinstance(zones, list | tuple) else []


class Cards(Collection[Card]):
    kind, noun, shape = "mechops-cards", "card", Card
    template, rule = "mechops/edit_card.html", "mechops.ruling.18"

    def shipped(self) -> Mapping[str, Card]:
        return shipped_cards()

    def gist(self, thing: Card) -> str:
        return card_in_words(thing).capitalize()

    def why_not(self, thing: Card) -> Refusal | None:
        return _why_not_at_the_start(thing.aspects)

    def editor(self, thing: Card | None, form: dict[str, Any]) -> Context:
        return {"card": form, **CARD_LABELS}


class Scenes(Collection[Scene]):
    kind, noun, shape = "mechops-scenes", "scene", Scene
    template, rule = "mechops/edit_scene.html", scenes.RULE
    setup_field = "scene"

    def shipped(self) -> Mapping[str, Scene]:
        return shipped_scenes()

    def gist(self, thing: Scene) -> str:
        return f"{counted(len(thing.zones), 'zone')}: {listed(zone.name for zone in thing.zones)}"

    def why_not(self, thing: Scene) -> Refusal | None:
        given = (aspect for zone in thing.zones for aspect in zone.starting_aspects)
        return scenes.why_not_a_scene(thing) or _why_not_at_the_start(given)

    def editor(self, thing: Scene | None, form: dict[str, Any]) -> Context:
        zones, borders = (thing.zones, thing.borders) if thing else ((), ())
        layout, slots = lay_out(zones, borders), _slots(form)[: scenes.MAX_ZONES]
        slots += [{"borders": [str(at - 1)]} for at in range(len(slots), scenes.MAX_ZONES)]
        used = max((number for number, slot in enumerate(slots, 1) if "name" in slot), default=0)
        names = [(str(at), slot.get("name", f"Zone {at + 1}")) for at, slot in enumerate(slots)]
        return {
            "layout": thing and layout,
            "country": country_of(zones),
            "zones": [
                {
                    "zone": zone,
                    "look": look_of(zone),
                    "cell": layout.cells[zone.name],
                    "borders": layout.borders[zone.name],
                    "aspects": zone.aspects,
                }
                for zone in zones
            ],
            "slots": [(slot, names[:at]) for at, slot in enumerate(slots)],
            "folded_from": max(used + BLANK_ZONES, 5),
            "terrains": {terrain: terrain.capitalize() for terrain in get_args(scenes.Terrain)},
            "columns": {"": "Any", **{n: n for n in range(1, scenes.COLUMNS + 1)}},
            "rows": {"": "Any", **{n: n for n in range(1, scenes.ROWS + 1)}},
            "starts": {"": "Nobody", **{n: f"Side {n}" for n in range(1, STARTS + 1)}},
        }

    def to_form(self, thing: Scene) -> dict[str, Any]:
        form, names = super().to_form(thing), [zone.name for zone in thing.zones]
        touching = set(map(frozenset, thing.borders))
        for at, zone in enumerate(form["zones"]):
            zone["borders"] = [str(other) for other in range(at) if {names[other], names[at]} in touching]
            zone["start"] = thing.starts.index(names[at]) + 1 if names[at] in thing.starts else ""
        return form

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        named = {str(at): dict(slot) for at, slot in enumerate(_slots(form)) if "name" in slot}
        if not named:
            raise Malformed("Give at least one zone a name.", self.rule)
        borders = [
            (named[str(other)]["name"], zone["name"])
            for zone in named.values()
            for other in zone.pop("borders", [])
            if str(other) in named
        ]
        starts = [(zone.pop("start"), zone["name"]) for zone in named.values() if "start" in zone]
        in_order = []
        for side in range(1, len(starts) + 1):
            homes = [name for number, name in starts if number == str(side)]
            if not homes:
                raise Malformed(f"Say where side {side} starts, since a later side has a start.", self.rule)
            if homes[1:]:
                raise Malformed(f"Side {side} can start in one zone only, not in {listed(map(str, homes))}.", self.rule)
            in_order += homes
        return form | {"zones": list(named.values()), "borders": borders, "starts": in_order}


CARDS, SCENES = Cards(), Scenes()
