"""A table's ground and scenery as an SVG file, with the groups #ground and #scenery. Its y runs down.

It only decorates: the page draws each piece's exact outline, and all of a piece's scenery lies within that.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, hypot
from random import Random

from wartable.tabletop.plane import contains, gap_to_edge, outline, sides, signed_area
from wartable.tabletop.shapes import Field, Piece, Point

MOST_MARKS = 1_500  # of one sort
MOST_TREES = 150  # in one wood; a larger wood has larger trees
TREE_SPACING = 1.25  # inches
THICKEST_WALL = 1.5

DOT, TUFT, RIPPLE = "h0", "l-.14-.2m.14 .2v-.3m0 .3 .15-.2", "q.5-.25 1 0t1 0"
# What is scattered on each ground: its shape, how many to the square inch, its colour and the width of its line.
MARKS = {
    "grass": ((DOT, 0.8, "#3d5a2455", 0.1), (TUFT, 0.22, "#44632a99", 0.05), (DOT, 0.12, "#e9e6a899", 0.09)),
    "sand": ((DOT, 0.8, "#7a5c3050", 0.08), (RIPPLE, 0.06, "#96744255", 0.07), (TUFT, 0.02, "#6d6a35aa", 0.05)),
    "snow": ((DOT, 0.4, "#8ba3ba55", 0.08), (RIPPLE, 0.05, "#9fb6cc66", 0.09), (TUFT, 0.02, "#5c6a66aa", 0.04)),
    "space": ((DOT, 0.5, "#e8eeff77", 0.06), (DOT, 0.08, "#e8eeffcc", 0.11), (DOT, 0.012, "#ffe9c4", 0.19)),
}
LEAVES = {  # in shade, in the open and in the sun
    "grass": ("#24491f", "#3b7030", "#62994a"),
    "sand": ("#44501f", "#68772f", "#94a04c"),
    "snow": ("#1f4038", "#37635a", "#e8f1f5"),
}
CROWN = "M0-.8" + "".join(
    f"a.42 .42 0 0 1 {step}" for step in (".63 .3", ".15 .68", "-.43 .54", "-.7 0", "-.43-.54", ".15-.68", ".63-.3")
)


def look_of(piece: Piece) -> str:
    """What blocks is a wall or a building if all its corners are square, and otherwise a rock."""
    if piece.kind == "woods":
        return "trees"
    ring = _ring(piece.points)
    if any(abs(ax * bx + ay * by) > 0.05 for (ax, ay), (bx, by) in sides(_inward(ring))):
        return "rock"
    return "wall" if _shortest_side(ring) <= THICKEST_WALL else "building"


def painting(table: tuple[Field, str]) -> str:
    """Of a table and its ground."""
    field, ground = table
    scatter = Random(0)
    pieces = sorted(field.pieces, key=lambda piece: piece.kind != "woods")
    scenery = "".join(
        _scenery(look_of(piece), _ring([(x, field.height - y) for x, y in piece.points]), ground, scatter)
        for piece in pieces
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {field.width:g} {field.height:g}">'
        f'<g id="ground" fill="none" stroke-linecap="round">{"".join(_marks(field, ground, scatter))}</g>'
        f'<g id="scenery" stroke-linecap="round" stroke-linejoin="round">{scenery}</g></svg>'
    )


def _marks(field: Field, ground: str, scatter: Random) -> Iterator[str]:
    for shape, density, colour, width in MARKS[ground]:
        count = round(min(field.width * field.height * density, MOST_MARKS))
        spots = ((scatter.uniform(0, field.width), scatter.uniform(0, field.height)) for _ in range(count))
        path = "".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in spots)
        yield f'<path stroke="{colour}" stroke-width="{width}" d="{path}"/>'


def _scenery(look: str, ring: list[Point], ground: str, scatter: Random) -> str:
    if ground == "space":
        return "" if look == "trees" else _rock(ring, scatter) + _craters(ring, scatter)
    if look == "trees":
        return _trees(ring, LEAVES[ground], scatter)
    if look == "rock":
        return _rock(ring, scatter)
    return _wall(ring) if look == "wall" else _roof(ring)


def _ring(points: Sequence[Point]) -> list[Point]:
    """Without repeats, and with a positive area."""
    ring = [point for point, following in sides(points) if point != following]
    return ring if signed_area(ring) > 0 else ring[::-1]


def _inward(ring: list[Point]) -> list[Point]:
    """For each side, the direction into the piece."""
    return [((a[1] - b[1]) / length, (b[0] - a[0]) / length) for a, b in sides(ring) for length in [dist(a, b) or 1]]


def _shortest_side(ring: list[Point]) -> float:
    return min(dist(*side) for side in sides(ring))


def _inset(ring: list[Point], inches: float) -> list[Point]:
    """Each corner moved in, to that far from both its sides; but no farther than stays inside."""
    shape, inward, corners = outline(ring), _inward(ring), []
    for (x, y), (ax, ay), (bx, by) in zip(ring, [inward[-1], *inward[:-1]], inward, strict=True):
        reach = inches / max(1 + ax * bx + ay * by, 0.5)
        moved = x + (ax + bx) * reach, y + (ay + by) * reach
        corners.append(moved if contains(shape, *moved) else (x, y))
    return corners


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) + "z"


def _slopes(foot: list[Point], top: list[Point]) -> str:
    """A face for each side, lit from the upper left."""
    faces = []
    for (a, b), (c, d), (x, y) in zip(sides(foot), sides(top), _inward(foot), strict=True):
        light = 0.5 * x + 0.85 * y
        paint = f'fill="{"#fff" if light > 0 else "#000"}" fill-opacity="{abs(light) * 0.3:.2f}"'
        faces.append(f'<path {paint} d="{_path((a, b, d, c))}"/>')
    return f'<g stroke="#0004" stroke-width=".05">{"".join(faces)}</g>'


def _thickness(ring: list[Point]) -> float:
    return 2 * signed_area(ring) / sum(dist(*side) for side in sides(ring))


def _rock(ring: list[Point], scatter: Random) -> str:
    """Two tiers of uneven crags."""
    top = _inset(ring, min(_thickness(ring) * 0.7, _shortest_side(ring) * 0.6))
    ribs = [
        (_between(*foot, share), _between(*crest, share))
        for foot, crest in zip(sides(ring), sides(top), strict=True)
        for share in (0, scatter.uniform(0.35, 0.65))
    ]
    ledge, peak = ([_between(*rib, scatter.uniform(*span)) for rib in ribs] for span in ((0.2, 0.55), (0.7, 1)))
    return _slopes([foot for foot, _ in ribs], ledge) + _slopes(ledge, peak) + f'<path fill="#fff3" d="{_path(peak)}"/>'


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _roof(ring: list[Point]) -> str:
    rise = _shortest_side(ring) / 2
    courses = "".join(_path(_inset(ring, rise * course / 5)) for course in range(1, 5))
    ridge = _inset(ring, rise)
    return (
        f'{_slopes(ring, ridge)}<path fill="none" stroke="#0003" stroke-width=".04" d="{courses}"/>'
        f'<path fill="none" stroke="#fff7" stroke-width=".12" d="{_path(ridge)}"/>'
    )


def _wall(ring: list[Point]) -> str:
    top = _inset(ring, _shortest_side(ring) / 4)
    joints = f'stroke-width="{_shortest_side(ring) / 2:.2f}" stroke-dasharray=".05 .6" stroke-linecap="butt"'
    return f'{_slopes(ring, top)}<path fill="none" stroke="#0005" {joints} d="{_path(top)}"/>'


def _spots(ring: list[Point], spacing: float, scatter: Random) -> Iterator[tuple[float, float, float]]:
    """Points scattered inside, each with its distance from the edge."""
    shape, (xs, ys) = outline(ring), zip(*ring, strict=True)
    rows, columns = (range(int((max(axis) - min(axis)) / spacing) + 1) for axis in (ys, xs))
    for row, column in product(rows, columns):
        x = min(xs) + spacing * (column + row % 2 / 2 + scatter.uniform(0.05, 0.45))
        y = min(ys) + spacing * (row + scatter.uniform(0.3, 0.7))
        if contains(shape, x, y):
            yield x, y, min(gap_to_edge(edge, x, y) for edge in shape.edges)


def _spacing(ring: list[Point], least: float) -> float:
    xs, ys = zip(*ring, strict=True)
    return max(least, hypot(max(xs) - min(xs), max(ys) - min(ys)) / (2 * MOST_TREES) ** 0.5)


def _trees(ring: list[Point], leaves: tuple[str, str, str], scatter: Random) -> str:
    spacing, trees = _spacing(ring, TREE_SPACING), []
    for x, y, room in _spots(ring, spacing, scatter):
        size = min(spacing * scatter.uniform(0.62, 0.9), room)
        if size > spacing / 4:
            trees.append(
                f'<g transform="translate({x:.2f} {y:.2f}) scale({size:.2f})">'
                f'<path fill="{leaves[0]}" stroke="#0004" stroke-width=".12" d="{CROWN}"/>'
                f'<path fill="{leaves[1]}" transform="matrix(.8 0 0 .8 -.08 -.11)" d="{CROWN}"/>'
                f'<path fill="{leaves[2]}" transform="matrix(.36 .2 -.2 .36 -.2 -.27)" d="{CROWN}"/></g>'
            )
    return "".join(trees)


def _craters(ring: list[Point], scatter: Random) -> str:
    spots = _spots(ring, _spacing(ring, 1), scatter)
    craters = ((x, y, min(scatter.uniform(0.1, 0.4), room / 2)) for x, y, room in spots)
    circles = "".join(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"/>' for x, y, radius in craters)
    return f'<g fill="#0004" stroke="#fff3" stroke-width=".06">{circles}</g>'
