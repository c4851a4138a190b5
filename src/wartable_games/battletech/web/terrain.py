"""A board, drawn. The light comes from the north-west, and the colours are in terrain.toml."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import Any

from wartable.engine.reference import shipped_toml
from wartable.hexes.grid import FACINGS, neighbour
from wartable.web.hexes.grid import SIDES, Point, centre, contour, outline, rim, stamped
from wartable.web.hexes.scenery import hexsides, scenery
from wartable_games.battletech.rules.ground.boards import Board, Terrain

INK, SHADOW = "#1d2418", "#101820"
LIGHT_TREES = (((-12, -5), (9, -8), (2, 9)), ((-10, 6), (-2, -9), (13, 4)), ((-13, -2), (7, -9), (9, 8)))
HEAVY_TREES = ((-10, -13), (9, -14), (-18, 1), (0, -1), (18, 0), (-9, 13), (10, 13))
STONES = (
    "m-17 0 4-8 8 1 3 8zm19-7 5-7 7 3 1 6zm-3 19 3-8 9-1 4 9z",
    "m-14-7 5-7 8 3v6zm17 9 4-9 9 2 3 8zm-18 9 3-6 7 1 2 6z",
)
DEBRIS = "m-17-4 9-5 3 5-9 5zm18-9 10 3-1 5-10-3zm6 13 9 2-2 8-9-2zm-17 7 7-2 2 7-7 2zm6-9h5v4h-5z"
TUFT, RIPPLE = "l-2-4m4 4v-6m2 6 2-4", "m-12-3q3-3 6 0t6 0m2 8q3-3 6 0t6 0"


@cache
def _colours() -> dict[str, Any]:
    return shipped_toml("wartable_games.battletech.web", "terrain.toml")


def drawing(board: Board) -> str:
    """An SVG file."""
    layers = (_land, _surfaces, _water, _grid, _roads, _stones, _woods, _buildings, _figures)
    return scenery(board.width, board.height, "".join(part for layer in layers for part in layer(board)), INK)


def _where(board: Board, holds: Callable[[Terrain], object]) -> list[Point]:
    return [centre(place) for place, here in board.terrain.items() if holds(here)]


def _of(board: Board, ground: str) -> list[Point]:
    return _where(board, lambda here: here.ground == ground)


def _scatter(point: Point) -> int:
    """A number that looks random, and is always the same for a hex."""
    return (point[0] * 7919 + point[1] * 104729) ** 2 % 1009


def _path(
    path: str, fill: str = "none", stroke: str = "", width: float = 1, shift: Point = (0, 0), more: str = ""
) -> str:
    line = f' stroke="{stroke}" stroke-width="{width}"' if stroke else ""
    moved = ' transform="translate({} {})"'.format(*shift) if any(shift) else ""
    return f'<path d="{path}" fill="{fill}"{line}{moved} {more}/>' if path else ""


def _land(board: Board) -> Iterator[str]:
    """Each level lies on the one below, with a lit edge and a shadow."""
    palette = _colours()["landscapes"][board.landscape]
    levels = sorted({here.level for here in board.terrain.values()})
    datum = 0 if levels[0] <= 0 <= levels[-1] else levels[0]

    def colour(level: int) -> str:
        shades = palette["levels"] if level >= datum else ["", *_colours()["pits"]]
        return str(shades[min(abs(level - datum), len(shades) - 1)])

    yield _path(outline(_where(board, bool)), colour(levels[0]))
    for level in levels[1:]:
        places = [centre(place) for place, here in board.terrain.items() if here.level >= level]
        edge = contour(places, rim(board.width, board.height))
        yield _path(edge, f"{SHADOW}48", f"{SHADOW}20", 6, (3, 4)) + _path(edge, "#fff8", shift=(-2, -2))
        yield _path(edge, colour(level), palette["contour"], 1.3)
    bare = _where(board, lambda here: here.ground == "clear" and not here.road and not here.crops)
    tufts = [(x + luck % 27 - 13, y + luck % 19 - 8) for x, y in bare if (luck := _scatter((x, y))) % 5 < 2]
    yield _path(stamped(RIPPLE if palette.get("sandy") else TUFT, tufts), stroke=f"{palette['contour']}55")


def _surfaces(board: Board) -> Iterator[str]:
    fields = _where(board, lambda here: here.crops)
    yield _path(outline(fields), "#e2c65fd0", "#8a7430", 1.5)
    yield _path(stamped("m-20-13h40m-47 13h54m-47 13h40m-34 13h28", fields), stroke="#7d8a2ca0", width=4)
    built, ruins_and_buildings = set(_of(board, "pavement")), _of(board, "building") + _of(board, "rubble")
    for _ in range(2):  # the paving runs on under what stands in it
        built |= {(x, y) for x, y in ruins_and_buildings if any((x + a, y + b) in built for a, b in SIDES)}
    yield _path(outline(sorted(built)), "#bdbcb4", "#83827a", 2)


def _water(board: Board) -> Iterator[str]:
    water, corners = _of(board, "water"), rim(board.width, board.height)
    yield _path(contour(water, corners), stroke="#e6dcae", width=7)
    for depth, colour in enumerate(_colours()["depths"]):
        deep = [centre(at) for at, here in board.terrain.items() if here.ground == "water" and here.depth >= depth]
        yield _path(contour(deep, corners), colour, "" if depth else "#3f7896", 1.5)
    yield _path(stamped(RIPPLE, [point for point in water if _scatter(point) % 3]), stroke="#fff7")


def _grid(board: Board) -> Iterator[str]:
    yield _path(hexsides(board.width, board.height), stroke=f"{INK}40", width=0.8)
    yield _path(outline(_where(board, bool)), stroke=f"{INK}90")


def _roads(board: Board) -> Iterator[str]:
    def course(bridges: bool) -> str:
        roads = ((at, here) for at, here in board.terrain.items() if here.road and (here.bridge is not None) == bridges)
        return "".join(_road(centre(place), here) for place, here in roads)

    square = 'stroke-linecap="butt"'
    roads, bridges = course(False), course(True)
    yield _path(bridges, stroke=f"{SHADOW}60", width=25, shift=(3, 4), more=square)
    yield _path(bridges, stroke="#4a3b2c", width=25, more=square) + _path(
        bridges, stroke="#d9cfba", width=21, more=square
    )
    yield _path(roads, stroke="#d8d2bd", width=17, more=square) + _path(roads + bridges, stroke="#63666a", width=13)
    yield _path(roads + bridges, stroke="#f1e7b8", more='stroke-dasharray="5 8"')


def _road(middle: Point, here: Terrain) -> str:
    """It curves through a hex that it only crosses."""
    x, y = middle
    ends = [(x + across / 2, y + down / 2) for facing, (across, down) in enumerate(SIDES) if here.has_road(facing)]
    if len(ends) != 2:
        return "".join(f"M{x} {y}L{end_x:g} {end_y:g}" for end_x, end_y in ends)
    (start_x, start_y), (end_x, end_y) = ends
    bend_x, bend_y = (2 * x + start_x + end_x) / 4, (2 * y + start_y + end_y) / 4
    return f"M{start_x:g} {start_y:g}Q{bend_x:g} {bend_y:g} {end_x:g} {end_y:g}"


def _stones(board: Board) -> Iterator[str]:
    rough, rubble = _of(board, "rough"), _of(board, "rubble")
    yield _path(contour(rough), "#6b543640") + _path(contour(rubble), "#4a403c55")
    stones = "".join(stamped(STONES[_scatter(point) % len(STONES)], [point]) for point in rough)
    for shapes, colour in ((stones, "#b9b1a0"), (stamped(DEBRIS, rubble), "#c08a72")):
        yield _path(shapes, f"{SHADOW}70", shift=(2, 2)) + _path(shapes, colour, "#4c443a")


def _woods(board: Board) -> Iterator[str]:
    """Light woods are three pale trees, and heavy woods a dark canopy. A tree is a dot, drawn with a wide pen."""
    for ground in ("light_woods", "heavy_woods"):
        places, (floor, edge, crown, lit) = _of(board, ground), _colours()[ground]
        trees = [
            (x + across + (luck + down) % 5 - 2, y + down + (luck + across) % 5 - 2)
            for x, y in places
            for luck in [_scatter((x, y))]
            for across, down in (HEAVY_TREES if ground == "heavy_woods" else LIGHT_TREES[luck % len(LIGHT_TREES)])
        ]
        dots = stamped("h.1", trees)
        yield _path(contour(places), floor) + _path(dots, stroke=f"{SHADOW}50", width=19, shift=(3, 3))
        yield _path(dots, stroke=edge, width=20) + _path(dots, stroke=crown, width=16, shift=(-1, -1))
        yield _path(dots, stroke=lit, width=8, shift=(-3, -3))


def _buildings(board: Board) -> Iterator[str]:
    """Neighbours of one height are one building. A taller one has a darker roof and a longer shadow."""
    buildings = {place: here.height for place, here in board.terrain.items() if here.ground == "building"}
    roofs = _colours()["roofs"]
    for height in sorted(set(buildings.values())):
        places = [place for place in buildings if buildings[place] == height]
        plan = "".join(
            _footprint(centre(place), [side for side in FACINGS if buildings.get(neighbour(place, side)) == height])
            for place in places
        )
        reach, roof = min(height, 7), roofs[min(height, len(roofs) - 1)]
        yield _path(plan, f"{SHADOW}50", shift=(3 + reach, 4 + reach))
        yield _path(plan, "#3a3d44", "#23262b", 3, (1 + reach // 3, 2 + reach // 2))
        yield _path(plan, roof, "#23262b", 3) + _path(plan, roof, roof, 0.6)
        yield _path(stamped("m-12-11h24v22h-24z", map(centre, places)), "#ffffff18", "#fff5")


def _footprint(middle: Point, joined: list[int]) -> str:
    """A block, with a wing towards each neighbour that it joins. Every part is drawn clockwise."""
    parts = ["m-17-16h34v32h-34z"]
    for side in joined:
        across, down = SIDES[side]
        aside_x, aside_y = round(-down * 0.3), round(across * 0.3)
        parts.append(f"m{-aside_x} {-aside_y}l{across} {down} {2 * aside_x} {2 * aside_y} {-across} {-down}z")
    for one, other in combinations(joined, 2):
        if other - one == 1:
            (x, y), (next_x, next_y) = SIDES[one], SIDES[other]
            parts.append(f"l{x} {y} {next_x - x} {next_y - y}z")
    return "".join(stamped(part, [middle]) for part in parts)


def _figures(board: Board) -> Iterator[str]:
    """A level is at the foot of its hex, a depth has a D, and a building's height an H."""
    dark: list[tuple[int, int, str]] = []
    light: list[tuple[int, int, str]] = []
    for place, here in board.terrain.items():
        x, y = centre(place)
        is_built = here.ground == "building"
        if is_built or (here.ground == "water" and here.bridge is None):
            light.append(
                (x, y + 4, f"H{here.height}") if is_built else (x, y + 20 - 16 * bool(here.level), f"D{here.depth}")
            )
        if here.surface:
            (light if here.is_wooded or is_built else dark).append((x, y + 22, str(here.surface).replace("-", "−")))
    for figures, ink, halo in ((dark, "#33260f", "#fff9"), (light, "#fff", f"{SHADOW}a0")):
        yield f'<g font-size="12" font-weight="700" fill="{ink}" stroke="{halo}" stroke-width="2" paint-order="stroke">'
        yield from (f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in figures)
        yield "</g>"
