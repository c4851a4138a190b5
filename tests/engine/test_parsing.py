"""Complaints about data, and descriptions of fields."""

from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from wartable.engine.fields import about, fields_of
from wartable.engine.parsing import Name, parse
from wartable.engine.refusals import Malformed, Refused
from wartable.engine.words import counted, listed


class Ship(Struct, forbid_unknown_fields=True):
    name: Name
    size: Literal["small", "very_big"] = "small"
    guns: Annotated[int, Meta(ge=0, le=9), about("Guns", "Working ones.", example=2)] = 0


class Fleet(Struct, forbid_unknown_fields=True):
    ships: list[Ship] = []
    reserve: dict[str, Ship] = {}
    flagship: Ship | None = None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected a table of fields, got a list."),
        ({"ships": [{"name": "A"}, {}]}, "ships no. 2: the field name is missing."),
        ({"ships": [{"name": "A", "guns": 10}]}, "ships no. 1, guns: expected a whole number of at most 9."),
        ({"reserve": {"a": {"name": "A", "size": "huge"}}}, "reserve, size: 'huge' isn't one of small or very_big."),
        ({"flagship": {"name": "A", "gnus": 1}}, "flagship: there is no field gnus. Did you mean guns?"),
        ({"x": 1}, "there is no field x. It has ships, reserve and flagship."),
    ],
)
def test_a_complaint_names_the_field(data, message):
    with pytest.raises(Malformed) as caught:
        parse(data, Fleet, "The fleet", "a.rule")

    assert (str(caught.value), caught.value.rule) == (f"The fleet: {message}", "a.rule")


WORDS = st.sampled_from(["ships", "reserve", "flagship", "name", "size", "guns", "` - at `$.x"]) | st.text(max_size=5)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@settings(deadline=None, database=None, derandomize=True)
@given(ANYTHING, st.booleans())
def test_any_data_is_parsed_or_refused(data, from_text):
    try:
        assert isinstance(parse(data, Fleet, "The fleet", "a.rule", from_text=from_text), Fleet)
    except Malformed as refusal:
        assert refusal.reason.startswith("The fleet")


def test_fields_describe_themselves():
    name, size, guns = fields_of(Ship)

    assert (name.title, name.kind, name.required) == ("Name", "text", True)
    assert (size.kind, size.choices) == ("choice", {"small": "Small", "very_big": "Very big"})
    assert (guns.kind, guns.help, guns.default, guns.example) == ("whole", "Working ones.", 0, 2)


@pytest.mark.parametrize(("reason", "cited"), [("No.", "No (Movement)."), ("Why?", "Why? (Movement)")])
def test_a_citation_ends_the_reason(reason, cited):
    refusal = Refused(reason, "a.rule")
    refusal.citation = "Movement"

    assert str(refusal) == cited


def test_words():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [counted(number, "ton") for number in (1, 0.5, 2.0, 1234567)] == [
        "1 ton",
        "0.5 tons",
        "2 tons",
        "1234567 tons",
    ]
