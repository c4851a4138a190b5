from itertools import product

from wartable.hexes.arcs import arc, arc_at
from wartable.hexes.grid import FACINGS, coordinates, distance, neighbours, rectangle
from wartable.hexes.lines import lines
from wartable.hexes.masks import bits, holds, mask_of, ray, ring

CORNERS = ("0101", "0201", "0198", "9801", "9898")


def test_each_hex_of_the_largest_map_and_its_rim_has_a_bit_of_its_own():
    places = {*rectangle(98, 98), *(each for corner in CORNERS for each in neighbours(corner))}

    assert len({bits[place] for place in places}) == len(places) and min(bits[place] for place in places) >= 0


def test_a_ring_holds_the_neighbours():
    assert {place for place in rectangle(9, 9) if holds(ring("0505"), place)} == set(neighbours("0505"))


def test_a_ray_agrees_with_the_lines_and_arcs_between_its_ends():
    for start, end in product((*CORNERS, "0505"), (*rectangle(8, 8), *CORNERS)):
        between = ray(start, end)

        assert [way << bits[start] + between.lowest for way in between.ways] == list(map(mask_of, lines(start, end)))
        across, down = (abs(one - other) for one, other in zip(coordinates(start), coordinates(end), strict=True))
        assert between.hexes == distance(start, end) == across + max(0, down - across) // 2
        for facing, front in product(FACINGS, (30, 60, 90)) if start != end else ():
            assert arc_at(between.bearing - 60 * facing, front, 150) == arc(start, facing, end, front, 150)
