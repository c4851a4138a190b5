"""The pages of a mission in any position, the new-game form and the force builder."""

import html
import re
from itertools import cycle
from random import Random

import pytest

from tests.web.browsing import JUNK, RAW_VALUE, seated, words_on
from wartable.registry import rule_set
from wartable_games.operators.web.editors import FORCES

NEW_GAME, BUILDER = "/new/operators", "/shelf/operators/operators-forces"
SARGE = 'Sgt. "Gùn" & <李>'
ARMS = [{"name": "Rifle", "range": 40, "power": 2}, {"name": "Knife", "mp": 2}]
SIDES = {"sides.0.seat": "Red", "sides.0.force": "Union sample"}
SIDES |= {"sides.1.seat": "Blue", "sides.1.force": "Growler sample"}
SCOUTS = {"name": "Scouts", "race": "Union", "models.0.name": SARGE, "models.0.pv": 50, "models.0.mp": 9}


def start(served, browse, scenario, play="screen", combat="quick", dice="server"):
    def side(seat, leader, trooper):
        models = [{"name": leader, "leader": True, "wounds": 2}, {"name": trooper, "count": 2}]
        models = [{"pv": 30, "mp": 12, "weapons": ARMS} | model for model in models]
        return {"seat": seat, "force": {"name": seat, "race": "Rebels", "models": models}}

    setup = {"scenario": scenario, "dice": dice, "options": {"play": play, "combat": combat}}
    setup |= {"sides": [side("Red", SARGE, "Scout"), side("Blue", "Warden", "Guard")]}
    game_id, referee = served.start(
        "operators", setup | ({} if scenario == "confrontation" else {"attacker": "Red"}), 1
    )
    return referee, *seated(served, browse, game_id, referee)


def step(referee, rng):
    """One random order. Returns None if the game is over."""
    seat_view = referee.seat_view(None)
    if seat_view.call:
        return referee.submit(seat_view.call.seat, {"type": "roll"})
    for seat in seat_view.waiting:
        return referee.submit(seat, rng.choice(list(referee.rules.choices(seat_view.state, seat))).as_dict())
    return None


def deploy(referee):
    rng = Random(1)
    while not referee.seat_view(None).state.turn:
        step(referee, rng)
    return referee.seat_view(None).state


def moment(seat_view):
    state = seat_view.state
    if seat_view.call or state.result:
        return bool(seat_view.call), bool(state.turn)
    return state.phase, state.may_name, bool(state.activation), any(model.engaged for model in state.models.values())


def check(browser, address):
    answer = browser.get(address)
    assert answer.status_code == 200, address
    assert "<李>" not in answer.text, address
    assert not RAW_VALUE.findall(re.sub(r"[\d.]+%|D10", "", words_on(answer.text))), address
    return answer.text


def part(page, name):
    return page.partition(f'id="{name}')[2].partition("</section>")[0]


@pytest.mark.parametrize(
    "game",
    [
        ("smash_and_grab", "screen", "reported", "server"),
        ("smash_and_grab", "companion", "quick", "typed"),
        ("ransom", "screen", "quick", "server"),
        ("ransom", "companion", "reported", "server"),
        ("confrontation", "screen", "quick", "typed"),
        ("confrontation", "companion", "reported", "server"),
    ],
    ids="-".join,
)
def test_every_page_renders_throughout_a_mission(served, browse, game):
    (referee, browser, homes), rng, seen = start(served, browse, *game), Random(1), set()
    organiser = [f"{homes['organiser']}{tab}?model=Warden" for tab in ("table", "organise")]
    onlookers = cycle([homes["Red"] + "table", *organiser, homes["Blue"] + "table"])
    while True:
        seat_view = referee.seat_view(None)
        if (now := moment(seat_view)) not in seen:
            seen.add(now)
            for seat in () if seat_view.call else seat_view.waiting:
                panel = part(check(browser, f"{homes[seat]}table"), "step-")
                assert re.search(r"<button(?![^>]* disabled)", panel), now
                for link in re.findall(r'href="([^"]+\?[^"]+)"', panel)[-1:]:
                    check(browser, html.unescape(link))
            check(browser, next(onlookers))
        if seat_view.state.turn and seat_view.state.turns > 3 and not seat_view.call:
            referee.submit("organiser", {"type": "correct_turn", "turns": 3})
            if seat_view.state.prisoners:
                referee.submit("organiser", {"type": "correct_prisoners", "released": True})
        elif not step(referee, rng):
            break
    for tab in ("table", "forces", "briefing"):
        check(browser, homes["Red"] + tab)
    assert seat_view.state.result


def test_the_scenario_shows_at_a_glance(served, browse):
    referee, browser, homes = start(served, browse, "smash_and_grab")
    state = deploy(referee)
    referee.submit("organiser", {"type": "correct_turn", "turn": 3, "turns": 6})
    referee.submit("organiser", {"type": "correct_prisoners", "released": True})
    for guard in ("Guard 1", "Guard 2"):
        referee.submit("organiser", {"type": "correct_model", "model": guard, "wounds": 0})
    x, y = state.holding_area.centre
    referee.submit("organiser", {"type": "place_model", "model": "Warden", "x": x, "y": y})

    page = check(browser, homes["Red"] + "table")

    glance = "".join(words_on(f"<p {part(page, 'objective')}").split())
    assert "4turnsleft" in glance and "Red3Blue1" in glance and f"{len(state.prisoners)}pinnedbyWarden." in glance
    assert '#prisoner"/></svg>Prisoner 1</strong>' in part(page, "prisoners")


def test_the_model_in_hand_outlasts_a_look_at_a_friend(served, browse):
    referee, browser, homes = start(served, browse, "confrontation")
    state = deploy(referee)
    seat = state.to_play
    _, friend, picked = (model.name for model in state.fighters(seat))
    referee.submit("organiser", {"type": "correct_model", "model": friend, "done": True})

    page = browser.get(homes[seat] + "table", params={"model": picked}).text
    link = re.search(rf'href="([^"]+)"\s+data-stay\s+aria-label="{friend},', page)[1]
    page = check(browser, html.unescape(link))

    assert f"Move {picked}<" in page and friend in page.partition('id="card-2"')[2].partition("</h2>")[0]


def test_a_target_is_kept_only_within_an_activation(served, browse):
    referee, browser, homes = start(served, browse, "confrontation", "companion")
    state = deploy(referee)
    seat = state.to_play
    model, target = state.fighters(seat)[0].name, state.fighters(state.opponent(seat))[0].name
    after_an_attack = {"model": model, "target": target, "again": 1}

    assert 'id="odds"' not in browser.get(homes[seat] + "table", params=after_an_attack).text
    referee.submit(seat, {"type": "move", "model": model, "inches": 1})
    assert 'id="odds"' in browser.get(homes[seat] + "table", params=after_an_attack).text


def test_junk_in_a_query_is_ignored(served, browse):
    referee, browser, homes = start(served, browse, "ransom", "companion")
    state = deploy(referee)
    pair = {"model": state.fighters(state.to_play)[0].name, "target": state.hostage}
    for junk in JUNK:
        query = dict.fromkeys(["model", "target", "see", "weapon", "cover", "near_leader"], junk)
        assert browser.get(homes[state.to_play] + "table", params=query).status_code == 200, junk
    assert browser.get(homes["organiser"] + "organise", params=query).status_code == 200
    assert browser.get(homes[state.to_play] + "table", params=query | pair).status_code == 200


@pytest.mark.parametrize(
    ("chosen", "table"),
    [
        ({"scenario": "smash_and_grab", "table": ""}, "Prison camp"),
        ({"scenario": "smash_and_grab", "table": "Ruined town"}, "Ruined town"),
    ],
)
def test_a_scenario_has_a_usual_table(served, browse, chosen, table):
    browse(served.host_path).send_form(NEW_GAME, name="Raid", attacks=1, **SIDES | chosen)

    state = served.data_folder.game("raid").seat_view(None).state
    assert (state.field.name, state.attacker) == (table, "Blue")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"scenario": "ransom", "attacks": 0}, "Growlers, who always attack"),
        ({"scenario.0": "ransom"}, "scenario"),
        ({"attacks": 7}, "form"),
        ({"table": "/etc/table.toml"}, "There is no table"),
        ({"files": {"force_0": ("mine.toml", b"name = [")}}, "mine.toml is not valid TOML"),
        ({"files": {"force_1": ("big.toml", b'name="A"\nrace="B"\nmodels=[{name="C",pv=251,mp=8}]')}}, "251 PV"),
    ],
)
def test_a_bad_setup_is_explained_and_the_form_kept(served, browse, fault, reason):
    answer = browse(served.host_path).send_form(NEW_GAME, name="Kept", **SIDES | fault)

    assert answer.status_code == 422
    assert reason in answer.text.partition('id="notice"')[2]
    assert 'value="Kept"' in answer.text and not served.data_folder.ids()


def test_the_builder_keeps_a_draft_and_names_every_breach(served, browse):
    traits = {"models.0.count": 6, "models.0.independent": "true", "models.0.vehicle": "true"}

    page = browse(served.host_path).send_form(BUILDER, **SCOUTS | traits).text

    assert [breach in part(page, "breaches") for breach in ("50 over", "needs 18", "vehicles")] == [True] * 3
    assert "<李>" not in page
    assert FORCES.everything(served.data_folder.shelf)["Scouts"].models[0].name == SARGE
    assert "Breaks a limit: Scouts, 300 PV" in browse(served.host_path).get("/new/operators").text


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"models.0.mp": 99}, "at most 40"),
        ({"models.1.pv": 7}, "Model 2 needs a name"),
        ({"models.0.weapons.0.power": 3}, "weapon 1 needs a name"),
    ],
)
def test_the_builder_says_what_is_wrong_and_keeps_what_was_typed(served, browse, fault, reason):
    answer = browse(served.host_path).send_form(BUILDER, **SCOUTS | fault)

    notice, _, fields = answer.text.partition('id="notice"')[2].partition("<main")
    assert answer.status_code == 422
    assert reason in notice
    for name, value in fault.items():
        assert re.search(f'name="{name}"[^>]* value="{value}"', fields)
    assert "Scouts" not in FORCES.everything(served.data_folder.shelf)


def test_the_builder_refuses_a_form_of_the_wrong_shape(served, browse):
    host = browse(served.host_path)
    for field in ("models", "models.0", "models.0.weapons.0"):
        form = {name: value for name, value in SCOUTS.items() if not name.startswith(field.removesuffix(".0"))}
        assert host.send_form(BUILDER, **form | {field: "junk"}).status_code in (400, 422), field


def test_the_new_game_form_shows_the_numbers_of_the_chosen_set(served, browse):
    with served.data_folder.shelf.changing("operators-house-rules") as sets:
        sets["Ours"] = {"name": "Ours", "figures": {"attacker_zone": 9, "pv_limit": 100, "zones_apart": 40}}
    host = browse(served.host_path)

    usual, ours = host.get(NEW_GAME).text, host.get(f"{NEW_GAME}?_house_rules=Ours").text

    assert "Attacker, 6″" in usual and "Breaks a limit" not in usual
    assert "Attacker, 9″" in ours and "Breaks a limit" in ours
    assert "56″ × 44″" in ours  # zones of 2 inches, 40 apart


def test_the_briefing_has_the_games_own_numbers_before_the_roll_for_who_attacks(served, browse):
    setup = rule_set("operators").shipped_setup("demo") | {"dice": "typed", "numbers": {"attacker_zone": 9}}
    game_id, referee = served.start("operators", setup | {"attacker": None}, 1)
    browser, homes = seated(served, browse, game_id, referee)

    assert not referee.seat_view(None).state.attacker
    assert "Attacker, 9″" in browser.get(f"{homes[referee.seats[0]]}briefing").text
