"""`wartable.testing.check` passes a sound game, and names each kind of fault."""

import os
import subprocess
import sys
from importlib.metadata import EntryPoint

import pytest

import wartable
from wartable.registry import installed
from wartable.testing import check, plays

GROUP, GUESS = "wartable.rulesets", "tests.testing.guess:RULES"

FAULTS = {
    "crash": 'reaches an end" in setup "demo", seed 0, at order 3: KeyError',
    "never ends": "reaches an end.*doesn't end",
    "no choice": "reaches an end.*dead end: Blue",
    "nobody is waited for": "reaches an end.*dead end: nobody",
    "tuple for a list": "read back as it was saved.*at order 1",
    "text for a number": "read back as it was saved.*at order 1",
    "why_not changes the state": "looking at a game changes nothing",
    "choice refused": "every choice is accepted.*number",
    "ragged summary": "put into words.*ragged",
    "a refusal changes the state": "a refusal .*why_not changed the state",
    "unknown rule": "cites a known rule.*guess.lost",
    "leak in the view": "secret.*Blue can tell Red's .* by the view",
    "leak in the log": "secret.*by the log",
    "said aloud": "secret.*by the log",
    "leak in the prompt": "secret.*by the prompt",
    "leak in the choices": "secret.*by the choices",
    "denies its secrets": "has_secrets is false",
    "global random": "same seed gives the same game.*global `random`",
    "order of a set": "in another process.*differs",
}


@pytest.fixture(autouse=True)
def guess_installed(monkeypatch, tmp_path):
    """Here, and for the processes that a check starts."""
    monkeypatch.setitem(installed(GROUP), "guess", EntryPoint("guess", GUESS, GROUP))
    (info := tmp_path / "guess-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: guess\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[{GROUP}]\nguess = {GUESS}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(plays, "MAX_ORDERS", 100)


def test_a_sound_game_passes():
    assert check("guess") is None


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_its_setup_and_seed(fault, monkeypatch):
    monkeypatch.setenv("GUESS_FAULT", fault)
    with pytest.raises(AssertionError, match=FAULTS[fault]) as caught:
        check("guess")

    assert 'in setup "demo", seed ' in str(caught.value)


def test_a_game_that_cant_be_imported_fails(monkeypatch):
    monkeypatch.setitem(installed(GROUP), "guess", EntryPoint("guess", "tests.testing.guess:LOST", GROUP))
    with pytest.raises(AssertionError, match=r"can be imported.*LOST"):
        check("guess")


def test_a_game_that_isnt_installed_is_refused():
    with pytest.raises(wartable.Refused, match="There is no game 'chess'"):
        check("chess")


def test_it_needs_neither_pytest_nor_assert_statements():
    code = "import sys; sys.modules['pytest'] = None; import wartable.testing; wartable.testing.check('guess')"
    environment = os.environ | {"GUESS_FAULT": "unknown rule", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-O", "-c", code], env=environment, capture_output=True, text=True)

    assert "AssertionError: guess breaks" in done.stderr
