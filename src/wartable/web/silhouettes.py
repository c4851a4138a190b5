"""The shapes of units, by kind and weight: the symbols of static/wartable/silhouettes.svg.

A silhouette is drawn in `currentColor`. In a page, `{{ silhouette.icon }}` is one the size of an icon (classes `icon`
and `silhouette`). In an SVG, `<use href="{{ silhouette.href }}" x y width height />` fills a square.
"""

from enum import StrEnum

from django.utils.html import format_html


class Silhouette(StrEnum):
    LIGHT_MECH = "light-mech"
    MEDIUM_MECH = "medium-mech"
    HEAVY_MECH = "heavy-mech"
    ASSAULT_MECH = "assault-mech"
    PROTOMECH = "protomech"
    BATTLE_ARMOR = "battle-armor"

    LIGHT_TANK = "light-tank"
    TANK = "tank"
    HEAVY_TANK = "heavy-tank"
    TRUCK = "truck"
    HOVERCRAFT = "hovercraft"
    VTOL = "vtol"
    BIPED_WALKER = "biped-walker"
    QUAD_WALKER = "quad-walker"
    SPEEDER = "speeder"
    TURRET = "turret"

    TROOPER = "trooper"
    LEADER = "leader"
    HEAVY = "heavy"
    MARKSMAN = "marksman"
    MELEE = "melee"
    PRISONER = "prisoner"
    CREATURE = "creature"

    INTERCEPTOR = "interceptor"
    FIGHTER = "fighter"
    BOMBER = "bomber"
    LARGE_SHIP = "large-ship"

    @property
    def href(self) -> str:
        return f"/static/wartable/silhouettes.svg#{self}"

    @property
    def icon(self) -> str:
        return format_html('<svg class="icon silhouette" aria-hidden="true"><use href="{}"/></svg>', self.href)

    @property
    def from_above(self) -> bool:
        """These point up, and turn with their unit. The rest stand upright, seen from the front or facing right."""
        return self in (Silhouette.INTERCEPTOR, Silhouette.FIGHTER, Silhouette.BOMBER, Silhouette.LARGE_SHIP)


MECHS = {  # by weight class
    "light": Silhouette.LIGHT_MECH,
    "medium": Silhouette.MEDIUM_MECH,
    "heavy": Silhouette.HEAVY_MECH,
    "assault": Silhouette.ASSAULT_MECH,
}
TANKS = {
    "light": Silhouette.LIGHT_TANK,
    "medium": Silhouette.TANK,
    "heavy": Silhouette.HEAVY_TANK,
    "assault": Silhouette.HEAVY_TANK,
}
