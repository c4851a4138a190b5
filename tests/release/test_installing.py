"""wartable as a user gets it: built, installed outside the checkout, and with a plug-in beside it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.serving import serve

PROJECT = Path(__file__).parents[2]
GAMES = {"mechops", "nachtfalke", "operators", "silentdeath", "tcs"}
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")


def python(*arguments, **how):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(folder, *sources):
    """How to run a program that finds these first, and their dependencies where the tests have them."""
    python("-m", "pip", "install", *OFFLINE, "--no-compile", "--target", folder / "site", *sources)
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}


def games_served(folder, there):
    """Those whose demo opens, with every style sheet and script that its page asks for."""
    where = python("-c", "import wartable; print(wartable.__file__)", **there)
    assert Path(where.strip()).is_relative_to(folder)
    with serve(folder / "games", "--demo", **there) as (_, printed), httpx.Client(trust_env=False) as http:
        demos = dict(re.findall(r"Demo of (\w+): +(\S+)", printed))
        for link in demos.values():
            page = http.get(link, follow_redirects=True).raise_for_status()
            files = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text))
            assert files
            for file in files:
                http.get(page.url.join(file)).raise_for_status()
    return set(demos)


def test_a_built_wheel_serves_all_five_games(tmp_path):
    python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, PROJECT)

    assert games_served(tmp_path, installed(tmp_path, *tmp_path.glob("*.whl"))) >= GAMES


def published(folder):
    """A repository of the project as it stands, whatever the state of its own."""
    git = ["git", "--git-dir", folder, "--work-tree", PROJECT, "-c", "user.name=tests", "-c", "user.email="]
    subprocess.run(["git", "init", "--quiet", "--bare", folder], check=True)
    for command in ("add src pyproject.toml README.md", "commit --quiet --no-gpg-sign --no-verify -m Release"):
        subprocess.run([*git, *command.split()], cwd=PROJECT, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.skipif(not shutil.which("git"), reason="git isn't installed.")
def test_a_git_url_serves_all_five_games_and_a_plug_in_beside_them(tmp_path):
    there = installed(tmp_path, published(tmp_path / "wartable.git"), PROJECT / "examples" / "ridge")

    assert games_served(tmp_path, there) >= GAMES | {"ridge"}


def test_a_plug_in_is_played_by_the_lab_and_passes_the_suite_for_every_game(tmp_path):
    there = installed(tmp_path, PROJECT / "examples" / "ridge")

    assert json.loads(python("-m", "wartable", "calc", "ridge", "odds", "paces=2", "--json", **there)) == {
        "through": "2/3"
    }
    played = json.loads(python("-m", "wartable", "sim", "ridge", "--games", 20, "--bots", "random", "--json", **there))
    assert sum(played["wins_by_seat"].values()) == 20
    suite = python(
        "-m",
        "pytest",
        "-q",
        "-n0",
        "tests/test_every_game.py",
        "-k",
        "ridge and not bridge",
        **there | {"cwd": PROJECT},
    )
    assert int(re.search(r"(\d+) passed", suite)[1]) >= 12
