"""What a ship is worth in a fight, which its TPV doesn't say. The figures are the bot's judgement."""

from statistics import fmean

from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.display import Display

AVERAGE_SKILL = 5
SKILL_POINT = 1.12  # what a point of Piloting, or of Gunnery in every seat, multiplies a ship's strength by
UNARMED = 0.2  # of a ship's strength: it still draws fire


def when_new(design: ShipClass, piloting: float, gunnery: float) -> float:
    """An average crew makes it the class's base points."""
    skill: float = SKILL_POINT ** (piloting + gunnery - 2 * AVERAGE_SKILL)
    return design.points * skill


def strength(display: Display) -> float:
    """With the boxes, the weapons, the ammunition and the crew that it has left."""
    design, pilot, aboard = display.design, display.pilot, display.aboard
    if not aboard:
        return 0
    armed = UNARMED + (1 - UNARMED) * len(display.working_weapons) / len(design.armament)
    piloting = pilot.piloting if pilot and display.drive else 0
    whole = when_new(design, piloting, fmean([member.gunnery for member in aboard]))
    return whole * armed * display.boxes_left / design.boxes
