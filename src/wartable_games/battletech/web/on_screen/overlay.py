"""What a panel draws on the map, and where a tap on the map then leads."""

from collections.abc import Collection

from msgspec import Struct

from wartable.hexes.grid import Hex
from wartable.web.hexes.view import Area, Arrow, Label, Line
from wartable_games.battletech.rules.state import Place, Unit


class Overlay(Struct, kw_only=True):
    chosen: Unit | None = None
    planned: Place | None = None  # where the chosen unit would end up
    target: Unit | None = None
    links: dict[str, str] = {}  # by unit: where a tap on its token leads
    areas: list[Area] = []
    labels: list[Label] = []
    lines: list[Line] = []
    arrows: list[Arrow] = []
    focus: list[Hex] = []
    pick_url: str = ""
    pickable: Collection[Hex] = ()
