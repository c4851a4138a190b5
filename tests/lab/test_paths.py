"""The short ways to name a value, and what the lab calls it."""

import pytest

from tests.installed import case, needs
from wartable.engine.refusals import WartableError
from wartable.lab.variants import Variant
from wartable.registry import rule_set


def demo(game):
    return Variant.of(game, rule_set(game).shipped_setup("demo"))


@pytest.mark.parametrize(
    ("game", "path", "label"),
    [
        case("mechops", "sides.Red.units.Ferret.card.armor", "Ferret's armor (Red): 3"),
        case("mechops", "sides.1.units.*.gunnery", "Every unit's gunnery (Red): 3"),
        case("nachtfalke", "prices.battle_armor.clan", "Battle armor price, Clan: 3"),
        case("operators", "pinning_range", "Inches within which a defender pins prisoners: 3"),
    ],
)
def test_a_change_is_named_in_words(game, path, label):
    assert demo(game).changed({path: 3}).label == label


@needs("operators")
def test_an_ending_is_enough_if_only_one_value_has_it():
    assert demo("operators").changed({"pinning_range": 3}).setup["numbers"]["pinning_range"] == 3


@needs("mechops")
def test_an_ending_that_several_values_have_is_refused():
    with pytest.raises(WartableError, match="8 values end in 'armor'"):
        demo("mechops").changed({"armor": 3})
