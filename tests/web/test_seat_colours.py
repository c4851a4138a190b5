"""The style sheets' seat colours can be told apart, also by the colour-blind.

A distance is in Oklab, times 100: about 2 is just noticeable. Colour blindness is simulated with the matrices of
Machado, Oliveira and Fernandes (2009), at full severity.
"""

import re
from itertools import combinations, product
from math import cbrt, dist
from pathlib import Path

import pytest

import wartable.web
from wartable.engine.colours import COLOURS

STATIC = Path(wartable.web.__file__).with_name("static")
THEME, MAP = ((STATIC / name).read_text(encoding="utf-8") for name in ("wartable/theme.css", "hexes/map.css"))
SEATS = dict(re.findall(r"\.(\w+) \{ --seat: (#\w+);", THEME))
INKS = dict(re.findall(r"\.(\w+) \{ --seat: #\w+; --on-seat: (#\w+);", THEME))
# The accent, the focus ring by day and by night, and the marks on a map.
HIGHLIGHTS = sorted(set(re.findall(r"--(?:brass|link|mark): (#\w+);", THEME + MAP)))
CARDS = re.findall(r"--card: (#\w+);", THEME)
FIRST_SIX = COLOURS[:6]

SIGHTS = {
    "full colour": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.1523, 1.0526, -0.2049), (0.1145, 0.7863, 0.0992), (-0.0039, -0.0481, 1.0520)),
    "deuteranopia": ((0.3673, 0.8606, -0.2280), (0.2801, 0.6725, 0.0474), (-0.0118, 0.0429, 0.9689)),
    "tritanopia": ((1.2555, -0.0767, -0.1788), (-0.0784, 0.9308, 0.1476), (0.0047, 0.6914, 0.3039)),
}
TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))
TO_LUMINANCE = ((0.2126, 0.7152, 0.0722),)

every_sight = pytest.mark.parametrize("sight", SIGHTS)


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def linear(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    channels = (byte / 255 for byte in bytes.fromhex(digits))
    return [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]


def seen(colour, sight):
    light = [min(max(each, 0), 1) for each in times(SIGHTS[sight], linear(colour))]
    return times(TO_OKLAB, [cbrt(each) for each in times(TO_CONES, light)])


def closer_than(least, pairs, sight):
    apart = {(a, b): 100 * dist(seen(SEATS.get(a, a), sight), seen(SEATS.get(b, b), sight)) for a, b in pairs}
    return {pair: round(distance, 1) for pair, distance in apart.items() if distance < least}


def test_the_simulation_confuses_red_with_green():
    assert closer_than(5, [("#cc4444", "#668822")], "deuteranopia")
    assert not closer_than(20, [("#cc4444", "#668822")], "full colour")


@every_sight
def test_seats_differ_from_each_other(sight):
    assert closer_than(10, combinations(FIRST_SIX, 2), sight) == {}
    assert closer_than(5, combinations(COLOURS, 2), sight) == {}


@every_sight
def test_seats_differ_from_the_highlights(sight):
    assert len(HIGHLIGHTS) >= 7
    assert closer_than(6, product(FIRST_SIX, HIGHLIGHTS), sight) == {}
    assert closer_than(4, product(COLOURS, HIGHLIGHTS), sight) == {}


@every_sight
def test_seats_stand_out_from_a_light_and_a_dark_card(sight):
    assert len(CARDS) == 2
    assert closer_than(12, product(COLOURS, CARDS), sight) == {}


@pytest.mark.parametrize("colour", COLOURS)
def test_text_on_a_seats_colour_has_the_contrast_that_wcag_asks_for(colour):
    darker, lighter = sorted(times(TO_LUMINANCE, linear(each[colour]))[0] + 0.05 for each in (SEATS, INKS))
    assert lighter / darker >= 4.5
