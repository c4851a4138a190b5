"""A damage track, as silentdeath/track.html draws it: on a display, in the editor and on paper."""

from msgspec import Struct

from wartable.web.viewer import OrderButton
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.state import Ship
from wartable_games.silentdeath.rules.track import Box, Hit
from wartable_games.silentdeath.rules.weapons import Arc, Weapon

SIGNS = {Hit.CRITICAL: "✱", Hit.WEAPON: "W", Hit.STORES: "T"}


class Cell(Struct):
    box: Box
    state: str = ""  # "old", "marked" or "patched"
    damage: int = 0  # that it takes to reach it
    button: OrderButton | None = None

    @property
    def sign(self) -> str:
        return SIGNS[self.box.hit] if self.box.hit else ""


def cells(design: ShipClass, old: int = 0, marked: int = 0, patched: int = 0) -> list[Cell]:
    """`marked` includes the `old` damage."""
    states = ["old"] * old + ["marked"] * (marked - old) + ["patched"] * patched + [""] * design.boxes
    return [Cell(box, states[place], max(place + 1 - marked, 0)) for place, box in enumerate(design.damage_track)]


def about_weapon(weapon: Weapon, ship: Ship) -> str:
    dice = f"2d{weapon.die}" + (f"{weapon.to_hit:+}" if weapon.to_hit else "")
    damage = weapon.damage + (f"+{weapon.bonus}" if weapon.bonus else "")
    member, arc = ship.crew[weapon.gunner], "all round" if weapon.arc is Arc.ALL else weapon.arc
    return (
        f"{member.name if member else 'empty seat'} · {arc} · {dice} · {damage} · {'/'.join(map(str, weapon.ranges))}"
    )
