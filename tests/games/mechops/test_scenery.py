"""How zones and units look."""

from importlib.resources import files

import pytest
from msgspec import convert

from tests.games.mechops.helpers import CARD
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.scenes import Zone
from wartable_games.mechops.web.scenery import GROUNDS, LANDMARKS, Look, look_of, silhouette_of


@pytest.mark.parametrize(
    ("zone", "look"),
    [
        (Zone("Somewhere"), Look("grass", None)),
        (Zone("North", ("Lots of Trees",)), Look("woods", None)),
        (Zone("Bottomless Lake", ("Lots of Trees",)), Look("water", None)),
        (Zone("THE MARSHES"), Look("marsh", None)),
        (Zone("Season's end"), Look("grass", None)),
        (Zone("Lake view", terrain="hill"), Look("hills", None)),
        (Zone("Fuel depot", terrain="rough"), Look("yard", "tanks")),
    ],
)
def test_a_zone_looks_like_its_terrain_then_its_name_then_its_aspects(zone, look):
    assert look_of(zone) == look


@pytest.mark.parametrize(
    ("name", "weight", "shape"),
    [("Heavy trooper", "heavy", "heavy-mech"), ("Light vehicle", "light", "light-tank"), ("VTOL", "light", "vtol")],
)
def test_a_unit_is_a_mech_of_its_weight_unless_its_card_names_another_kind(name, weight, shape):
    assert silhouette_of(convert(CARD | {"name": name, "weight": weight}, Card)) == shape


def test_every_ground_and_landmark_is_drawn():
    sprite = (files("wartable_games.mechops.web") / "static/mechops/scenery.svg").read_text()
    assert [name for name in ("grass", *GROUNDS, *LANDMARKS) if f'id="{name}"' not in sprite] == []
