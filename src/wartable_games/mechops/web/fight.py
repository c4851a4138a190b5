"""The fight's screen: initiative, the zones with their units, the story and the cards."""

from collections.abc import Mapping

from wartable.engine.attacks import ATTACK_EFFECT, ATTACK_ROLL
from wartable.engine.table import HEADING, INITIATIVE
from wartable.web.pages import Context
from wartable.web.photos import photo_url
from wartable.web.silhouettes import Silhouette
from wartable.web.viewer import LinkButton, OrderButton
from wartable_games.mechops.rules.abilities import DodgeEarly, why_cant_speed, why_must_stay
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.moves import Flee, Move, StandUp
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.sheets import conditions
from wartable_games.mechops.rules.state import Ability, Unit
from wartable_games.mechops.web import panels
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.mechops.web.layout import lay_out
from wartable_games.mechops.web.modifier_rules import TERMS
from wartable_games.mechops.web.scenery import country_of, look_of, silhouette_of

STORY_LINES, JUST_NOW_LINES = 24, 7
LONG_NAME = 20  # letters


def about_unit(view: FightViewer, unit: Unit, silhouette: Silhouette | None) -> Context:
    """For mechops/card.html, and the unit's token."""
    fight, facts = view.fight, conditions(unit)
    acting = fight.to_act[:1] == [unit.name]
    marks = {unit.status: True, "acting": acting, "prone": unit.prone, "long-named": len(unit.name) > LONG_NAME}
    return {
        "unit": unit,
        "id": f"unit-{list(fight.units).index(unit.name)}",
        "silhouette": silhouette or silhouette_of(unit.card),
        "marks": " ".join(mark for mark, applies in marks.items() if applies),
        "photo": photo_url(view.viewer, unit.name, view.thread),
        "spoken": ", ".join([f"{unit.seat}'s", f"armor {unit.armor}", f"structure {unit.structure}", *facts]),
        "url": view.url(unit=unit.name),
        "conditions": facts,
        "condition_rules": [TERMS.link(fact) for fact in facts],
        "abilities": panels.abilities_of(fight, unit),
        "ally": unit.seat != view.viewer.seat and view.viewer.seat in fight.sides[unit.side].seats,
        "acting": acting,
        "done": unit.name not in fight.to_act,
        "armor": [pip < unit.armor for pip in range(unit.card.armor)],
        "structure": [pip < unit.structure for pip in range(unit.card.structure)],
        "full": unit.card.armor + unit.card.structure,
    }


def context(view: FightViewer, silhouettes: Mapping[str, Silhouette] | None = None) -> Context:
    """A campaign knows its units' kinds better than their cards do, and gives their `silhouettes` by name."""
    fight, query = view.fight, view.viewer.query
    units = {name: about_unit(view, unit, (silhouettes or {}).get(name)) for name, unit in fight.units.items()}
    borders = [(a, b) for a, ground in fight.zones.items() for b, far in ground.distance.items() if far == 1 and a < b]
    layout = lay_out([ground.zone for ground in fight.zones.values()], borders)
    jumping = view.acts and "jump" in query and fight.actor.card.jump
    panel = panels.panel(view)
    located = [unit for unit in fight.units.values() if _is_on_the_board(view, unit)]
    return {
        "fight": fight,
        "envelope": view.envelope,
        "latest_attacks": view.attacks,
        "attack_terms": TERMS,
        "here": view.url(),
        "country": country_of(ground.zone for ground in fight.zones.values()),
        "in_play": panel["subject"] if panel else next(iter(fight.to_act), None),
        "shots": _shots(view, panel, {unit.name: units[unit.name]["id"] for unit in located}),
        "zones": [
            {
                "zone": ground.zone,
                "look": look_of(ground.zone),
                "cell": layout.cells[name],
                "borders": layout.borders[name],
                "spreads": layout.has_room(name),
                "aspects": ground.aspects + ground.systems,
                "range": str(fight.range(fight.actor, name)) if view.acts and name != fight.actor.zone else "",
                "units": [units[unit.name] for unit in located if unit.zone == name],
                "moves": _move(view, name, jumping),
            }
            for name, ground in fight.zones.items()
        ],
        "initiative": [units[name] for name in fight.order if fight.units[name].status == "fighting"],
        "cards": sorted(units.values(), key=lambda each: each["unit"].seat != view.viewer.seat),
        "fallen": [each for each in units.values() if each["unit"].status != "fighting"],
        **_story(view),
        "actions": _actions(view, jumping) if view.acts and not fight.hit else [],
        "panel": panel,
        "subject": panel and units[panel["subject"]],
        "concede": _concede(view),
    }


def _is_on_the_board(view: FightViewer, unit: Unit) -> bool:
    is_seen = not unit.hidden or view.viewer.seat in view.fight.sides[unit.side].seats
    return is_seen and unit.status in ("fighting", "taken_out")


def _shots(view: FightViewer, panel: Context | None, tokens: dict[str, str]) -> list[tuple[str, str, str]]:
    """The line of the action that is being aimed, or else those of the attacks on show, from token to token."""
    if panel and panel.get("aims"):
        lines = [(view.fight.actor.name, panel["subject"], "aimed")]
    else:
        lines = [(each.attacker.key, each.target.key, "hit" if each.hits else "miss") for each in view.attacks]
    return [(tokens[start], tokens[end], result) for start, end, result in lines if {start, end} <= tokens.keys()]


def _story(view: FightViewer) -> Context:
    """Initiative is told apart, or each new round would push the last blow out of sight."""
    lines = view.lines(STORY_LINES + 3 * len(view.fight.units))
    story = [line for line in lines if line["topic"] != INITIATIVE]
    this_round = max((at for at, line in enumerate(lines) if line["topic"] == HEADING), default=0)
    return {
        "story": story[-STORY_LINES:],
        "just_now": [line for line in story if line["topic"] != HEADING][-JUST_NOW_LINES:],
        "on_the_card": bool(view.attacks and story and story[-1]["topic"] in (ATTACK_ROLL, ATTACK_EFFECT)),
        "initiative_rolls": [line for line in lines[this_round:] if line["topic"] == INITIATIVE],
    }


def _move(view: FightViewer, zone: str, jumping: bool) -> list[tuple[OrderButton, str]]:
    if not view.acts:
        return []
    fight, query = view.fight, view.viewer.query
    move = Move(zone, jumping, jumping and "acrobat" in query, "speed_demon" in query)
    verb = "Jump" if jumping else "Move"
    return [(offer, f"{verb} ½" if move.is_half(fight, fight.actor) else verb) for offer in view.button_if_legal(move)]


def _actions(view: FightViewer, jumping: bool) -> list[OrderButton | LinkButton]:
    unit = view.fight.actor
    jump = LinkButton("Walk instead", view.url()) if jumping else LinkButton("Jump…", view.url(jump=1))
    return [
        *view.button_if_legal(StandUp()),
        LinkButton("Block", view.url(unit=unit.name)),
        LinkButton("Systems", view.url(do="systems")),
        *([jump] if unit.card.jump and not unit.prone else []),
        *_abilities(view, jumping),
        *view.button_if_legal(Flee(), confirm=f"Take {unit.name} out of the fight for good?"),
        view.button(Hold(), "End turn"),
    ]


def _abilities(view: FightViewer, jumping: bool) -> list[OrderButton | LinkButton]:
    """Each link changes what the zones' Move buttons do."""
    unit, query = view.fight.actor, view.viewer.query
    chosen = {key: 1 for key in ("jump", "acrobat", "speed_demon") if key in query}
    offers: list[OrderButton | LinkButton] = [*view.button_if_legal(DodgeEarly(not unit.dodges_early))]
    usable = {
        Ability.ACROBAT: jumping and Ability.ACROBAT in unit.abilities,
        Ability.SPEED_DEMON: not why_cant_speed(unit),
    }
    for ability in () if unit.prone or why_must_stay(unit) else usable:
        if ability in chosen:
            offers.append(LinkButton(f"Without {ability.label}", view.url(**chosen | {ability.value: None})))
        elif usable[ability]:
            offers.append(LinkButton(f"{ability.label}…", view.url(**chosen | {ability.value: 1})))
    return offers


def _concede(view: FightViewer) -> list[OrderButton]:
    if view.viewer.seat not in view.fight.seats:
        return []
    return view.button_if_legal(Concede(), confirm="Give up the fight?") + view.button_if_legal(Concede(False))
