"""A group's designs: its unit files and its Alpha Strike lists, joined by name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from msgspec.structs import replace

from wartable_games.mechops.rules.cards import Card
from wartable_games.nachtfalke.bridges.mechops.cards import LONGEST_NAME, card_from
from wartable_games.nachtfalke.files.megamek.ammunition import round_of
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.rules.blueprints import Values


def key_of(name: str) -> str:
    """Old versions of MegaMek say (Standard) where new ones have no model."""
    return " ".join(name.casefold().removesuffix("(standard)").split())


def _searchable(text: str) -> str:
    return re.sub(r"[^\w\s]", "", normalize("NFKD", text.casefold()))


class Catalogue:
    def __init__(self, sources: Iterable[Design] = ()) -> None:
        """Of two unit files with one name, the later counts. A list can rate one name in several ways."""
        self._files: dict[str, Design] = {}
        listed: dict[str, dict[Values | None, Design]] = defaultdict(dict)
        for design in sources:
            if design.build:
                self._files[key_of(design.name)] = design
            else:
                values = design.values if design.values and (design.values.armor or design.values.structure) else None
                listed[key_of(design.name)].setdefault(values, replace(design, values=values))
        self._listed = {  # a classic table has the tonnage that an Alpha Strike table lacks
            key: [each.completed(by_values.get(None, each)) for each in by_values.values()]
            for key, by_values in listed.items()
        }

    @property
    def sources(self) -> list[Design]:
        return [*self._files.values(), *(design for namesakes in self._listed.values() for design in namesakes)]

    def adding(self, designs: Iterable[Design]) -> "Catalogue":
        """A new list's values replace an old list's, but a table that has no tonnage takes none away."""
        new = Catalogue(designs)
        for key, namesakes in new._listed.items():
            if old := self._listed.get(key):
                rated = any(each.values for each in namesakes)
                ours, other = (namesakes, old[0]) if rated else (old, namesakes[0])
                namesakes[:] = [each.completed(replace(other, values=None)) for each in ours]
        kept = (design for design in self.sources if design.build or key_of(design.name) not in new._listed)
        return Catalogue([*kept, *new.sources])

    @cached_property
    def designs(self) -> dict[str, Design]:
        """By label, in order. A label is the name, with a number where a name has several sets of values."""
        groups, used = [], set()
        for key, file in self._files.items():
            rated = self._listings_of(file)
            used |= {key, *(key_of(each.name) for each in rated)}
            groups.append([_joined(file, each) for each in _rated_ones(rated)] or [file])
        groups += [_rated_ones(namesakes) or namesakes for key, namesakes in self._listed.items() if key not in used]
        labelled: dict[str, Design] = {}
        for group in sorted(groups, key=lambda each: key_of(each[0].name)):
            labelled |= {f"{each.name} #{n}" if n > 1 else each.name: each for n, each in enumerate(group, 1)}
        return labelled

    def _listings_of(self, file: Design) -> list[Design]:
        """By name. The Master Unit List's number chooses among namesakes, or finds a name that is spelt otherwise."""
        if namesakes := self._listed.get(key_of(file.name)):
            return [each for each in namesakes if file.number and each.number == file.number] or namesakes
        numbered = self._by_number.get(file.number, [])
        return numbered if len(numbered) == 1 and key_of(numbered[0].name) not in self._files else []

    @cached_property
    def _by_number(self) -> dict[int, list[Design]]:
        numbered = defaultdict(list)
        for design in self.sources:
            if design.number and not design.build:
                numbered[design.number].append(design)
        return numbered

    @cached_property
    def _by_key(self) -> dict[str, Design | None]:
        """A Clan 'Mech answers to each of its two names, unless another design has that name itself."""
        own, other = defaultdict(list), defaultdict(list)
        for design in self.designs.values():
            own[key_of(design.name)].append(design)
            if both := re.fullmatch(r"([^(]+) \(([^)]+)\)", design.chassis):
                for chassis in both.groups():
                    other[key_of(f"{chassis} {design.model}")].append(design)
        return {key: _the_one(found) for key, found in {**other, **own}.items()}

    def find(self, name: str) -> Design | None:
        """The design of that name. If it has several sets of values, it comes with none."""
        return self._by_key.get(key_of(name))

    @cached_property
    def _index(self) -> list[tuple[str, str]]:
        return [(label, _searchable(label)) for label in self.designs]

    def search(self, text: str) -> list[str]:
        """The labels that hold every word, in any case and with or without accents. Those that begin so are first."""
        words = _searchable(text[:200]).split()
        found = [(label, plain) for label, plain in self._index if all(word in plain for word in words)]
        return [label for label, plain in sorted(found, key=lambda each: not each[1].startswith(tuple(words[:1])))]

    def card(self, label: str) -> Card | None:
        design = self.designs[label]
        return card_from(label[-LONGEST_NAME:].strip(), design.values, design.tons)


def _the_one(found: list[Design]) -> Design | None:
    if not found[1:]:
        return found[0]
    return replace(found[0], values=None) if len({key_of(each.name) for each in found}) == 1 else None


def _rated_ones(designs: list[Design]) -> list[Design]:
    return [each for each in designs if each.values]


def _joined(file: Design, rated: Design) -> Design:
    """The unit file knows best what the unit is and which ammunition it carries."""
    assert file.build and rated.values
    rounds = (round_of(each.ammunition) for each in file.build.bins)
    ammunition = tuple(sorted({each.kind for each in rounds if each} | set(rated.values.ammunition)))
    return replace(file, rides=rated.rides, values=replace(rated.values, ammunition=ammunition))
