"""Everybody sees one game, whoever changes it and from where."""

import json
from contextlib import ExitStack

import wartable
from tests.installed import needs

pytestmark = needs("nachtfalke")

BUY = {"type": "buy", "kind": "battle_armor"}


def shopping(served):
    game_id, referee = served.start("nachtfalke")
    for _ in referee.seats:
        seat = referee.seat_view(None).waiting[0]
        referee.submit(seat, referee.seat_view(seat).choices[0].as_dict())
    return game_id, referee


def test_an_undo_reaches_every_phone(served, browse):
    game_id, referee = shopping(served)
    before, bought = referee.seat_view(None).view(), referee.submit("Red", BUY)
    phones = {seat: browse(served.join_path(game_id, seat)) for seat in referee.seats}
    with ExitStack() as open_streams:
        streams = [
            open_streams.enter_context(phone.stream("GET", f"/games/{game_id}/{place}/events"))
            for place, phone in enumerate(phones.values(), 1)
        ]
        news = [(line for line in stream.iter_lines() if line.startswith("data")) for stream in streams]
        assert {next(each) for each in news} == {f"data: {bought}"}
        phones["Red"].send_form(f"/games/{game_id}/1/", type="undo").raise_for_status()
        assert {next(each) for each in news} == {f"data: {bought + 1}"}
    for seat, phone in phones.items():
        shown = phone.get(f"/api/games/{game_id}", headers={"Authorization": f"Bearer {referee.tokens()[seat]}"})
        assert [shown.json()["view"][part] for part in ("units", "players")] == [before["units"], before["players"]]


def test_the_organisers_edit_outlasts_an_order_from_an_older_page_and_its_undo(served, browse):
    game_id, referee = shopping(served)
    red = browse(served.join_path(game_id, "Red"))
    with wartable.load(served.data_folder.file(game_id)) as elsewhere:
        elsewhere.submit("organiser", {"type": "correct_treasury", "player": "Red", "change": 25})

    red.send_form(f"/games/{game_id}/1/", _order=json.dumps(BUY)).raise_for_status()
    assert [red.send_form(f"/games/{game_id}/1/", type="undo").status_code for _ in range(2)] == [200, 422]
    assert referee.seat_view(None).state.players["Red"].treasury == 150 + 25
