"""A board and its units as the parts of a `HexMap`."""

from django.utils.html import format_html

from wartable.hexes.grid import COMPASS, Hex
from wartable.web.hexes.view import HexMap, Token
from wartable.web.scenery_files import scenery_url
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.web.terrain import drawing

# Seen from above, facing north: what stays with the facing, and what turns with a torso or a turret.
FEET = "M-9-3h6v15h-6zM3-3h6v15H3z"
MECHS = {  # by the most that each weighs
    35: ("M-7 0h4v12h-4zM3 0h4v12H3z", "M-11-9h3v13h-3zM8-9h3v13H8zM0-12l7 8v8H-7v-8z"),
    55: (FEET, "M-14-12h4v16h-4zM10-8h4v12h-4zM-10-5h20v10h-20zM-4-10h8v9h-8z"),
    75: (FEET, "M-16-11h5v17h-5zM11-11h5v17h-5zM-11-7h22V7h-22zM-10-12h6v8h-6zM0-12l4 4v7h-8v-7z"),
    999: (
        "M-11 0h8v15h-8zM3 0h8v15H3z",
        "M-18-9h6V8h-6zM12-9h6V8h-6zM-12-8h24V9h-24zM-11-15h4v10h-4zM7-15h4v10H7zM-5-12H5v11H-5z",
    ),
}
QUAD_LEGS = "M-13-14h6v9h-6zM7-14h6v9H7zM-13 6h6v9h-6zM7 6h6v9H7z"
TURRET = "M-1.5-18h3v16h-3zM-5-4H5V7H-5z"
HULLS = {
    "wheeled": "M-12-11h4v8h-4zM8-11h4v8H8zM-12 4h4v8h-4zM8 4h4v8H8zM-5-14H5l3 4v24H-8v-24z",
    "hover": "M-11-4a11 11 0 0 1 22 0v14l-4 4H-7l-4-4z",
    "tracked": "M-12-13h5v26h-5zM7-13h5v26H7zM-7-11H7v23H-7z",
}
TROOPER = "m-5 0h10v5h-10zm2-1a3 3 0 1 1 6 0 3 3 0 0 1-6 0z"
OTHERS = {
    "vtol": ("M0-14q6 3 5 12L1 6v8h5v3H-6v-3h5V6l-4-8q-1-9 5-12z", "M-13-13l2-2 24 22-2 2zM13-13l-2-2-24 22 2 2z"),
    "battle_armor": ("".join(f"M{x} {y}{TROOPER}" for x, y in ((0, -10), (-9, 0), (9, 0), (0, 9))), ""),
    "protomech": ("M-5 1h3v9h-3zM2 1h3v9H2z", "M-9-7l4 4H5l4-4v9L4 5h-8l-5-3zM0-9l3 4-3 4-3-4z"),
}
PRONE = "M-4-16h8v6h-8zM-8-9H8V4H-8zM-9-9l-7 8 3 3 5-6zM9-9l7-5 2 4-9 6zM-7 5h6l-3 12h-6zM1 5h6l3 12H4z"


def empty_map(board: Board, name: str = "The map") -> HexMap:
    """Add what is on it with `msgspec.structs.replace`."""
    name = f"{name}, {board.width} by {board.height} hexes"
    return HexMap(name=name, columns=board.width, rows=board.height, scenery=scenery_url(drawing, board))


def token(
    unit: Unit,
    key: str,
    place: Hex,
    facing: int,
    *,
    prone: bool = False,
    twist: int = 0,
    style: str = "",
    url: str = "",
) -> Token:
    """`twist` is in hexsides, clockwise."""
    design, sheet = unit.design, unit.sheet
    lower, upper = (PRONE, "") if prone else _silhouette(design)
    left, full = (sum(each.armor.values()) + sum(each.structure.values()) for each in (sheet, design))
    return Token(
        key=key,
        name=f"{unit.name}, {unit.seat}, {'prone ' * prone}in {place}, facing {COMPASS[facing]}",
        seat=unit.seat,
        place=place,
        facing=None if design.kind == "battle_armor" else facing,
        figure=format_html('<path d="{}"/><path d="{}" transform="rotate({})"/>', lower, upper, 60 * twist),
        caption=_caption(unit.name),
        health=left / full,
        style=style,
        url=url,
    )


def _caption(name: str) -> str:
    """Its first word, and the number that tells it from its twins."""
    first, *others = name.split()
    numbers = [number for word in others if (number := word.strip("#()")).isdigit()]
    return " ".join([first, *numbers[-1:]])


def _silhouette(design: Design) -> tuple[str, str]:
    if design.kind == "vehicle":
        return HULLS.get(design.motion, HULLS["hover"]), TURRET if "TU" in design.structure else ""
    if design.kind != "mech":
        return OTHERS[design.kind]
    legs, torso = next((shape for tons, shape in MECHS.items() if design.tons <= tons))
    return QUAD_LEGS if design.motion == "quad" else legs, torso
