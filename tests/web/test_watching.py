"""Replays and the big screen, in every game."""

import re
from html import unescape
from random import Random

import httpx
import pytest

from tests.installed import needs
from wartable.registry import game_ids


def played(served, game, orders):
    game_id, referee = served.start(game)
    chance = Random(1)
    while referee.seq < orders and (waiting := referee.seat_view(None).waiting):
        referee.submit(waiting[0], chance.choice(referee.seat_view(waiting[0]).choices).as_dict())
    return game_id, referee


def words(answer):
    assert answer.status_code == 200
    return unescape(answer.text)


@pytest.mark.parametrize("game", game_ids())
def test_a_replay_and_the_big_screen_tell_only_what_their_reader_knew_and_offer_no_order(game, served, browse):
    game_id, referee = played(served, game, 30)
    referee.submit("organiser", {"type": "look_at_secrets"})
    seat = referee.seats[0]
    player, spectator = browse(served.join_path(game_id, seat)), browse(served.join_path(game_id))
    everything = {line["text"] for each in ("organiser", *referee.seats) for line in referee.log(each)}

    for browser, reader, address, step in (
        (player, seat, "1/replay/?step=12", 12),
        (player, seat, "1/replay/?step=27&as=organiser", 27),
        (spectator, None, f"watch/replay/?step=19&as={seat}", 19),
        (spectator, None, "watch/", referee.seq),
    ):
        page = words(browser.get(f"/games/{game_id}/{address}"))
        known = referee.log(reader, before=step + 1)
        told = "\n".join(line["text"] for line in known)
        assert [text for text in everything if text in page and text not in told] == []
        assert 'form="quick"' not in page
        if "replay" in address:
            assert all(line["text"] in page for line in known if line["seq"] == step)


@needs("nachtfalke")
def test_next_skips_what_the_reader_was_not_told_and_stops_at_the_end(served, browse):
    game_id, referee = played(served, "nachtfalke", 8)
    spectator = browse(served.join_path(game_id))
    address, steps = f"/games/{game_id}/watch/replay/?step=nonsense", []
    while ahead := re.search(
        r'href="([^"]*step=(\d+))" data-stay aria-label="Next step"', words(spectator.get(address))
    ):
        address = ahead[1]
        steps.append(int(ahead[2]))
    assert steps == sorted({line["seq"] for line in referee.log(None)} - {0} | {8})
    assert "step 8 of 8" in words(spectator.get(f"/games/{game_id}/watch/replay/?step=999"))


@pytest.mark.parametrize("game", game_ids())
def test_a_spectators_link_reads_but_holds_no_seat_and_can_be_revoked(game, served, browse):
    game_id, referee = served.start(game)
    host, seats, api = browse(served.host_path), f"/games/{game_id}/seats", f"{served.origin}/api/games/{game_id}"
    host.send_form(seats, screen="1")
    token = referee.links.all()[-1].token
    spectator = browse(f"/join/{game_id}/{token}")
    with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as client:
        assert client.get(api).json()["view"]["sealed"] == {}
        assert client.post(f"{api}/orders", json={"order": {"type": "undo"}}).status_code == 401
        assert client.get(f"{api}/suggestion").status_code == 401
    for page in ("1/", "1/replay/", "organiser/", "organiser/replay/", "seats"):
        assert spectator.get(f"/games/{game_id}/{page}").status_code == 401
    assert spectator.post(f"/games/{game_id}/watch/").status_code in (403, 405)

    host.send_form(seats, replace=token)
    for page in ("", "replay/", "events"):
        assert spectator.get(f"/games/{game_id}/watch/{page}").status_code == 401
