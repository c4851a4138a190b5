"""Mech Operations' spreadsheet: cards, each with a pilot if it is a unit of a roster."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from wartable.engine.parsing import Name, plain
from wartable.formats.layouts import GameFiles, Layout
from wartable_games.mechops.rules.cards import Card, shipped_cards
from wartable_games.mechops.rules.scenes import shipped_scenes
from wartable_games.mechops.rules.setup import Skill
from wartable_games.mechops.rules.state import Fight

CREW = {"unit": "name", "pilot": "pilot", "gunnery": "gunnery", "piloting": "piloting", "operations": "operations"}


class CardRow(Card, frozen=True):
    unit: Name | None = None
    pilot: Name | None = None
    gunnery: Skill | None = None
    piloting: Skill | None = None
    operations: Skill | None = None


class Cards(Layout[CardRow]):
    kind, noun, shape = "mechops-cards", "card", CardRow
    headings = {
        "Card": "name",
        "Weight": "weight",
        "Walk": "walk",
        "Short": "short",
        "Medium": "medium",
        "Long": "long",
        "Extreme": "extreme",
        "Armor": "armor",
        "Structure": "structure",
        "Speed": "speed",
        "Jump jets": "jump",
        "Melee weapon": "melee_weapon",
        "Ammunition": "ammunition",
        "Aspects": "aspects",
        "Unit": "unit",
        "Pilot": "pilot",
        "Gunnery": "gunnery",
        "Piloting": "piloting",
        "Mech Operations": "operations",
    }
    synonyms = {"Armour": "Armor"}
    one_for, all_for = ("sides.units.card",), ("sides.units",)

    def examples(self) -> Iterable[object]:
        first, second, *_ = plain(list(shipped_cards().values()))
        return [first, second | {"unit": "Ferret", "pilot": "Ada", "gunnery": 5, "piloting": 3, "operations": 3}]

    def to_data(self, record: CardRow) -> dict[str, Any]:
        return {name: value for name, value in plain(record).items() if name not in CREW or value is not None}

    def to_thing(self, record: CardRow) -> dict[str, Any]:
        return {name: value for name, value in plain(record).items() if name not in CREW}

    def in_list(self, record: CardRow) -> list[dict[str, Any]]:
        crew = {CREW[name]: value for name, value in self.to_data(record).items() if name in CREW}
        return [{"card": self.to_thing(record), **crew}]


CARDS = Cards()


class Files(GameFiles[Fight]):
    layouts = (CARDS,)

    def shipped_names(self) -> Iterable[str]:
        zones = (zone.name for scene in shipped_scenes().values() for zone in scene.zones)
        return [*shipped_cards(), *shipped_scenes(), *zones]

    def units(self, state: Fight, seat: str) -> list[CardRow]:
        return [
            CardRow(
                **asdict(unit.card),
                unit=unit.name,
                pilot=unit.pilot or None,
                gunnery=unit.gunnery,
                piloting=unit.piloting,
                operations=unit.operations,
            )
            for unit in state.units.values()
            if unit.seat == seat
        ]


FILES = Files()
