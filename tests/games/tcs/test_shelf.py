"""Forces, drafts and profiles on the club's shelf."""

import pytest

FORCES, PROFILES = "/shelf/tcs/tcs-shelved-forces", "/shelf/tcs/tcs-profiles"
ROGUES = {"name": "Rogues", "units.0.profile": "X-Wing", "units.0.name": "Wedge", "units.3.profile": "U-Wing"}


@pytest.fixture
def host(served, browse):
    return browse(served.host_path, FORCES)


def test_a_shelved_force_takes_the_place_of_the_units_in_the_form(served, host):
    assert "/new/tcs?forces.0.shelved=Rogues" in host.send_form(FORCES, **ROGUES).text
    form = {"name": "Raid", "mode": "space", "forces.0.seat": "Ann", "forces.1.seat": "Bo"}
    form |= {"forces.0.shelved": "Rogues"} | {f"forces.{n}.units.0.profile": "TIE Fighter" for n in (0, 1)}

    host.send_form("/new/tcs", **form).raise_for_status()

    units = served.data_folder.game("raid").seat_view(None).state.units
    assert {name: unit.seat for name, unit in units.items()} == {"Wedge": "Ann", "U-Wing": "Ann", "TIE Fighter": "Bo"}


def test_a_draft_is_on_offer_only_once_it_is_saved_in_full(host):
    host.send_form(FORCES, _draft=1, **ROGUES).raise_for_status()
    assert "?draft=Rogues" in host.get("/shelf/tcs").text
    assert "Rogues" not in host.get("/new/tcs").text
    assert 'value="Wedge"' in host.get(f"{FORCES}?draft=Rogues").text
    assert "a draft called Rogues already" in host.send_form(FORCES, _draft=1, name="Rogues").text

    host.send_form(f"{FORCES}?draft=Rogues", **ROGUES).raise_for_status()

    assert "Rogues" in host.get("/new/tcs").text
    assert "?draft=" not in host.get("/shelf/tcs").text


def test_a_draft_of_a_saved_force_leaves_it_alone_until_it_replaces_it(served, host):
    host.send_form(FORCES, **ROGUES)
    host.send_form(f"{FORCES}?name=Rogues", _draft=1, name="Rogues")
    assert "Rogues, 2 units" in host.get("/new/tcs").text

    host.send_form(f"{FORCES}?draft=Rogues", name="Rogues", **{"units.0.profile": "X-Wing"}).raise_for_status()

    assert "Rogues, 1 unit" in host.get("/new/tcs").text


def test_a_squad_is_not_saved_with_movement_and_morale_left_blank(host):
    answer = host.send_form(PROFILES, name="Scouts", kind="infantry", points=10, accuracy=2, agility=1)

    assert "Fill in Movement and Morale." in answer.text
    assert 'data-fault="movement"' in answer.text
