import gc
import os
import sys

import pytest

# Without cached bytecode, each worker and each process that a test starts would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest_plugins = ["tests.browser.fixtures", "tests.formats.fixtures", "tests.web.fixtures"]

# These take longest. They go first, so that no worker is left alone with one at the end.
SLOW = ("test_every_game", "browser", "tests/release/", "test_pages", "tests/web/")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a browser or a server."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [place not in item.nodeid.partition("::")[0] for place in SLOW])


def pytest_collection_finish():
    """Or every full collection of garbage walks all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def served(tmp_path):
    from tests.serving import serving  # Django is slow to import, and most tests do without

    with serving(tmp_path / "club") as running:
        yield running


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    from tests.shell import Shell

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WARTABLE_DEBUG", raising=False)
    return Shell(capsys)
