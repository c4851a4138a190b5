"""The game's tabs, its corrections and the new-game form."""

from collections.abc import Iterator, Mapping
from typing import Any

from wartable.engine.ruleset import RuleSet
from wartable.formats.setups import read_part
from wartable.store.shelf import Shelf
from wartable.web.forms import field_rows, unreadable
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.shelf.house_rules import chosen_figures
from wartable.web.tabletop.editors import Fields
from wartable.web.viewer import LinkButton, Viewer
from wartable_games.operators.rules.ending import Concede
from wartable_games.operators.rules.options import HOUSE_TABLES, Options
from wartable_games.operators.rules.scenarios import SETUP_RULES
from wartable_games.operators.rules.setup import USUAL_TABLE
from wartable_games.operators.rules.state import Mission, Scenario
from wartable_games.operators.web import diagram, table
from wartable_games.operators.web.cards import card, glance
from wartable_games.operators.web.editors import FORCES, offered
from wartable_games.operators.web.first_game import FIRST_GAME
from wartable_games.operators.web.looks import pictured
from wartable_games.operators.web.modifier_rules import TERMS

TABLES = Fields()
ROLES = {"": "Roll for it", "0": "The first player", "1": "The second player"}


def _forces(viewer: Viewer[Mission]) -> Context:
    state = viewer.state
    return {
        "forces": [
            (seat, state.teams[seat], [card(state, model) for model in state.models.values() if model.seat == seat])
            for seat in sorted(state.seats, key=lambda seat: seat != viewer.seat)
        ]
    }


def _briefing(viewer: Viewer[Mission]) -> Context:
    return {
        "diagram": diagram.of_game(viewer),
        "glance": glance(viewer.state),
        "here": viewer.url("table"),
        "rule": SETUP_RULES[viewer.state.scenario],
        "concede": viewer.button_if_legal(Concede(), confirm="Give up the game?"),
    }


TABLE = Tab("table", "Table", "map", "operators/table.html", table.context)
FORCES_TAB = Tab("forces", "Forces", "forces", "operators/forces.html", _forces)
BRIEFING = Tab("briefing", "Briefing", "pact", "operators/briefing.html", _briefing)


class MissionPages(GamePages[Mission]):
    poster = Poster(picture="operators/poster.svg", players="2 players", playing_time="45 to 90 minutes")
    first_game = FIRST_GAME
    follow_up_rolls = None
    terms = TERMS
    stylesheets = ("tabletop/table.css", "operators/mission.css")
    setup_template = "operators/setup.html"
    collections = (FORCES, TABLES)

    def tabs(self, viewer: Viewer[Mission]) -> list[Tab]:
        return [TABLE, FORCES_TAB, BRIEFING]

    def next_steps(self, viewer: Viewer[Mission]) -> list[LinkButton]:
        return [LinkButton("To the table", viewer.url(TABLE.slug))] if viewer.is_waited_for else []

    def tally(self, viewer: Viewer[Mission]) -> str:
        state = viewer.state
        return {state.attacker: "Attacker", state.defender: "Defender"}.get(viewer.seat, "")

    def miniatures(self, state: Mission) -> Iterator[Miniature]:
        return (Miniature(name, name, model.seat) for name, model in state.models.items())

    def corrections(self, viewer: Viewer[Mission]) -> Context:
        state = viewer.state
        model = state.models.get(viewer.query.get("model", ""))
        placeable = state.prisoners if not model else [model.name]
        return {
            "corrections": "operators/corrections.html",
            "back": viewer.url("organise"),
            "correcting": model,
            "correctable": [
                (each.seat, pictured(state, each), viewer.url("organise", model=name))
                for name, each in state.models.items()
            ],
            "places": [(name, viewer.url(TABLE.slug, model=name)) for name in placeable if state.on_screen],
        }

    def setup_context(self, rules: RuleSet[Mission], form: Mapping[str, Any], shelf: Shelf) -> Context:
        usual, options = rules.shipped_setup("demo")["sides"], field_rows(Options, form, "options.")
        chosen = form.get("scenario") if form.get("scenario") in list(Scenario) else Scenario.SMASH_AND_GRAB
        numbers = HOUSE_TABLES.amended(chosen_figures(rules.id, form, shelf))
        return {
            "grows": True,
            "diagrams": [diagram.on_a_bare_table(scenario, numbers) for scenario in Scenario],
            "chosen": chosen,
            "roles": ROLES,
            "tables": {"": "The usual one"} | {name: name for name in TABLES.everything(shelf)},
            "forces": {name: offered(force, numbers.pv_limit) for name, force in FORCES.everything(shelf).items()},
            "sides": [
                {name: form.get(f"sides.{number}.{name}", side.get(name)) for name in (*side, "agrees_to_vehicles")}
                for number, side in enumerate(usual)
            ],
            "play": options[:2],
            "house_rules": options[2:],
        }

    def read_setup(
        self, rules: RuleSet[Mission], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        force, field = FORCES.spelling_out(shelf), TABLES.spelling_out(shelf)
        try:
            for number, side in enumerate(form.get("sides", [])):
                if upload := uploads.get(f"force_{number}"):
                    side["force"] = read_part(rules, "sides.force", upload[1], upload[0])
                elif "force" in side:
                    side["force"] = force(side["force"])
            if "attacks" in form:
                form["attacker"] = form["sides"][int(form.pop("attacks"))].get("seat")
            usual = rules.shipped_setup(form["scenario"]) if form.get("scenario") in list(Scenario) else {}
            return form | {"table": field(form.get("table", usual.get("table", USUAL_TABLE)))}
        except (TypeError, AttributeError, LookupError, ValueError):
            raise unreadable("referee.setup") from None
