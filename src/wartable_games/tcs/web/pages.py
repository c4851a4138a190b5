"""The battle's tabs, and the force builder."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from wartable.engine.ruleset import RuleSet
from wartable.engine.shipped import look_up
from wartable.engine.words import counted
from wartable.store.shelf import Shelf
from wartable.web.forms import field_rows, unreadable
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.viewer import LinkButton, Viewer
from wartable_games.tcs.rules import sheets
from wartable_games.tcs.rules.options import Options
from wartable_games.tcs.rules.profiles import Critical, shipped
from wartable_games.tcs.rules.setup import MAX_UNITS
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.turn import Concede, turn_limit
from wartable_games.tcs.web import table
from wartable_games.tcs.web.cards import card
from wartable_games.tcs.web.editors import PROFILES, TABLES
from wartable_games.tcs.web.first_game import FIRST_GAME
from wartable_games.tcs.web.forces import FORCES
from wartable_games.tcs.web.modifier_rules import TERMS
from wartable_games.tcs.web.silhouettes import silhouette

SCENARIOS = {"combined": "Combined arms", "ground": "Ground", "space": "Space"}


def _units(viewer: Viewer[Battle]) -> Context:
    state = viewer.state
    return {
        "forces": [
            (
                seat,
                state.points_destroyed(seat),
                [card(state, unit) for unit in state.units.values() if unit.seat == seat],
            )
            for seat in sorted(state.seats, key=lambda seat: seat != viewer.seat)
        ],
        "limit": turn_limit(state),
        "sheet": state.criticals != shipped().criticals
        and sheets.criticals("This battle's criticals", state.criticals),
        "concede": viewer.button_if_legal(Concede(), confirm="Give up the battle?"),
    }


TABLE = Tab("table", "Table", "map", "tcs/table.html", table.context)
UNITS = Tab("units", "Units", "ship", "tcs/units.html", _units)


def _as_form(setup: dict[str, Any]) -> dict[str, Any]:
    form = {name: setup[name] for name in ("mode", "table")}
    for side, force in enumerate(setup["forces"]):
        form[f"forces.{side}.seat"] = force["seat"]
        for number, unit in enumerate(force["units"]):
            form |= {f"forces.{side}.units.{number}.{name}": value for name, value in unit.items()}
    for number, critical in enumerate(msgspec.to_builtins(shipped().criticals)):
        form |= {f"criticals.{number}.{name}": value for name, value in critical.items()}
    return form


class BattlePages(GamePages[Battle]):
    poster = Poster(picture="tcs/poster.svg", players="2 players", playing_time="1 to 2 hours")
    first_game = FIRST_GAME
    follow_up_rolls = "casualties"
    terms = TERMS
    stylesheets = ("tabletop/table.css", "tcs/battle.css")
    setup_template = "tcs/setup.html"
    collections = (FORCES, PROFILES, TABLES)

    def tabs(self, viewer: Viewer[Battle]) -> list[Tab]:
        return [TABLE, UNITS]

    def next_steps(self, viewer: Viewer[Battle]) -> list[LinkButton]:
        return [LinkButton("To the table", viewer.url(TABLE.slug))] if viewer.is_waited_for else []

    def tally(self, viewer: Viewer[Battle]) -> str:
        return "" if viewer.is_organiser else f"{viewer.state.points_destroyed(viewer.seat)} pts"

    def miniatures(self, state: Battle) -> Iterator[Miniature]:
        return (Miniature(name, name, unit.seat) for name, unit in state.units.items())

    def corrections(self, viewer: Viewer[Battle]) -> Context:
        state = viewer.state
        unit = state.units.get(viewer.query.get("unit", ""))
        return {
            "corrections": "tcs/corrections.html",
            "back": viewer.url("organise"),
            "correcting": unit and card(state, unit),
            "correctable": [
                (each, silhouette(each.profile), viewer.url("organise", unit=name))
                for name, each in state.units.items()
            ],
            "place_url": unit and unit.base and viewer.url(TABLE.slug, unit=unit.name),
            "statuses": {"active": "In the fight", "removed": "Destroyed"},
            "altitudes": {"high": "High", "low": "Low"},
        }

    def setup_context(self, rules: RuleSet[Battle], form: Mapping[str, Any], shelf: Shelf) -> Context:
        scenario = str(form.get("scenario")) if form.get("scenario") in SCENARIOS else next(iter(SCENARIOS))
        given = form if "mode" in form else {**_as_form(rules.shipped_setup(scenario)), **form}

        def row(prefix: str, *names: str) -> Context:
            return {"prefix": prefix, **{name: given.get(f"{prefix}.{name}", "") for name in names}}

        house_rules = field_rows(Options, form, "options.")
        return {
            "scenarios": [(name, title, name == scenario) for name, title in SCENARIOS.items()],
            "given": given,
            "modes": {"ground": "Over ground", "space": "In space"},
            "tables": list(TABLES.everything(shelf)),
            "profiles": list(PROFILES.everything(shelf).values()),
            "shelved_forces": {
                name: f"{name}, {counted(len(force.units), 'unit')}" for name, force in FORCES.everything(shelf).items()
            },
            "forces": [
                (
                    side,
                    given.get(f"forces.{side}.seat", ""),
                    given.get(f"forces.{side}.shelved", ""),
                    [row(f"forces.{side}.units.{n}", "profile", "name", "carried") for n in range(MAX_UNITS)],
                )
                for side in range(2)
            ],
            "criticals": [row(f"criticals.{n}", *Critical.__struct_fields__) for n in range(len(shipped().criticals))],
            "locations": {name: name.capitalize() for name in ("fuselage", "wings", "cockpit")},
            "play": house_rules[:1],
            "house_rules": house_rules[1:],
        }

    def read_setup(
        self, rules: RuleSet[Battle], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        profile, field = PROFILES.spelling_out(shelf), TABLES.spelling_out(shelf)
        try:
            for force in form.get("forces", []):
                if "shelved" in force:
                    shelved = look_up(str(force.pop("shelved")), FORCES.everything(shelf), "force", FORCES.rule)
                    force["units"] = msgspec.to_builtins(shelved.units)
                units = [unit for unit in force.get("units", []) if "profile" in unit]
                force["units"] = [unit | {"profile": profile(unit["profile"])} for unit in units]
            return form | ({"table": field(form["table"])} if "table" in form else {})
        except (TypeError, AttributeError):
            raise unreadable("referee.setup") from None
