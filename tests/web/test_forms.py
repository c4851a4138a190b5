import pytest
from django.http import QueryDict

from wartable import Refused
from wartable.web.forms import read_form


@pytest.mark.usefixtures("served")
class TestReadForm:
    def test_dotted_names_nest_and_numbers_make_lists(self):
        form = QueryDict('_order={"type":"x"}&a.b=1&rows.10.n=late&rows.2.n=early&tags[]=p&tags[]=&tags[]=q&empty=+')
        assert read_form(form) == {
            "type": "x",
            "a": {"b": "1"},
            "rows": [{"n": "early"}, {"n": "late"}],
            "tags": ["p", "q"],
        }

    def test_a_field_left_as_it_was_overwrites_nothing(self):
        assert read_form(QueryDict("name=Atlas&_was.name=Atlas&node=Hugin&_was.node=Volund")) == {"node": "Hugin"}

    def test_a_ticked_box_beats_its_hidden_twin(self):
        assert read_form(QueryDict("omni=false&omni=true")) == {"omni": "true"}

    @pytest.mark.parametrize("query", ["_order=[", "_order=3", "a=1&a.b=2"])
    def test_nonsense_is_refused(self, query):
        with pytest.raises(Refused, match="can't be read"):
            read_form(QueryDict(query))
