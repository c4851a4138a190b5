"""The fight's tabs, and the new-game form."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.formats.setups import read_part
from wartable.store.shelf import Shelf
from wartable.web.forms import field_rows, unreadable
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.viewer import LinkButton, Viewer
from wartable_games.mechops.rules.options import Options
from wartable_games.mechops.rules.setup import REGULAR
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.web import corrections, fight
from wartable_games.mechops.web.editors import CARDS, SCENES
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.mechops.web.first_game import FIRST_GAME
from wartable_games.mechops.web.modifier_rules import TERMS

SIDES, UNITS = 4, 12
LANCE = ("Light striker", "Medium brawler", "Heavy fire support", "Assault juggernaut")
DEFAULTS = {
    "sides.0.seats": "Red",
    "sides.1.seats": "Blue",
    **{f"sides.{side}.units.{number}.card": card for side in (0, 1) for number, card in enumerate(LANCE)},
}


def _fight(viewer: Viewer[Fight]) -> Context:
    return fight.context(FightViewer(viewer, viewer.state))


def _cards(viewer: Viewer[Fight]) -> Context:
    return fight.context(FightViewer(viewer, viewer.state, "cards"))


FIGHT = Tab("fight", "Fight", "battle", "mechops/fight_tab.html", _fight)
CARDS_TAB = Tab("cards", "Cards", "forces", "mechops/cards_tab.html", _cards)


def _uploaded_units(rules: RuleSet[Fight], upload: tuple[str, bytes] | None) -> list[object]:
    return list(read_part(rules, "sides.units", upload[1], upload[0])) if upload else []


class FightPages(GamePages[Fight]):
    poster = Poster(picture="mechops/poster.svg", players="2 or more players", playing_time="15 to 45 minutes")
    stylesheets = ("mechops/fight.css", "mechops/scene.css")
    first_game = FIRST_GAME
    follow_up_rolls = None
    terms = TERMS
    setup_on_pages = MappingProxyType({"initiative_at_once": True})
    setup_template = "mechops/setup.html"
    collections = (SCENES, CARDS)

    def tabs(self, viewer: Viewer[Fight]) -> list[Tab]:
        return [FIGHT, CARDS_TAB]

    def next_steps(self, viewer: Viewer[Fight]) -> list[LinkButton]:
        return [LinkButton("To the fight", viewer.url(FIGHT.slug))] if viewer.is_waited_for else []

    def tally(self, viewer: Viewer[Fight]) -> str:
        return "" if viewer.is_organiser else counted(sum(u.seat == viewer.seat for u in viewer.state.fighting), "unit")

    def miniatures(self, state: Fight) -> Iterator[Miniature]:
        return (Miniature(name, name, unit.seat) for name, unit in state.units.items())

    def corrections(self, viewer: Viewer[Fight]) -> Context:
        return corrections.context(FightViewer(viewer, viewer.state, "organise")) | {
            "corrections": "mechops/corrections.html"
        }

    def setup_context(self, rules: RuleSet[Fight], form: Mapping[str, Any], shelf: Shelf) -> Context:
        given = {**DEFAULTS, **form}

        def unit(prefix: str) -> Context:
            fields = ("card", "name", "pilot", "gunnery", "piloting", "operations", "seat")
            return {"prefix": prefix, **{name: given.get(f"{prefix}.{name}", "") for name in fields}}

        return {
            "regular": REGULAR,
            "scenes": list(SCENES.everything(shelf)),
            "cards": {"": "No unit", **{name: name for name in CARDS.everything(shelf)}},
            "sides": [
                (
                    side,
                    *(given.get(f"sides.{side}.{field}", "") for field in ("name", "seats")),
                    [unit(f"sides.{side}.units.{n}") for n in range(UNITS)],
                )
                for side in range(SIDES)
            ],
            "house_rules": field_rows(Options, form, "options."),
        }

    def read_setup(self, rules: RuleSet[Fight], form: dict[str, Any], uploads: Uploads, shelf: Shelf) -> dict[str, Any]:
        card, scene = CARDS.spelling_out(shelf), SCENES.spelling_out(shelf)
        try:
            sides = [
                {
                    "name": side.get("name"),
                    "seats": [seat.strip() for seat in side.get("seats", "").split(",") if seat.strip()],
                    "units": _uploaded_units(rules, uploads.get(f"roster.{number}"))
                    or [u | {"card": card(u["card"])} for u in side.get("units", []) if "card" in u],
                }
                for number, side in enumerate(form.get("sides", []))
            ]
            form |= {"scene": scene(form["scene"])} if "scene" in form else {}
        except (TypeError, AttributeError):
            raise unreadable("referee.setup") from None
        for number, side in enumerate(sides, 1):
            if bool(side["seats"]) != bool(side["units"]):
                raise Malformed(f"Side {number} has no {'units' if side['seats'] else 'players'}.", "referee.setup")
        return form | {"sides": [side for side in sides if side["seats"]], **self.setup_on_pages}
