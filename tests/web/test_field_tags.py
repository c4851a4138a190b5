from types import SimpleNamespace

import pytest
from django.template import Context, Engine, TemplateSyntaxError
from django.test import RequestFactory

from wartable.engine.parsing import FieldError
from wartable.web.shelf.faults import Fault

pytestmark = pytest.mark.usefixtures("served")  # which sets Django up

NASTY, ESCAPED = '"><b>', "&quot;&gt;&lt;b&gt;"


def drawn(source, posted=None, **values):
    viewer = SimpleNamespace(nonce="", seat_view=SimpleNamespace(seq=0))
    context = Context({"csrf_token": "", "viewer": viewer, **values})
    context.request = RequestFactory().post("/", posted or {})
    return Engine(builtins=["wartable.web.tags", "wartable.web.field_tags"]).from_string(source).render(context)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            '{% number "units.{{ n }}.heat" "Heat" value=0 min=0 required was %}',
            '<label>Heat <input type="number" name="units.3.heat" value="0" min="0" required></label>'
            '<input type="hidden" name="_was.units.3.heat" value="0">',
        ),
        ('{% input "q" "Unit {{ n|add:1 }}" value=None no-label %}', '<input name="q" aria-label="Unit 4">'),
        (
            '{% select "n" "N" options=2|upto value=1 blank="Any" help="Pick" %}',
            '<label>N <select name="n"><option value="">Any</option><option value="0">0</option>'
            '<option value="1" selected>1</option></select><span class="hint">Pick</span></label>',
        ),
        (
            '{% labelled select "n" %} <b>N</b> {% choices %}<option>x</option>{% endlabelled %}',
            '<label><b>N</b> <select name="n"><option>x</option></select></label>',
        ),
        (
            '{% radio "r" "R" value="" checked=(n == 3) disabled=(not n) %}',
            '<label><input type="radio" name="r" value="" checked> R</label>',
        ),
        (
            '{% switch "s" "S" checked=False was %}',
            '<label class="check"><input type="hidden" name="s" value="false">'
            '<input type="checkbox" name="s" value="true"> S</label><input type="hidden" name="_was.s" value="false">',
        ),
    ],
)
def test_a_field_is_drawn_with_its_label(source, expected):
    assert drawn(source, n=3) == expected


@pytest.mark.parametrize("kind", ["input", "number", "file", "textarea", "select", "radio", "checkbox", "switch"])
@pytest.mark.parametrize("flag", ["was", "no-label"])
def test_users_text_stays_text(kind, flag):
    page = drawn("{% " + kind + ' "a.{{ x }}" x value=x title="{{ x }}!" help=x ' + flag + " %}", x=NASTY)
    page += drawn('{% select "a" "A" options=x blank=x.0 %}', x=[NASTY])
    assert "<b>" not in page
    assert f'name="a.{ESCAPED}"' in page
    assert f'title="{ESCAPED}!"' in page


@pytest.mark.parametrize("source", ['{% input "a" %}', '{% radio "a" "A" checked=(x %}', '{% labelled dial "a" %}'])
def test_a_mistaken_tag_is_refused(source):
    with pytest.raises(TemplateSyntaxError, match="field"):
        drawn(source)


def test_an_error_is_shown_in_the_posted_form_at_the_row_that_was_filled_in():
    error = FieldError("Heat is too high.", "referee.orders")
    error.path, error.problem = ("units", 0, "heat"), "must be below 9."
    rows = '{% number "units.0.heat" "A" %}|{% number "units.1.heat" "B" %}|'
    posted = {"_order": '{"type": "cool"}', "units.0.heat": "", "units.1.heat": "12"}
    fields = drawn('{% order "fire" %}' + rows + '{% order "cool" %}' + rows, posted, refused=error).split("|")
    assert ["aria-invalid" in field for field in fields[:4]] == [False, False, False, True]
    assert 'aria-describedby="field-error"' in fields[3]
    assert "Must be below 9." in fields[3]


def test_an_editors_fault_is_shown_once_and_as_text():
    fault = Fault(NASTY, "referee.orders")
    fault.field = "zones.1"
    page = drawn('{% input "zones.10" "A" %}{% input "zones.1.a" "B" %}{% input "zones.1.b" "C" %}', refused=fault)
    assert page.count(ESCAPED) == 1
    assert 'name="zones.1.a" aria-invalid="true"' in page
