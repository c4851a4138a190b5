"""What each ship and its crew went through in a battle. It is kept in the log, so the state doesn't grow with it."""

from typing import Literal

import msgspec
from msgspec import Struct

from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.silentdeath.rules.battle import report_of
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.reckoning import Outcome, agreed_captor, fate_of
from wartable_games.silentdeath.rules.state import Campaign, Reckoning, Ship

SORTIES = "sorties"  # the topic of the line whose facts hold them


class Flyer(Struct, frozen=True):
    id: str
    name: str
    skills: str
    outcome: Outcome


class Sortie(Struct, frozen=True):
    session: int
    seat: str
    enemies: list[str]
    operation: Operation
    ship: str
    name: str
    ship_class: str
    fate: Literal["home", "lost", "captured"]
    captor: str | None
    damage: int
    kills: list[str]  # known only of a battle in the referee
    crew: list[Flyer]


def _sortie(state: Campaign, reckoning: Reckoning, ship: Ship) -> Sortie:
    night, report = state.session, report_of(state.session, ship)
    captor = agreed_captor(night, ship.id) if ship.id in reckoning.prizes else None
    victors = night.fight.victors if night.fight else {}
    return Sortie(
        session=state.number,
        seat=ship.owner,
        enemies=night.sides[1 - night.side_of(ship.owner)],
        operation=night.operations[ship.owner],
        ship=ship.id,
        name=ship.name,
        ship_class=ship.ship_class,
        fate="captured" if captor else "lost" if ship.id in reckoning.lost else "home",
        captor=captor,
        damage=report.damage + report.patched,
        kills=[state.ships[wreck].name for wreck, victor in victors.items() if victor == ship.id],
        crew=[Flyer(each.id, each.name, each.skills, fate_of(night, ship, each)) for each in ship.aboard],
    )


def record_sorties(state: Campaign, table: Table, reckoning: Reckoning) -> None:
    """Before the lost are struck off."""
    sorties = [_sortie(state, reckoning, state.ships[ship]) for ship in state.session.values]
    facts = {"flew": counted(len(sorties), "ship"), "home": len(sorties) - len(reckoning.lost)}
    table.record(SORTIES, "{flew} fought, and {home} came home.", sorties=msgspec.to_builtins(sorties), **facts)
