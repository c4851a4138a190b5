"""wartable as a user gets it: built, installed outside the checkout, and with a plug-in beside it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest

from tests.serving import serve

PROJECT = Path(__file__).parents[2]
RIDGE = PROJECT / "examples" / "ridge"
GAMES = {*tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["entry-points"]["wartable.rulesets"]}
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")


def python(*arguments, **how):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(folder, *sources):
    """How to run a program that finds these first, and their dependencies where the tests have them."""
    python("-m", "pip", "install", *OFFLINE, "--no-compile", "--target", folder / "site", *sources)
    path = os.pathsep.join(filter(None, [str(folder / "site"), os.environ.get("PYTHONPATH")]))
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": path}}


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


def test_a_built_wheel_serves_every_game(tmp_path):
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
def test_a_git_url_serves_every_game_and_a_plug_in_beside_them(tmp_path):
    there = installed(tmp_path, published(tmp_path / "wartable.git"), RIDGE)

    assert games_served(tmp_path, there) >= GAMES | {"ridge"}


def simulated(bots, there):
    return json.loads(python("-m", "wartable", "sim", "ridge", "--games", 40, "--bots", bots, "--json", **there))


def test_the_example_passes_its_own_tests_and_its_bot_beats_random_play(tmp_path):
    there = installed(tmp_path, RIDGE)

    assert "4 passed" in python("-m", "pytest", "-q", "-p", "no:cacheprovider", RIDGE, **there)
    wins = simulated("heuristic,random", there)["wins_by_bot"]
    assert wins["heuristic"] > wins["random"]


def test_a_bare_rule_set_is_a_whole_game(tmp_path):
    bare = shutil.copytree(RIDGE, tmp_path / "bare", ignore=shutil.ignore_patterns("web", "bots.py", "files.py"))
    (bare / "ridge" / "__init__.py").write_text("from ridge.rules import RULES")
    (bare / "pyproject.toml").write_text((RIDGE / "pyproject.toml").read_text().replace(":PLUGIN", ":RULES"))
    there = installed(tmp_path, bare)

    python("-c", "import wartable.testing; wartable.testing.check('ridge')", **there)
    assert sum(simulated("random", there)["wins_by_seat"].values()) == 40
    with serve(tmp_path / "games", "--demo", **there) as (_, printed), httpx.Client(trust_env=False) as http:
        page = http.get(re.search(r"Demo of ridge: +(\S+)", printed)[1], follow_redirects=True)
    assert "The summit is at 8" in page.text
