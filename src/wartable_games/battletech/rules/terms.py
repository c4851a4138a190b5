"""The game's words."""

from typing import Literal

PACKAGE = "wartable_games.battletech.rules"
MISHAP = "mishap"  # the topic of a fall, a shutdown, or a unit's leaving the fight; its facts name the `unit`
MOVE = "move"  # the topic of a move on a board; its facts give the `unit` and its `trail` of hexes

Kind = Literal["mech", "vehicle", "vtol", "battle_armor", "protomech"]
Mover = Literal["biped", "quad", "protomech", "battle_armor", "tracked", "wheeled", "hover", "naval", "vtol"]
Tech = Literal["is", "clan"]
Motion = Literal["biped", "quad", "tracked", "wheeled", "hover", "wige", "naval", "vtol", "leg"]
Moved = Literal["still", "walked", "ran", "jumped"]  # a vehicle cruises and flanks
Side = Literal["front", "left", "right", "rear"]  # of a target; also the arc of an attacker in which it lies
Edge = Literal["north", "east", "south", "west"]
Phase = Literal["setup", "initiative", "movement", "weapons", "physical", "heat", "end"]
PHASE_NAMES: dict[Phase, str] = {
    "setup": "setting up",
    "initiative": "the initiative phase",
    "movement": "the movement phase",
    "weapons": "the weapon attack phase",
    "physical": "the physical attack phase",
    "heat": "the heat phase",
    "end": "the end phase",
}

Ability = Literal[
    "acrobat",
    "brawler",
    "cool_hand",
    "dodge",
    "maneuvering_ace",
    "marksman",
    "melee_specialist",
    "sharpshooter",
    "speed_demon",
    "tactical_genius",
    "toughness",
    "weapon_specialist",
]

# A quad's front legs are RA and LA. A vehicle's BD, and a squad's SQ, hold what is mounted in no other location.
MECH_LOCATIONS = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
REAR_ARMOR = {"CT": "CTR", "RT": "RTR", "LT": "LTR"}
PROTOMECH_LOCATIONS = ("HD", "T", "RA", "LA", "L", "MG")
TROOPERS = ("T1", "T2", "T3", "T4", "T5", "T6")

System = Literal[
    "engine",
    "gyro",
    "cockpit",
    "sensors",
    "life_support",
    "shoulder",
    "upper_arm",
    "lower_arm",
    "hand",
    "hip",
    "upper_leg",
    "lower_leg",
    "foot",
]
