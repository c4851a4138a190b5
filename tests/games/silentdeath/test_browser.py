"""Five Houses take the Silent Death campaign through two club nights."""

import re

from playwright.sync_api import expect

from wartable.web.playing.news import KEEPING_UP

HOUSES = {"Red": "Ardent", "Blue": "Brine", "Gold": "Corvane", "Green": "Dunmere", "Violet": "Evenfall"}


def found(player, name):
    """Five Darts of 24 + 4 + 4, and five Midges of 14 + 4 + 4: 270 TPV."""
    player.tab("Shipyard").look("yard").open(re.compile(r"Dart\s+public")).tap("5").fill(
        "Name of ship 1", f"{name}'s pride"
    )
    player.sees("Points, with crew: 160").fill("Another class", "Midge, 14 pts").tap("Add")
    player.tap("5", "#lot-2").sees("Points, with crew: 270").look("yard-order").tap("Buy")
    player.sees("230 pts", ".tally").tap("Done")


def commit(player, *ships):
    player.is_told("Choose your ships")
    for ship in ships:
        player.fill(ship, True)
    return player.look("force").tap("Commit these ships")


def ship(player, name):
    return player.page.get_by_role("group", name=re.compile(f"^{name}"))


def all_that_is_shown(player, referee, seat):
    """The distinct lines of a seat's pages and of what the API tells it, without nonces, times and row numbers."""
    home = player.page.locator("body").get_attribute("data-home")
    paths = [home + tab for tab in ("tonight", "fleet?player=Red", "fleet?ship=A1", "standings")]
    paths += [f"/api/games/thursdays{route}" for route in ("", "/orders", "/log")]
    fetch = "([path, headers]) => fetch(path, {headers}).then((got) => got.text())"
    headers = {"Authorization": f"Bearer {referee.tokens()[seat]}", KEEPING_UP: "yes"}
    shown = "\n".join(player.page.evaluate(fetch, [path, headers]) for path in paths)
    varying = r'value="\w{16,}"|\d\d:\d\d:\d\d|seq"?(?: value)?[=:] ?"?\d+'
    return set(re.split(r"\n|\[?{|}]?", re.sub(varying, "", shown)))


def test_two_club_nights_with_a_capture_and_a_cannibalization(served, phone):
    host = phone(served.host_path).tap("New game", "#silentdeath").fill("Name of the game", "Thursdays")
    host.fill("Player 5's name", "Violet").tap("House rules").fill("Session limit", 2).look(
        "night-new-game", whole=True
    )
    host.tap("Start the game")
    players = {name: phone(host.page.get_by_label(f"Link for {name}").input_value()) for name in HOUSES}
    red, blue, gold, green, violet = players.values()
    referee = served.data_folder.game("thursdays")
    for name, player in players.items():
        player.look("houses").tap(f"Lead House {HOUSES[name]}")
    red.is_told("Buy your starting fleet").look("founding")
    for name, player in players.items():
        found(player.is_told("Buy your starting fleet"), name)

    # The first night: the organiser sets three against two.
    red.is_told("Are you here").tap("Here").look("attendance")
    host.tap("Organise").tab("Tonight").tap("Or set the sides yourself")
    for name in HOUSES:
        host.fill(name, True, "#team-0" if name in ("Red", "Blue", "Gold") else "#team-1")
    host.look("set-sides", whole=True).tap("Use these sides")
    red.is_told("Choose your operation").sees("27 to 54 TPV").tap("Go Defensive")
    blue.sees("Defensive", "#sides").look("operations").tap("Go Defensive")
    expect(green.sees("Has chosen", "#sides").page.locator("#sides")).not_to_contain_text("Defensive")
    for player, operation in ((gold, "Sweep"), (green, "Sweep"), (violet, "Offensive")):
        player.tap(f"Go {operation}")

    commit(red, "Red's pride", "Dart 2").sees("64 TPV is 10 too much", "#notice").look("force-refused")
    red.page.get_by_label("Dart 2").uncheck()
    commit(red)
    others = {"Blue": blue, "Gold": gold, "Green": green, "Violet": violet, "organiser": host}
    sights = []
    for ships in (["A6", "A7"], ["A1"]):  # whichever Red chooses, nobody else is shown anything different
        for _ in range(6):  # enough to fill the latest news alike
            referee.submit("Red", {"type": "commit_ships", "ships": ships})
        sights.append([all_that_is_shown(other, referee, name) for name, other in others.items()])
    assert sights[0] == sights[1]
    commit(blue, "Blue's pride")
    gold.tap("Suggest a force").sees("Your force: 88").tap("Commit these ships")
    commit(green, "Green's pride", "Dart 2")
    commit(violet, "Violet's pride")

    green.is_told("Play turn 1 of 10").sees("Red's pride").sees("sets up anywhere in the third").look(
        "battle", whole=True
    )
    green.tap("End turn 1").open("Dart 2", "#force-Green").look("battle-mark").tap("Destroyed").tap("Battle")
    violet.is_told("turn 2 of 10").sees("May leave from turn 8").tap("The battle is over: go to the reports")
    pride = ship(red.is_told("Report"), "Red's pride")
    red.fill("New damage", 7, pride).fill("Patched boxes", 2, pride).tap("Crew, life pods", pride)
    red.fill("Missile spent", 7, pride).fill("Decoy spent", 1, pride).look("ship-report", whole=True).tap(
        "Send my report"
    )
    green.fill("Drive", "0", ship(green, "Green's pride")).tap("Send my report")
    for player in (blue, gold, violet):
        player.is_told("Report").tap("Send my report")
    red.is_told("Confirm the reports").look("confirming", whole=True).tap("Confirm the reports")
    green.tap("Confirm the reports")
    red.is_told("Say who captures").sees("controlled by Red, Blue and Gold").tap("That is my word")
    blue.sees(re.compile("says: Red takes .*Green's pride")).look("captures").tap("That is my word")

    # 80 for the casualties, 10 for the whole enemy, 100 for Defensive, and 125 for an early session.
    red.is_told("Afterwards").sees("545 pts", ".tally").sees("6 damage").look("afterwards", whole=True)
    red.open("Red's pride").tap("Cannibalize another Dart").fill("Take parts from", "Dart 2: parts for 6")
    red.fill("Boxes to repair", 4).look("ship", whole=True).tap("Take the parts").sees("10 of 12 boxes")
    red.tab("Tonight").tap("Reload and repair everything · 4.5 pts").sees("540.5 pts", ".tally")
    red.tap("Roll for all survivors").tab("Fleet").sees("hulk").look("fleet")
    red.open("Dart 2").look("hulk").tap("Strike off Dart 2").is_told("Afterwards")
    red.tab("Fleet").open("Green's pride").tap("Pilot 2, P4 G4").tab("Tonight")
    green.is_told("Afterwards").tab("Shipyard").open("Mule").tap("Buy with crew · 100 pts")  # 78, and 7 + 4, 8, 3
    for player in players.values():
        player.is_told("Afterwards").tap("Done")

    # The second night: one is away, and the sides are drawn.
    for player in players.values():
        player.is_told("Session 2: Attendance").tap("Away" if player is violet else "Here")
    red.sees("You went Defensive last time")
    for step in (["Go Sweep"], ["Suggest a force", "Commit these ships"]):
        for player in (red, blue, gold, green):
            for name in step:
                player.tap(name)
    for turn in range(1, 7):
        gold.is_told(f"turn {turn} of 6").tap(f"End turn {turn}")
    for player in (red, blue, gold, green):
        player.tap("Send my report")
    for side in referee.seat_view("Red").state.session.sides:
        players[side[0]].tap("Confirm the reports")
    for player in (red, blue, gold, green):
        player.tap("Done")
    green.is_told("Green wins").tab("Standings").look("fleet-values", whole=True)
    red.tab("Standings").tap("Ledger").sees("buys 1 × Decoy").look("points-ledger")
    expect(red.page.locator("tbody th").first).to_have_text("705.5")


def test_a_group_types_in_its_own_catalogue(served, phone):
    host = phone(served.host_path).tap("Edit catalogues").tap("New catalogue").fill("Name", "Ours")
    host.tap("Add a House", "#house-0").fill("Name", "Kestrel", "#house-0").tap("Add a class", "#class-0")
    for label, value in {
        "Name": "Gnat",
        "Base points": 20,
        "Damage boxes": 9,
        "Ammunition 1": "Torpedo",
        "Count 1": 2,
    }.items():
        host.fill(label, value, "#class-0")
    host.fill("House 1", True, "#class-0").tap("Save the catalogue").sees(
        "Gnat: A torpedo is priced by its mark", "#notice"
    )
    host.fill("Size 1", 15, "#class-0").look("catalogue-editor", whole=True).tap("Save the catalogue").sees(
        "Ours is saved"
    )
    host.tap("Start a game").fill("Houses and ships", "Ours").tap("Start the game")
    state = served.data_folder.game("silent-death-campaign").seat_view(None).state
    assert state.houses == {"Kestrel": {"Gnat": "unlimited"}}
    assert list(state.classes["Gnat"].magazines) == ["Mk 15 torpedo"]


def test_life_pods_a_quarrel_over_a_prize_and_both_charts(served, phone):
    game_id, referee = served.start(
        "silentdeath", {"players": [{"name": n, "house": HOUSES[n]} for n in ("Red", "Blue", "Gold")]}
    )

    def order(seat, kind, **fields):
        referee.submit(seat, {"type": kind, **fields})

    for seat in referee.seats:
        order(seat, "buy_ships", ships=[{"ship_class": "Midge", "skills": [3, 3]}] * 10)
        order(seat, "done")
    for _ in range(7):
        order("organiser", "add_ship", owner="Red", ship_class="Basilica", skill=1)
    order("organiser", "call_session", sides=[["Red", "Blue"], ["Gold"]])
    for seat, operation in {"Red": "defensive", "Blue": "defensive", "Gold": "sweep"}.items():
        order(seat, "choose_operation", operation=operation)
    for seat, ships in {"Red": ["A1", "A11"], "Blue": ["B1"], "Gold": ["C1"]}.items():
        order(seat, "commit_ships", ships=ships)
    order("Red", "stop_the_clock")
    order("Blue", "report_ships")
    red, blue, gold = (phone(served.join_path(game_id, seat)) for seat in referee.seats)

    gold.tap("Crew, life pods").fill("Pilot 1", "Ejected").tap("Send my report")
    midge, escort = ship(red, "Midge 1"), ship(red, "Basilica 11")
    red.fill("Destroyed", True, midge).tap("Crew, life pods", midge).fill("Pilot 1", "Ejected", midge)
    red.tap("Crew, life pods", escort).fill("C-torp", 1, escort).fill("PDS", 5, escort).fill(
        "EW and engineers", 2, escort
    )
    red.tap("Send my report").tap("Confirm the reports")
    gold.tap("Confirm the reports")
    red.is_told("Say who captures").tap("That is my word")
    blue.sees("says: Red takes").fill("Midge 1", "Blue, against the word of Red: destroyed").tap("That is my word")
    for note in (
        "No captor is agreed",
        "Red recovers the life pod of Pilot 1",
        "Gold's Pilot 1 is captured in a life pod",
    ):
        red.sees(note, "#reckoning")
    red.look("reckoning", whole=True).sees(
        "Reload and repair everything · 27 pts"
    )  # a cluster of 10, and 5 rounds at 4

    order("organiser", "set_dice", dice="typed")
    red.look("survivors", whole=True).fill("Piloting", True, "#survivors").tap("Roll for all survivors")
    red.page.locator(".total-row").first.get_by_label("2", exact=True).check()
    red.look("survivors-dice").tap("Enter these dice").look("rises", whole=True).tap("Raise them · 1 pt each")
    red.open("Basilica 11").sees("P2 G1").tap("Record: 1 battle").look("record", whole=True)
    red.tap("Buy fewer", "#magazine-3").fill("How many to buy", "2 · 6 pts", "#magazine-3").tap("Buy", "#magazine-3")
    red.sees("5 of 8", "#magazine-3").sees("buys 2 × PDS rating 4 (-6)").tap("Fill · 12 pts").sees(
        "2 of 2", "#magazine-1"
    )
