"""What the lab measures in a fight."""

from msgspec import convert

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook
from wartable.engine.orders import Order
from wartable.engine.parsing import plain
from wartable_games.mechops.bots.heuristic import HeuristicBot
from wartable_games.mechops.bots.search import FightSearch
from wartable_games.mechops.rules import systems
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.cards import shipped_cards
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.scenes import shipped_scenes
from wartable_games.mechops.rules.setup import FightSetup
from wartable_games.mechops.rules.state import Fight

GENERIC_CARDS_AND_SCENES = "mechops.ruling.18"


def _health(fight: Fight) -> BySeat:
    """The armor and structure that each seat has in the fight."""
    health = dict.fromkeys(fight.seats, 0.0)
    for unit in fight.units.values():
        if unit.status == "fighting":
            health[unit.seat] += unit.armor + unit.structure
    return health


class FightPlaybook(Playbook[Fight]):
    bots = {"random": RandomBot, "heuristic": HeuristicBot, "search": FightSearch}
    giving_up = Playbook.giving_up | {"flee"}
    period = "round"
    glossary = {"card": "", "scene": "", "tables": "", "operations": "Mech Operations"} | {
        band: f"{band}-range damage" for band in ("short", "medium", "long", "extreme")
    }

    def spelled_out(self, setup: dict[str, object]) -> dict[str, object]:
        chosen = convert(setup, FightSetup)
        if isinstance(chosen.scene, str):
            chosen.scene = shipped_scenes().get(chosen.scene, chosen.scene)
        for unit in (unit for party in chosen.sides for unit in party.units):
            if isinstance(unit.card, str):
                unit.card = shipped_cards().get(unit.card, unit.card)
        return setup | {"scene": plain(chosen.scene), "sides": plain(chosen.sides)}

    def passes(self, view: Fight, seat: str) -> list[Order[Fight]]:
        return [Deal(), Hold()]

    def turn(self, state: Fight) -> int:
        return state.round

    def first_player(self, state: Fight) -> str | None:
        return state.units[state.order[0]].seat if state.order else None

    def standing(self, state: Fight) -> BySeat:
        """The armor and structure that a seat's side has in the fight."""
        standing = _health(state)
        for side in state.sides.values():
            if len(side.seats) > 1:
                standing |= dict.fromkeys(side.seats, sum(standing[seat] for seat in side.seats))
        return standing

    def curves(self, state: Fight) -> dict[str, BySeat]:
        return {"Armor and structure": _health(state)}

    def figures(self, state: Fight) -> dict[str, BySeat]:
        lost, fled, tagged = (dict.fromkeys(state.seats, 0.0) for _ in range(3))
        for unit in state.units.values():
            lost[unit.seat] += unit.status == "taken_out"
            fled[unit.seat] += unit.status == "fled"
        for tag in state.tags:
            tagged[state.units[tag.unit].seat] += 1
        left = _health(state)
        return {"Units lost": lost, "Units fled": fled, "Armor and structure left": left, "Aspects tagged": tagged}

    def stand_ins(self, state: Fight) -> list[str]:
        units, grounds = state.units.values(), state.zones.values()
        used = {
            GENERIC_CARDS_AND_SCENES: state.scene in shipped_scenes()
            or any(unit.card.name in shipped_cards() for unit in units),
            systems.RULE: any(unit.systems for unit in units) or any(ground.systems for ground in grounds),
        }
        return [rule for rule, rests_on_it in used.items() if rests_on_it]
