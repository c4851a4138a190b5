"""An order of a fight, inside an order of the campaign."""

import re

import pytest

import wartable


@pytest.mark.parametrize(
    ("inner", "hint"),
    [
        ({"type": "attack", "targt": "Atlas"}, "Did you mean target?"),
        ({"type": "attack", "target": "Atlas", "style": "kick"}, "isn't one of death_from_above, melee_weapon"),
        ({"type": "atack"}, "isn't one of attack, block"),
    ],
)
def test_a_complaint_about_an_order_inside_another_is_about_the_right_one(inner, hint):
    with pytest.raises(wartable.Refused, match=re.escape(hint)):
        wartable.new("nachtfalke").submit("Red", {"type": "in_fight", "node": "Hugin", "order": inner})
