"""The position and the rule tables, laid out for people."""

from collections.abc import Iterable

from wartable.engine.dice import FATE
from wartable.engine.sheets import Sheet
from wartable.engine.words import listed, spaced
from wartable_games.mechops.rules import abilities
from wartable_games.mechops.rules.cards import Card, shipped_cards
from wartable_games.mechops.rules.rolls import ruin
from wartable_games.mechops.rules.state import Fight, Unit
from wartable_games.mechops.rules.tables import Tables


def conditions(unit: Unit) -> list[str]:
    if unit.status != "fighting":
        return [spaced(unit.status), *([unit.ruin.label] if unit.ruin else [])]
    facts = (
        unit.hidden and "Hidden",
        unit.prone and "Prone",
        unit.flanked and "Flanked",
        unit.outmaneuvered_by and "Outmaneuvered",
        unit.block and f"Blocking -{unit.block}",
        unit.jumped_round and "jumped",
        unit.heading and f"half way to {unit.heading}",
    )
    return [fact for fact in facts if fact]


def position(fight: Fight) -> list[Sheet]:
    in_order = [fight.units[name] for name in dict.fromkeys([*fight.order, *fight.units])]
    units = [
        (
            unit.name,
            unit.seat,
            "" if unit.hidden else unit.zone,
            f"{unit.gunnery}/{unit.piloting}/{unit.operations}",
            "/".join(map(str, unit.card.damages)),
            f"{unit.armor}+{unit.structure}",
            ", ".join([*conditions(unit), *unit.aspects, *unit.systems]),
        )
        for unit in in_order
    ]
    zones = [
        (
            name,
            listed(other for other, far in ground.distance.items() if far == 1),
            listed(ground.aspects + ground.systems),
        )
        for name, ground in fight.zones.items()
    ]
    return [
        Sheet("Units, by initiative", ("Unit", "Player", "Zone", "G/P/Ops", "Damage", "Left", "Aspects"), units),
        Sheet(", ".join([fight.scene, *fight.aspects]), ("Zone", "Borders", "Aspects"), zones),
    ]


def card_in_words(card: Card) -> str:
    damage = "/".join(map(str, card.damages))
    return f"walk {card.walk}{', jump' * card.jump}, damage {damage}, armor {card.armor}, structure {card.structure}"


def card_sheet(cards: Iterable[Card]) -> Sheet:
    rows = [
        (card.name, f"{card.walk}{'j' * card.jump}", "/".join(map(str, card.damages)), card.armor, card.structure)
        for card in cards
    ]
    return Sheet("Generic cards", ("Card", "Walk", "Damage", "Armor", "Structure"), rows)


def taken_out(tables: Tables) -> Sheet:
    ruins = [
        (f"±{roll}" if roll else "0", ruin(roll, False, tables).label, ruin(roll, True, tables).label)
        for roll in range(FATE.totals.stop)
    ]
    return Sheet("Taken Out", ("Fate", "Result", "After a tagged Weapon"), ruins)


def rule_tables(tables: Tables) -> dict[str, list[Sheet]]:
    gains = [(ability.label, effect) for ability, effect in abilities.effects(tables).items()]
    return {
        "mechops.taken_out": [taken_out(tables)],
        "mechops.ruling.18": [card_sheet(card.under(tables) for card in shipped_cards().values())],
        abilities.RULE: [Sheet("Special abilities", ("Ability", "Effect"), gains)],
    }
