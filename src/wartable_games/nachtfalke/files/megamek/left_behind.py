"""Which units that a record lists as salvage were left on the field.

Salvage holds the wrecks of the player who saved the file, but all of their enemies, wrecked or not.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from wartable_games.nachtfalke.files.megamek.entities import Entity, Kill, Section
from wartable_games.nachtfalke.rules.battle_state import Battle, Side


class Standing(Enum):
    FREE = auto()
    STRANDED = auto()  # it can't walk off
    LEFT = auto()
    UNKNOWN = auto()


class Fighter(Struct, frozen=True):
    owner: str
    entry: Entity
    is_out: bool  # wrecked, or without its crew


class Field:
    def __init__(self, battle: Battle, fighters: Sequence[Fighter], kills: Sequence[Kill]) -> None:
        self._fighters = fighters
        self._kills = {name: _kills_of(name, kills) for name in {each.entry.name for each in fighters}}
        friendly = [side for side in battle.sides if any(map(_is_friendly, self._of(side)))]
        possible = friendly or self._wiped_out(battle.sides)
        self._perhaps_friends = {seat for side in possible for seat in side.seats}
        self._friends = self._perhaps_friends if friendly or len(possible) == 1 else set()

    def _of(self, side: Side) -> list[Fighter]:
        return [each for each in self._fighters if each.owner in side.seats]

    def _wiped_out(self, sides: list[Side]) -> list[Side]:
        """The sides that may have saved a record that has no survivors."""
        possible = [side for side in sides if not any(self._is_an_enemy(each, side) for each in self._of(side))]
        return [side for side in possible if self._of(side) and all(each.is_out for each in self._of(side))] or possible

    def _is_an_enemy(self, fighter: Fighter, side: Side) -> bool:
        """Only enemies are listed as having retreated, or among the kills."""
        name = fighter.entry.name
        elsewhere = sum(each.entry.name == name and each.owner not in side.seats for each in self._fighters)
        return fighter.entry.section is Section.RETREATED or len(self._kills[name]) > elsewhere

    def killer_of(self, entry: Entity) -> str:
        """The id of the unit that took it out. Kills go by name, so namesakes' killers are shared out in order."""
        namesakes = [each for each in self._fighters if each.entry.name == entry.name]
        enemies = [each.entry for each in namesakes if each.is_out and each.owner not in self._friends]
        killers = [kill.killer for kill in self._kills[entry.name] if kill.killer]
        return next((killer for each, killer in zip(enemies, killers, strict=False) if each is entry), "")

    def standing(self, owner: str, entry: Entity) -> Standing:
        """Of a unit that is neither wrecked nor without its crew."""
        if entry.section is not Section.SALVAGE:
            return Standing.FREE
        if owner in self._perhaps_friends:
            return Standing.LEFT if self._friends else Standing.UNKNOWN
        alike = [
            each.is_out
            for each in self._fighters
            if each.entry.name == entry.name
            and each.entry.section in (Section.SALVAGE, Section.DEVASTATED)
            and each.owner not in self._friends
        ]
        kills, wrecks = self._kills[entry.name], sum(alike)
        credited = sum(bool(kill.killer) for kill in kills)
        if credited >= len(alike):
            return Standing.LEFT
        if len(kills) >= len(alike) and credited <= wrecks:
            return Standing.STRANDED
        return Standing.UNKNOWN if len(kills) > wrecks else Standing.FREE


def _is_friendly(fighter: Fighter) -> bool:
    return fighter.entry.section in (Section.SURVIVORS, Section.ALLIES)


def _kills_of(name: str, kills: Sequence[Kill]) -> list[Kill]:
    shown_as = re.compile(rf"{re.escape(name)}(?: #\d+| ID:\d+)*(?: \([^()]*\))?", re.IGNORECASE)
    return [kill for kill in kills if shown_as.fullmatch(kill.shown_as)]
