from concurrent.futures import ThreadPoolExecutor

import pytest

import wartable
from tests.installed import needs

pytestmark = needs("nachtfalke")


class Client:
    def __init__(self, served, http):
        self.id, self.referee = served.start("nachtfalke")
        self.http, self.path = http, f"/api/games/{self.id}"
        self.first = self.referee.seat_view(None).waiting[0]

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.referee.tokens()[seat]}"}

    def get(self, seat, route=""):
        return self.http.get(self.path + route, headers=self.headers(seat))

    def post(self, seat, order, **more):
        return self.http.post(f"{self.path}/orders", headers=self.headers(seat), json={"order": order, **more})

    def choice(self, seat):
        return self.get(seat, "/orders").json()["choices"][0]

    def choose_bases(self):
        for _ in self.referee.seats:
            seat = self.referee.seat_view(None).waiting[0]
            self.post(seat, self.choice(seat)).raise_for_status()


@pytest.fixture
def api(served, browse):
    return Client(served, browse())


def test_the_api_shows_what_the_library_does(api, served):
    with wartable.load(served.data_folder.path / f"{api.id}.wartable") as game:
        shown = {"seq": 0, "waiting": game.waiting, "result": None, "view": game.view(api.first)}
        assert api.get(api.first).json() == shown
        assert api.get(api.first, "/orders").json() == {"seq": 0, "choices": game.choices(api.first)}
        assert api.get(api.first, "/log").json() == game.log(api.first)
        assert api.post(api.first, api.choice(api.first), key="a", seq=0).json() == {"seq": 1}
        assert game.seq == 1


def test_a_key_sent_again_repeats_the_answer_even_with_a_stale_seq(api):
    order = api.choice(api.first)
    answers = [api.post(api.first, order, key="Gùn\0李", seq=0) for _ in range(2)]
    assert [(answer.status_code, answer.json()) for answer in answers] == [(200, {"seq": 1})] * 2
    assert api.referee.journal.seq == 1


def test_orders_sent_at_once_all_count_and_a_double_tap_counts_once(api):
    api.choose_bases()
    taps = [(seat, str(n)) for seat in api.referee.seats for n in range(5)] * 2
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda tap: api.post(tap[0], {"type": "buy", "kind": "battle_armor"}, key=tap[1]), taps)
        assert {answer.json()["seq"] for answer in answers} == set(range(4, 19))
    assert len(api.get("Red").json()["view"]["units"]) == 15


def test_a_stale_seq_is_409_and_a_broken_rule_422(api):
    assert api.post(api.first, api.choice(api.first), seq=7).status_code == 409
    refused = api.post(api.first, {"type": "choose_base", "node": "Nifleheim"})
    assert (refused.status_code, refused.json()["rule"]) == (422, "nachtfalke.setup")
    assert "Nifleheim is not a military base" in refused.json()["error"]
    assert api.referee.journal.seq == 0


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"key": "a"}',
        b'{"order": 3}',
        b'{"order": {}}',
        b'{"order": {"type": "dance"}}',
        b'{"order": {"type": "choose_base", "node": 3}}',
        b'{"order": {"type": "done"}, "seq": "0"}',
        b'{"order": {"type": "done"}, "key": 5}',
        b'{"order": {"type": "\\ud800"}}',
        b'{"order": {"type": "done", "x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}}",
    ],
    ids=lambda body: repr(body[:50]),
)
def test_a_malformed_request_is_400(api, body):
    answer = api.http.post(f"{api.path}/orders", headers=api.headers(api.first), content=body)
    assert answer.status_code == 400
    assert answer.json()["error"]
    assert api.referee.journal.seq == 0


@pytest.mark.parametrize("chunked", [False, True])
def test_more_than_a_megabyte_is_413(api, chunked):
    body = b'{"order": {"type": "done"}, "key": "' + b"x" * 3_000_000 + b'"}'
    answer = api.http.post(f"{api.path}/orders", headers=api.headers("Red"), content=iter([body]) if chunked else body)
    assert (answer.status_code, "1 MB" in answer.json()["error"]) == (413, True)


@pytest.mark.parametrize(("method", "route"), [("GET", ""), ("GET", "/orders"), ("GET", "/log"), ("POST", "/orders")])
def test_every_route_needs_a_token_of_this_game(api, served, method, route):
    other = served.start("nachtfalke")[1].tokens()["Red"]
    for header in ("", "Bearer", "Bearer nonsense", f"Bearer {other}", f"Basic {api.referee.tokens()['Red']}"):
        answer = api.http.request(method, api.path + route, headers={"Authorization": header} if header else {})
        assert (answer.status_code, list(answer.json())) == (401, ["error"])


def test_unknown_games_routes_and_methods_answer_in_json(api):
    for path in ("/api/games/nowhere", "/api/games/..%2Fclub%2F" + api.id, "/api/games/a%00b", "/api/nothing"):
        answer = api.http.get(path, headers=api.headers("Red"))
        assert (answer.status_code, list(answer.json())) == (404, ["error"])
    assert api.http.delete(api.path, headers=api.headers("Red")).status_code == 405


def test_a_shared_link_acts_for_the_seat_that_it_names(api):
    headers = {"Authorization": f"Bearer {api.referee.links.issue(['Red', 'Blue']).token}"}
    assert api.http.get(api.path, params={"seat": "Blue"}, headers=headers).json()["view"]["seat"] == "Blue"
    assert api.http.get(api.path, params={"seat": "Gold"}, headers=headers).status_code == 401


def test_a_damaged_file_harms_no_other_game(api, served):
    (served.data_folder.path / "broken.wartable").write_bytes(b"not a game" * 100)
    answer = api.http.get("/api/games/broken", headers=api.headers("Red"))
    assert (answer.status_code, "is not a wartable game" in answer.json()["error"]) == (503, True)
    assert str(served.data_folder.path) not in answer.text
    assert api.get("Red").status_code == 200
