"""What becomes of a unit as it leaves a fight. That depends on who stands where at that moment."""

from wartable_games.mechops.rules.state import Unit
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink


def _company(link: MechopsLink, unit: Unit) -> list[Unit]:
    return [other for other in link.fight.fighting if other.zone == unit.zone and not other.hidden]


def is_stranded(link: MechopsLink, unit: Unit) -> bool:
    """Would it be left on the field if its side conceded now?"""
    fight = link.fight
    if unit.hidden:
        return False
    if unit.zone not in (fight.sides[unit.side].home, link.hid_in.get(unit.name)):
        return True
    defends = unit.side == next(iter(fight.sides))
    return defends and any(fight.are_enemies(unit, other) for other in _company(link, unit))


def note_departures(link: MechopsLink, were_fighting: list[Unit], actor: Unit | None) -> None:
    """`actor` gave the order, unless the organiser did."""
    fight = link.fight
    for unit in were_fighting:
        if unit.status == "fighting":
            continue
        link.captors.pop(unit.name, None)  # the organiser may have put it back since it last left
        link.taken_out_by.pop(unit.name, None)
        link.stranded = [name for name in link.stranded if name != unit.name]
        company = _company(link, unit)
        if unit.status == "taken_out":
            if actor and fight.are_enemies(unit, actor):
                link.taken_out_by[unit.name] = actor.name
            if company and all(fight.are_enemies(unit, other) for other in company):
                link.captors[unit.name] = company[0].seat
            continue
        if unit.status == "conceded" and is_stranded(link, unit):
            link.stranded.append(unit.name)
        if link.before_any_attack and all(other.seat != unit.seat for other in fight.fighting):
            link.withdrawn = list(dict.fromkeys([*link.withdrawn, unit.seat]))
