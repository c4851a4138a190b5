"""Links to rules, and the page that the rule dialog reads."""

from importlib import import_module

import pytest

from tests.installed import case, needs
from wartable.engine.table import Modifier
from wartable.web.citations import Terms
from wartable.web.hosting.host import rules_or_404


def test_a_modifier_links_to_its_rule_and_a_players_label_stays_text():
    terms = Terms("chess", {"pins": "pinned"})

    spelled = terms.sum([Modifier("<b>", 4), Modifier("pinned <i>", -1)])

    assert spelled == '&lt;b&gt; 4 - <a class="term" href="/rules/chess#chess.pins">pinned &lt;i&gt;</a> 1 = 3'


@pytest.mark.parametrize(
    ("game", "module"),
    [
        *(case(game, "modifier_rules") for game in ("battletech", "mechops", "operators", "tcs")),
        case("silentdeath", "fight.aiming"),
    ],
)
def test_every_modifiers_rule_is_in_the_reference(game, module):
    terms = import_module(f"wartable_games.{game}.web.{module}").TERMS

    assert set(terms.patterns) <= set(rules_or_404(game).reference)


@needs("tcs")
def test_one_rule_comes_alone_with_its_table_and_origin(browse):
    page = browse().get("/rules/tcs", params={"only": "tcs.morale"}).text

    assert page.count("<article") == 1
    assert "The Morale chart" in page
    assert "From the text" in page
