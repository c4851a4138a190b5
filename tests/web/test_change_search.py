"""Finding a figure in the lab by plain words."""

import pytest

from wartable.web.lab.change_search import Change, found

CHANGES = [
    Change("tables.prices.protomech", "Prices", "ProtoMech price: 50"),
    Change("tables.prices.mech_75", "Prices", "75 t 'Mech price: 150"),
    Change("tables.prices.mech_50", "Prices", "50 t 'Mech price: 100"),
    Change("tables.prices.battle_armor", "Prices", "Battle armor price: 10"),
    Change("tables.starting_wp", "Warchests", "Opening WP: 200"),
]


@pytest.mark.parametrize(
    ("query", "places", "said"),
    [
        ("price of a 50 t mech", [2, 0], "2 found."),
        ("armour", [3], "1 found."),
        ("Mechs", [0, 1, 2], "3 found."),
        ("cost of a 50 ton mech", [2, 0], "Nothing has every word. These come nearest."),
        ("starting money", [4], "Nothing has every word. These come nearest."),
        ("xyzzy", [], "Nothing fits. Try other words."),
        ("", [0, 1, 2, 3, 4], ""),
    ],
)
def test_a_search_needs_not_the_labels_very_words(query, places, said):
    result = found(CHANGES, query, "")
    assert (result["changes"], result["found"]) == ([CHANGES[place] for place in places], said)
