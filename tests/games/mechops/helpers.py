"""A small fight with typed dice, and short ways to play it. Everything goes through the gate.

The zones lie in a row: West, Woods, Hill, Lake, East. Red starts in West and Blue in East, but a unit stands on the
Hill unless told otherwise. Units act in the order in which they are listed.
"""

from functools import partial
from itertools import pairwise
from types import SimpleNamespace

import wartable
from tests.playing import Playing
from tests.refusing import refused_in
from wartable_games.mechops.rules.state import Fight

ORGANISER = "organiser"
ZONES = ["West", "Woods", "Hill", "Lake", "East"]
SCENE = {
    "name": "The row",
    "aspects": ["Rain"],
    "zones": [{"name": name, "aspects": [f"{name} Cover"]} for name in ZONES],
    "borders": list(pairwise(ZONES)),
}
GUN = "Weapon: Particle Cannon"
CARD = {"name": "Mech", "weight": "medium", "walk": 4, "short": 3, "medium": 2, "long": 1, "armor": 6, "structure": 4}


def mech(name, side, card=None, **fields):
    """Gunnery 4, Piloting 3 and Mech Operations 3, with a Weapon and Grit to tag."""
    entrant = {"name": name, "zone": "Hill", "gunnery": 4, "piloting": 3, "operations": 3} | fields
    return side, entrant | {"card": CARD | {"aspects": [GUN, "Grit"]} | (card or {})}


def ace(**fields):
    return mech("Ace", "Red", **fields)


def brute(**fields):
    return mech("Brute", "Blue", **fields)


def setup(*units, seats=None, tables=None, **options):
    sides = {}
    for side, entrant in units or (ace(), brute()):
        sides.setdefault(side, {"name": side, "seats": (seats or {}).get(side, [side]), "units": []})
        sides[side]["units"].append(entrant)
    own = {"tables": tables} if tables else {}
    return {"dice": "typed", "scene": SCENE, "sides": list(sides.values()), "options": options, **own}


def fight(*units, **more):
    units = [
        (side, entrant | {"initiative": {"listed": 20 - 6 * place}})
        for place, (side, entrant) in enumerate(units or (ace(), brute()))
    ]
    skirmish = Skirmish(setup(*units, **more), rolls_initiative=True)
    skirmish.roll()
    return skirmish


def tags(*aspects):
    return [{"aspect": aspect} for aspect in aspects]


refused = partial(refused_in, "mechops")


class Skirmish(Playing):
    state_type = Fight

    def __init__(self, setup, rolls_initiative=False):
        self.game = wartable.new("mechops", setup)
        self.rolls_initiative = rolls_initiative

    def __getitem__(self, name):
        return SimpleNamespace(**self.view["units"][name])

    @property
    def actor(self):
        return self.view["to_act"][0]

    def lost(self, name):
        unit = self[name]
        return unit.card["armor"] + unit.card["structure"] - unit.armor - unit.structure

    def roll(self, *dice):
        super().roll(*dice)
        while self.rolls_initiative and (call := self.view["roll"]) and call["why"].endswith("initiative"):
            self.game.submit(call["seat"], {"type": "roll", "total": 5})

    def correct(self, unit, **fields):
        self.do("correct_unit", by=ORGANISER, unit=unit, **fields)

    def attack(self, fate, target="Brute", **fields):
        """Attack, and deal all the damage of any hit. Returns what the target lost, or None for a miss."""
        before, told = self.lost(target), len(self.log)
        self.do("attack", fate, target=target, **fields)
        if self.view["hit"] and not self.view["roll"]:
            self.do("deal")
        if self.view["roll"]:
            self.roll(0)
        return None if "a miss" in self.log[told:] else self.lost(target) - before

    def until(self, name):
        while self.actor != name:
            self.do("hold")

    def next_round(self):
        now = self.view["round"]
        while self.view["round"] == now and not self.game.result:
            self.do("hold")
