"""Reading what a game writes."""

import csv


def rows_of(game, sheet, folder, seat=None):
    game.write(folder / "out.csv", sheet, seat)
    return list(csv.reader((folder / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
