"""Three players take a Nachtfalke campaign from the new-game form to a winner."""

import re

from playwright.sync_api import expect


def buy(player, design, name, *, shelf="'Mechs", tick=None):
    player.tab("Shop").tap(shelf).open(design).fill("Name or model", name)
    if tick:
        player.fill(tick, True)
    player.look("purchase").tap("Buy it")


def roll_in_turn(players, why, *rolls):
    for player, faces in zip(players, rolls, strict=True):
        player.is_told(re.compile(f"Roll 2d.* for {why}")).look("roll").roll(*faces)


def pass_in_turn(players, referee):
    while "Movement" in (seat_view := referee.seat_view(None)).stage:
        players[seat_view.waiting[0]].is_told("Your move").tap("Pass")


def test_a_whole_campaign_on_three_phones(served, phone):
    host = phone(served.host_path).look("home-empty")
    assert host.page.evaluate("isSecureContext") is False
    host.tap("New game", "#nachtfalke").fill("Name of the game", "Winter war").fill("We roll real dice", True)
    host.fill("Player 3's name", "Gold").fill("Player 3's faction", "Word of Blake")
    host.tap("House rules").fill("Turn limit", 4).look("new-game", whole=True).tap("Start the game")
    host.sees("Phones can join").look("seats")
    links = {name: host.page.get_by_label(f"Link for {name}").input_value() for name in ("Red", "Blue", "Gold")}
    players = {
        "Red": phone(links["Red"]),
        "Blue": phone(links["Blue"], color_scheme="dark"),
        "Gold": phone(links["Gold"]),
    }
    red, blue, gold = everyone = list(players.values())
    referee = served.data_folder.game("winter-war")

    roll_in_turn(everyone, "the choice of bases", (6, 6), (4, 4), (1, 2))
    blue.is_told("Waiting for Red")
    red.is_told("Choose your starting base").look("bases").tap_on_board("Eisenwacht").look("base-chosen")
    red.tap("Start at Eisenwacht")
    blue.is_told("Choose your starting base").tap("Falkhorst").tap("Start at Falkhorst")
    gold.is_told("Choose your starting base").tap("Sturmholm").tap("Start at Sturmholm")

    buy(red.is_told("Buy your starting forces").look("muster"), "50 t", "Hunchback")
    red.sees("That costs 60 WP, and you have 50.").look("shop")
    buy(red, "20 t", "Locust")
    buy(blue, "35 t", "Adder", tick="An OmniMech")
    buy(blue, "Battle armor", "Elementals", shelf="Vehicles and infantry")
    buy(gold, "Light vehicle", "Savannah Master", shelf="Vehicles and infantry")
    for player, left in zip(everyone, (10, 50, 120), strict=True):
        player.sees(f"{left} WP", ".tally").tap("Done")

    roll_in_turn(everyone, "turn 1's resources", (10, 1), (5, 5), (2, 3))
    roll_in_turn(everyone, "turn 1's movement", (1, 1), (3, 4), (6, 3))
    red.sees("140 WP", ".tally")  # 10 left, 11 x 10, and 20 in tax

    gold.is_told("Waiting for Red").tap_on_board("Sturmholm").tap_on_board("Zinngrube")
    gold.sees("Savannah Master to Zinngrube by way of Gerdfeld", "#queued").look("queued")
    gold.tap("Pass once my routes are done")
    red.look("movement").open("Hunchback", "#movers").look("sending").tap_on_board("Otterfurt").sees("135 WP", ".tally")
    assert "Zinngrube by way" not in red.page.content()
    blue.is_told("Your move").open("Adder", "#movers").tap("Carry Elementals").look("sending-dark").tap_on_board(
        "Otterfurt"
    )
    red.is_told("Your move").open("Locust", "#movers").tap_on_board("Otterfurt").is_told("Your move").tap("Pass")

    red.is_told("Fight the battle of Otterfurt").look("map-battle").tap("To battle")
    red.sees("The defender may hide 1").sees("1 mapsheet").tap("Secret note of hidden units")
    red.fill("Locust", "under the bridge").tap("Seal the note").look("briefing", whole=True)
    blue.tab("Battles").sees("enters from the").look("briefing-dark")
    assert "under the bridge" not in blue.tab("Log").page.content()
    red.tap("Report the result").page.get_by_role("radio", name="Red").check()
    hunchback, adder = (red.page.get_by_role("group", name=re.compile(f"^{name}")) for name in ("Hunchback", "Adder"))
    red.fill("Damaged", True, hunchback)
    red.fill("Ballistic spent", 1.5, hunchback).fill("2", True, hunchback)
    red.fill("Destroyed", True, adder).fill("Captured", True, adder)
    red.look("report", whole=True).tap("Send the report")
    blue.is_told("Check Red's report").tap("To battle").sees("destroyed, pilot captured").look("confirm").tap("Confirm")
    blue.sees("Blue falls back from Otterfurt to Falkhorst with Elementals.")

    red.is_told("Allocation").tab("Forces").sees("Adder").look("forces")
    red.tap("Repair · 30 WP").tap("Reload · 5 WP").tap("Heal 2 wounds · 20 WP").tap("Repair · 45 WP")
    red.tap("Add a free recruit").sees("3 of 24").sees("31 WP", ".tally")
    red.open("Hunchback").tap("Buy a special ability").look("unit", whole=True).tap(re.compile("Train to Green"))
    red.tab("Diplomacy").fill("Ransom", 25).tap("Ask for it")
    blue.tab("Diplomacy").look("ransom").tap("Pay 25 WP").tab("Forces").sees("Spare pilots")
    red.sees("26 WP", ".tally")
    host.tap("Organise").look("organise").tap("Let the referee roll from now on")

    for turn in (2, 3, 4):
        for player in everyone:
            player.is_told(f"Turn {turn - 1}: Allocation").tap("Done")
        if turn == 2:
            red.is_told("Movement").open("Locust", "#movers").tap_on_board("Askvik")
        pass_in_turn(players, referee)

    red.tab("Diplomacy").fill("Terms for Gold", "The south is yours").tap("Offer alliance", "#player-C")
    gold.tab("Diplomacy").sees("The south is yours").look("alliance-offer").tap("Accept")
    gold.tap("Open my nodes to Red").fill("Share WP", 40).tap("Send")
    red.sees("Gold's nodes are open to you").look("diplomacy")
    for player in everyone:
        player.tap("Done")

    for player in everyone:
        player.is_told("Red wins")
    red.look("game-over").tab("Standings").sees("3 nodes is the most held").look("standings", whole=True)
    treasury = referee.seat_view(None).state.players["Red"].treasury
    expect(red.tap("Ledger").look("ledger").page.locator("tbody th").first).to_have_text(str(treasury))
    blue.tab("Log").look("log").tap("Earlier").sees("Locust: under the bridge")
    host.visit("/").sees("Red wins").look("home")
