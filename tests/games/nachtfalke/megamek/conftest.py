import pytest

import wartable


@pytest.fixture
def save(tmp_path):
    def saving(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saving


@pytest.fixture
def read(save):
    """Without the record sheets, which have their tests with BattleTech's."""

    def units(name, content):
        found = wartable.read(save(name, content))["units"]
        return [{key: value for key, value in unit.items() if key not in ("sheet", "no_sheet")} for unit in found]

    return units


@pytest.fixture
def refusal(read):
    """What reading a wrong file says."""

    def refusing(name, content):
        with pytest.raises(wartable.Refused) as caught:
            read(name, content)
        assert caught.value.rule == "referee.files"
        return str(caught.value)

    return refusing
