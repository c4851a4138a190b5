"""Django is slow to import, and only pages need it."""

import subprocess
import sys

SCRIPT = """
import sys

sys.modules["django"] = None  # so that importing it fails

import wartable
from wartable.cli import main

def run(*words):
    assert main(words) == 0, words

for game in wartable.games():
    run("calc", game)
    run("new", game, game, "--seed", "1")
    with wartable.load(game) as opened:
        seat = opened.waiting[0]
    for command in ("show", "orders", "suggest", "log"):
        run(command, game, "--seat", seat)
    run("do", game, "--seat", seat, "1")
    run("sim", game, "--games", "1", "--bots", "random", "--jobs", "1")
run("calc", "nachtfalke", "salvage", "tons=85", "tech=clan", "damage=destroyed")
run("template", "tcs-profiles", "profiles.csv")
run("read", "profiles.csv")
assert wartable.simulate("mechops", games=1)["games"] == 1
"""


def test_the_commands_and_the_lab_never_load_django(tmp_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")
