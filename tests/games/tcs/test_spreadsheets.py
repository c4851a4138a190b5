"""Profiles in spreadsheets."""

import pytest

import wartable

PROFILE = "Profile,Kind,Points,Accuracy,Agility,Hull,Weapon,Base Damage,Reach,At Range 2\n"


def test_a_profile_goes_on_under_an_empty_name_or_the_same_one(read):
    rows = "Tank,vehicle,30,1,5,8,Cannon,4,3,-1\n,,,,,,Flamer,2,1\nTank,,,,,,Mortar,1,2\nCar,vehicle,9,0,7,2,Gun,1,2"
    tank, car = read(PROFILE + rows)["profiles"]

    assert [weapon["name"] for weapon in tank["weapons"]] == ["Cannon", "Flamer", "Mortar"]
    assert (tank["range_modifiers"], car["hull"], len(car["weapons"])) == ([0, -1, 0], 2, 1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PROFILE + "Tank,vehicle,30,1,5,8", "row 2: the profile needs a row with a Weapon."),
        (PROFILE + "Tank,vehicle,30,1,5,,Cannon,4,3", "row 2: Tank needs a hull."),
        (PROFILE + "Tank,vehicle,30,1,5,8,Cannon,4,3,99", "row 2: At Range 2: expected a whole number of at most 40."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_profile_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason
