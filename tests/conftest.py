import pytest

from tests.serving import serving


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "club") as running:
        yield running
