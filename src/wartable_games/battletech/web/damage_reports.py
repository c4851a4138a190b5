"""What the attacks on the card have done to each of their targets, on its armor diagram."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from wartable.web.playing.attacks import Volley
from wartable_games.battletech.rules.harm.losses import parts_lost, points_lost
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.sheet_diagram import Diagram, Location, diagram_of

MOST_REPORTS = 3


class DamageReport(Struct, frozen=True):
    target: Unit
    sheet_url: str
    lost: dict[str, int]  # points of armor and structure
    places: list[str]
    losses: list[str]
    diagram: Diagram
    lines: list[dict[str, Any]]


def damage_reports(view: BattleViewer, story: Sequence[dict[str, Any]]) -> list[DamageReport]:
    """The latest to be hit first."""
    by_target: dict[str, list[Volley]] = {}
    for volley in view.attacks:
        if volley.effects:
            by_target.setdefault(volley.target.key, []).append(volley)
    reports = []
    for name, volleys in list(by_target.items())[:MOST_REPORTS]:
        if before := view.before(volleys[-1].began):
            told = [line for line in story if any(each.began <= line["seq"] <= each.seq for each in volleys)]
            reports.append(_report(view, before.units[name], view.fight.units[name], told))
    return reports


def _report(view: BattleViewer, was: Unit, now: Unit, told: list[dict[str, Any]]) -> DamageReport:
    diagram = diagram_of(now.design, now.sheet, was.sheet)
    places = [_struck(place) for place in diagram.locations if place.armor.fresh or place.structure.fresh]
    states = {"falls": now.prone and not was.prone, "pilot hurt": now.pilot.wounds > was.pilot.wounds}
    losses = [*parts_lost(now.design, was.sheet, now.sheet), *(state for state, holds in states.items() if holds)]
    return DamageReport(now, view.sheet_url(now), points_lost(was.sheet, now.sheet), places, losses, diagram, told)


def _struck(place: Location) -> str:
    inside = f", −{place.structure.fresh} structure" if place.structure.fresh else ""
    return f"{place.label} −{place.armor.fresh}{inside}" if place.armor.fresh else place.label + inside[1:]
