"""The organiser's forms."""

from typing import get_args

from wartable.engine.words import spaced
from wartable.web.pages import Context
from wartable_games.mechops.rules.corrections import CorrectAspect, StrikeTag
from wartable_games.mechops.rules.state import Status
from wartable_games.mechops.web.fight_viewer import FightViewer


def context(view: FightViewer) -> Context:
    fight = view.fight
    unit = fight.units.get(view.viewer.query.get("correct", ""))
    removals = [CorrectAspect(aspect, remove=True) for aspect in fight.aspects]
    for name, ground in fight.zones.items():
        removals += [CorrectAspect(aspect, "zone", name, True) for aspect in ground.aspects + ground.systems]
    if unit:
        removals = [CorrectAspect(aspect, "unit", unit.name, True) for aspect in unit.aspects + unit.systems]
    return {
        "fight": fight,
        "envelope": view.envelope,
        "here": view.url(),
        "told": [(tag, view.button_if_legal(StrikeTag(n), "Strike")) for n, tag in enumerate(fight.tags, 1)][::-1],
        "correctable": [(each, view.url(correct=each.name)) for each in fight.units.values()],
        "correcting": unit,
        "team": unit and fight.sides[unit.side].seats,
        "rivals": unit and [each.name for each in fight.units.values() if each.side != unit.side],
        "zone_names": list(fight.zones),
        "statuses": {status: spaced(status).capitalize() for status in get_args(Status)},
        "removals": [view.button(order, f"Remove {order.aspect}") for order in removals],
    }
