"""How a spreadsheet's kind is known."""

import re

import pytest

import wartable
from wartable.formats.spreadsheets import all_layouts


def test_a_file_of_no_known_kind_is_refused(read):
    with pytest.raises(wartable.Refused) as caught:
        read("Milk,Eggs\n1,6")
    assert re.search(r"(It|ours\.csv) has the headings of none of the templates\.", caught.value.reason)


@pytest.mark.parametrize("kind", all_layouts())
def test_a_template_is_known_by_its_header_in_both_formats(run, kind):
    run("template", kind, "a.csv")
    run("template", kind, "a.xlsx")

    assert run.json("read", "a.csv") == run.json("read", "a.xlsx") == run.json("read", "a.csv", "--kind", kind)
    assert f"({kind})" in run("read", "a.csv")
    assert "exists already" in run.error("template", kind, "a.csv")
