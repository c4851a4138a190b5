"""The panel that prepares an action, with its modifiers and its exact odds."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from django.utils.html import format_html
from msgspec.structs import replace

from wartable.engine.table import Modifier
from wartable.web.citations import rule_link
from wartable.web.pages import Context
from wartable_games.mechops.rules.abilities import effects
from wartable_games.mechops.rules.aspects import Tag, bonuses, taggable
from wartable_games.mechops.rules.attacks import NAMES, Attack
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.maneuvers import GAINS, Maneuver
from wartable_games.mechops.rules.odds import attack_odds
from wartable_games.mechops.rules.state import Fight, Unit
from wartable_games.mechops.rules.systems import Systems
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.mechops.web.modifier_rules import TERMS

Rolled = Attack | Maneuver | Block


def panel(view: FightViewer) -> Context | None:
    fight, query = view.fight, view.viewer.query
    chosen = fight.units.get(query.get("unit", ""))
    if view.acts and fight.hit:
        return _damage(view, fight.units[fight.hit.target])
    if view.acts and query.get("do") == "systems":
        return _systems(view)
    if view.acts and chosen and chosen.status == "fighting":
        return _roll(view, chosen)
    return {"template": "mechops/card.html", "subject": chosen.name} if chosen else None


def abilities_of(fight: Fight, unit: Unit, prefix: str = "") -> list[tuple[str, str]]:
    """Each ability's name and effect, for mechops/abilities.html."""
    return [(prefix + ability.label, effects(fight.tables)[ability]) for ability in dict.fromkeys(unit.abilities)]


def _tagging(view: FightViewer, target: Unit, bonus: int, **query: object) -> tuple[list[Tag], Context]:
    """The tags that are chosen so far, and the chips that choose more."""
    on_offer, left = taggable(view.fight, target), view.fight.actor.operations
    wanted = str(view.viewer.query.get("tags", "")).split("-")
    chosen = [number for number in range(len(on_offer)) if str(number) in wanted][:left]

    def toggled(number: int) -> str:
        return view.url(**query, tags="-".join(map(str, sorted({*chosen} ^ {number}))) or None)

    more = len(chosen) < min(left, len(on_offer))
    return [on_offer[number] for number in chosen], {
        "chips": [(tag, n in chosen, toggled(n)) for n, tag in enumerate(on_offer) if more or n in chosen],
        "tagged": [(number, on_offer[number]) for number in chosen],
        "tags_left": left - len(chosen),
        "tag_bonus": bonus,
        "more": more,
    }


def _ways(fight: Fight, target: Unit) -> dict[str, Rolled]:
    """What the acting unit might do about another, by name."""
    unit = fight.actor
    if not fight.are_enemies(unit, target):
        return {"Block": Block(target.name)}
    attacks = {name: Attack(target.name, style) for style, name in NAMES.items()}
    fitting = {
        "Fire": True,
        "Strike": target.zone == unit.zone,
        "Melee weapon": target.zone == unit.zone and unit.card.melee_weapon,
        "Death from Above": target.zone == unit.zone and unit.card.jump,
    }
    ways: dict[str, Rolled] = {
        way.name(fight.tables): way
        for name, attack in attacks.items()
        if fitting[name]
        for way in (attack, *attack.variants(unit))
    }
    ways["Maneuver"] = Maneuver(target.name)
    return ways | ({"Jump and Maneuver": Maneuver(target.name, jump=True)} if unit.card.jump else {})


def _roll(view: FightViewer, target: Unit) -> Context:
    fight, ways = view.fight, _ways(view.fight, target)
    refusals = {name: view.why_not(order) for name, order in ways.items()}
    way = str(view.viewer.query.get("do"))
    if way not in ways:
        way = next((name for name in ways if not refusals[name]), next(iter(ways)))
    bonus = fight.tables.tag.block if isinstance(ways[way], Block) else fight.tables.tag.roll
    tags, tagging = _tagging(view, target, bonus, unit=target.name, do=way)
    order = replace(ways[way], tags=tags)
    its_abilities = [] if target is fight.actor else abilities_of(fight, target, "Its ")
    shown = tagging | {
        "template": "mechops/panel_roll.html",
        "subject": target.name,
        "ways": [(name, name == way, view.url(unit=target.name, do=name)) for name in ways],
        "way": way,
        "order": ways[way].as_dict(),
        "why_not": refusals[way],
        "abilities": abilities_of(fight, fight.actor) + its_abilities,
    }
    if refusals[way]:
        return shown
    now, more = (_CHANCES[type(order)](fight, each) for each in (order, replace(order, tags=[*tags, Tag("")])))
    rows = [(label, now.get(label, Fraction(0)), more.get(label, Fraction(0))) for label in _in_order(now, more)]
    return shown | {
        "sums": _sums(fight, order),
        "folds": isinstance(order, Attack),
        "aims": not isinstance(order, Block),
        "odds": [row for row in rows if row[1] or (row[2] and tagging["more"])],
    }


def _in_order(now: Mapping[str, Fraction], more: Mapping[str, Fraction]) -> list[str]:
    """Named results as they come, then the numbered ones from low to high."""
    return sorted({**now, **more}, key=lambda label: int("".join(filter(str.isdigit, label)) or -1))


def _attack_chances(fight: Fight, attack: Attack) -> dict[str, Fraction]:
    odds = attack_odds(fight, attack)
    named = {"Hit": odds.hit, "Taken Out": odds.taken_out, "Fall, if forced": odds.fall, "Critical": odds.critical}
    return named | {f"{points} damage": chance for points, chance in odds.damage.items()}


def _maneuver_chances(fight: Fight, maneuver: Maneuver) -> dict[str, Fraction]:
    odds = maneuver.contest(fight).odds()
    return {words[0].upper() + words[1:]: odds.get(edge, Fraction(0)) for edge, words in GAINS.items()}


def _block_chances(fight: Fight, block: Block) -> dict[str, Fraction]:
    return {f"Blocking −{points}" if points else "No Block": chance for points, chance in block.odds(fight).items()}


_CHANCES: dict[type, Callable[[Fight, Any], dict[str, Fraction]]] = {
    Attack: _attack_chances,
    Maneuver: _maneuver_chances,
    Block: _block_chances,
}


def _sums(fight: Fight, order: Rolled) -> list[tuple[str, str]]:
    if isinstance(order, Attack):
        shot = order.shot(fight)
        against = TERMS.sum([Modifier("Piloting", shot.target_piloting)])
        to_hit = format_html("{}, plus dice, against {}", TERMS.sum(shot.to_hit), against)
        return [("To hit", to_hit), ("Damage", TERMS.sum(shot.damage))]
    if isinstance(order, Maneuver):
        contest = order.contest(fight)
        return [("You", format_html("{}, plus dice", TERMS.sum(contest.mine))), ("Against", TERMS.sum(contest.theirs))]
    dice = rule_link("mechops", "mechops.block", "the dice, whatever their sign", "term")
    tagged = bonuses(order.tags, fight.tables.tag.block)
    return [("Block", format_html("{}, plus {}", dice, TERMS.sum(tagged)) if tagged else dice)]


def _damage(view: FightViewer, target: Unit) -> Context:
    fight, tables = view.fight, view.fight.tables
    assert fight.hit
    tags, tagging = _tagging(view, target, tables.tag.damage)
    outcome, full = fight.hit.shot.outcome(fight.hit.fate, tables), Deal(tags).blow(fight)
    forced = []
    for give_up in range(tables.piloting.cost, full.damage + 1):
        deal = Deal(tags, give_up)
        if (roll := deal.blow(fight).piloting_roll) and not target.prone and not view.why_not(deal):
            forced.append((give_up, deal.blow(fight).damage, roll.target, roll.chance_to_fall()))
    return tagging | {
        "template": "mechops/panel_damage.html",
        "subject": target.name,
        "stays": True,
        "critical": outcome.critical,
        "sum": TERMS.sum([*fight.hit.shot.harm(fight.hit.fate, tables), *bonuses(tags, tables.tag.damage)]),
        "blow": full,
        "forced": forced,
    }


def _systems(view: FightViewer) -> Context:
    unit = view.fight.actor
    removals = [Systems(aspect, "unit", remove=True) for aspect in unit.systems]
    removals += [Systems(aspect, "zone", remove=True) for aspect in view.fight.zones[unit.zone].systems]
    return {
        "template": "mechops/panel_systems.html",
        "subject": unit.name,
        "removals": [view.button(order, f"Remove {order.aspect}") for order in removals],
    }
