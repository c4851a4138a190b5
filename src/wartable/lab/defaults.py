"""What the lab does unless it is told otherwise. The library and the command line read this as they start."""

from wartable.bots.levels import EASY, HARD, NORMAL

SETUP, SEED, JOBS = "demo", 0, 1
BOT = NORMAL
GAMES = 100  # of each setup

WORTH_GAMES = 800  # at most, for each thing
WORTH_WITHIN = 20  # percent

TOURNAMENT_GAMES = 100  # for every two bots
TOURNAMENT_SETUP = "duel"  # if the game has one
NOT_IN_TOURNAMENTS = (EASY, HARD)  # one holds back, and the other is slow
