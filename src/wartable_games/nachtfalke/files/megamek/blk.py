"""The unit file of anything but a 'Mech: a `<tag>` line, lines of values, and a `</tag>` line."""

import re

from wartable_games.nachtfalke.files.megamek.ammunition import bins_among
from wartable_games.nachtfalke.files.megamek.designs import PROSE, Design, list_number, tech_base, unit_file_lines
from wartable_games.nachtfalke.files.megamek.file_positions import FilePosition
from wartable_games.nachtfalke.rules.blueprints import Build
from wartable_games.nachtfalke.rules.terms import Kind

BODY, BODY_SLOTS = 0, 200
ASSAULT_SUIT = 4  # the heaviest weight class of battle armor
KINDS = {
    "tank": Kind.VEHICLE,
    "supporttank": Kind.VEHICLE,
    "largesupporttank": Kind.VEHICLE,
    "naval": Kind.VEHICLE,
    "vtol": Kind.VTOL,
    "supportvtol": Kind.VTOL,
    "battlearmor": Kind.BATTLE_ARMOR,
    "protomech": Kind.PROTOMECH,
    "protomek": Kind.PROTOMECH,
}
_JUMP_JET = re.compile(r"(?:vehicle ?)?jump ?jet", re.IGNORECASE)


class Blocks:
    """Each block is found by its own two tags, as in MegaMek, so a slip in one that we don't read does no harm."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._lines = unit_file_lines(data, name)
        self.tags: dict[str, int] = {}
        tags = {
            at: " ".join(line[1:-1].lower().split())
            for at, (_, line) in enumerate(self._lines)
            if line[0] == "<" and line[-1] == ">"
        }
        last, awaited = {tag: at for at, tag in tags.items()}, ""
        for at, tag in tags.items():
            if awaited in ("", tag):  # a tag inside a description is only text
                self.tags.setdefault(tag, at)
                awaited = f"/{tag}" if tag in PROSE and last.get(f"/{tag}", 0) > at else ""

    def spot(self, tag: str) -> FilePosition:
        """Of the block's first value."""
        at = self.tags.get(tag.lower())
        return (
            FilePosition(self.name)
            if at is None
            else FilePosition.line(self.name, self._lines[at + bool(self.lines(tag))][0])
        )

    def lines(self, tag: str) -> list[str]:
        start = self.tags.get(tag.lower())
        if start is None:
            return []
        end = self.tags.get(f"/{tag.lower()}", -1)
        if end < start:
            raise FilePosition.line(self.name, self._lines[start][0]).wrong(f"<{tag}> is never closed by </{tag}>.")
        return [line for _, line in self._lines[start + 1 : end]]

    def text(self, tag: str, *, needed: bool = False) -> str:
        text = next(iter(self.lines(tag)), "")
        if needed and not text:
            raise self.spot(tag).wrong(f"it has no value for <{tag}>, so it is not a whole .blk file.")
        return text

    def whole(self, tag: str) -> int | None:
        return self.spot(tag).whole(f"<{tag}>", text) if (text := self.text(tag)) else None

    def equipment(self) -> list[str]:
        tags = [tag for tag in self.tags if tag.endswith(" equipment") and f"/{tag}" in self.tags]
        return [line for tag in tags[:50] for line in self.lines(tag)]


def read_blk(data: bytes, name: str) -> Design:
    blocks = Blocks(data, name)
    chassis = blocks.spot("Name").name("<Name>", blocks.text("Name", needed=True))
    kind = KINDS.get(blocks.text("UnitType", needed=True).lower().replace(" ", ""))
    is_vehicle, is_squad = kind in (Kind.VEHICLE, Kind.VTOL), kind is Kind.BATTLE_ARMOR
    tonnage = "" if is_squad else blocks.text("tonnage", needed=kind is not None)
    jets = sum(bool(_JUMP_JET.match(line)) for line in blocks.equipment()) if is_vehicle else 0
    return Design(
        chassis=chassis,
        model=blocks.spot("Model").name("<Model>", blocks.text("Model")),
        kind=kind,
        tons=blocks.spot("tonnage").tons("<tonnage>", tonnage) if tonnage else None,
        tech=tech_base(blocks.spot("type"), "<type>", base) if (base := blocks.text("type")) else None,
        walk=blocks.whole("cruiseMP"),
        jump=jets if is_vehicle else blocks.whole("jumpingMP") or 0,
        rides=is_squad and _can_ride(blocks),
        number=list_number(blocks.text("mul id:")),
        build=Build(
            motion=blocks.spot("motion_type").name("<motion_type>", blocks.text("motion_type")),
            troopers=blocks.whole("Trooper Count") or 0,
            bins=tuple(bins_among(BODY, blocks.lines("Body Equipment")[:BODY_SLOTS])) if is_vehicle else (),
        ),
    )


def _can_ride(blocks: Blocks) -> bool:
    """Four-legged and assault suits never can. The buyer has the last word on the others."""
    return blocks.text("chassis").lower() != "quad" and blocks.text("weightclass") != str(ASSAULT_SUIT)
