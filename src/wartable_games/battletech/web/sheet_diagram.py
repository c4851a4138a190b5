"""A unit's drawing, with its damage marked on it."""

from collections.abc import Sequence

from msgspec import Struct

from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.terms import REAR_ARMOR
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.battletech.web.sheet_figures import (
    PITCHES,
    Plate,
    Point,
    Trim,
    centred,
    figure_of,
    pips,
    widest_pitch,
)

TORSO_BEHIND = {rear: torso for torso, rear in REAR_ARMOR.items()}
QUAD_LEGS = {"LA": "LF leg", "RA": "RF leg", "LL": "LR leg", "RL": "RR leg"}  # front and rear
PIP_SIZE, RIM = 0.84, 0.17  # as shares of the pitch


class Points(Struct, frozen=True):
    """Of one location's armor, or of its structure."""

    full: int
    left: int
    fresh: int  # of those that are lost

    def spoken(self, what: str) -> str:
        return f"{what} {self.left} of {self.full}" + (f", {self.fresh} just lost" if self.fresh else "")


class Location(Struct, frozen=True):
    code: str
    label: str
    spoken: str
    outline: str
    x: int
    y: int
    armor: Points
    structure: Points
    state: str  # "lost", "breached", "struck" or nothing


class Pips(Struct):
    """SVG paths with a dot for each pip. Those that are left, and those just lost, are drawn over `all`."""

    all: str = ""
    left: str = ""
    fresh: str = ""

    def add(self, places: Sequence[Point], points: Points) -> None:
        lost = max(points.full - points.left, 0)
        self.all += _dots(places)
        self.left += _dots(places[lost:])
        self.fresh += _dots(places[max(lost - points.fresh, 0) : lost])


class Diagram(Struct, frozen=True):
    height: int
    trims: list[Trim]
    locations: list[Location]
    layers: dict[str, Pips]
    pip: str
    inside_pip: str

    @property
    def has_fresh_damage(self) -> bool:
        return any(layer.fresh for layer in self.layers.values())


def _dots(places: Sequence[Point]) -> str:
    path, last = "", None
    for x, y in places:
        path += f"m{x - last[0]:.3g} 0h0" if last and last[1] == y else f"M{x:.4g} {y:.4g}h0"
        last = x, y
    return path


def _points(location: str, full: dict[str, int], now: dict[str, int], before: dict[str, int]) -> Points:
    left = now.get(location, 0)
    return Points(full.get(location, 0), left, max(before.get(location, 0) - left, 0))


def _label(design: Design, code: str) -> str:
    if code in TORSO_BEHIND:
        return f"{TORSO_BEHIND[code]} rear"
    return QUAD_LEGS.get(code, code) if design.motion == "quad" else code


def _location(design: Design, sheet: RecordSheet, before: RecordSheet, plate: Plate) -> Location:
    code, (x, y) = plate.location, plate.label_at
    armor = _points(code, design.armor, sheet.armor, before.armor)
    structure = _points(code, design.structure, sheet.structure, before.structure)
    lost = sheet.has_lost(TORSO_BEHIND.get(code, code))
    facts = ["destroyed" * lost, armor.spoken("armor"), structure.spoken("structure") if structure.full else ""]
    states = {"lost": lost, "breached": structure.left < structure.full, "struck": armor.fresh}
    return Location(
        code,
        _label(design, code),
        f"{location_name(design, code).capitalize()}: {'; '.join(filter(None, facts))}",
        " ".join(f"{across},{down}" for across, down in plate.outline),
        round(x),
        round(y),
        armor,
        structure,
        next((state for state, holds in states.items() if holds), ""),
    )


def diagram_of(design: Design, sheet: RecordSheet, before: RecordSheet) -> Diagram:
    """What has been lost since `before` stands out. A location with more points than fit shows only its numbers."""
    figure = figure_of(design)
    counts = {
        plate: (design.armor.get(plate.location, 0), design.structure.get(plate.location, 0)) for plate in figure.plates
    }
    pitch = min(filter(None, (widest_pitch(plate, *count) for plate, count in counts.items())), default=PITCHES[0])
    plates = (centred(plate, *count, pitch) for plate, count in counts.items())
    located = {plate: _location(design, sheet, before, plate) for plate in plates}
    armor, structure = Pips(), Pips()
    for plate, each in located.items():
        if places := pips(plate, each.armor.full, each.structure.full, pitch):
            armor.add(places[0], each.armor)
            structure.add(places[1], each.structure)
    sizes = (f"{pitch * share:.1f}" for share in (PIP_SIZE, PIP_SIZE - RIM))
    return Diagram(figure.height, figure.trims, [*located.values()], {"armor": armor, "structure": structure}, *sizes)
