"""VOR Operators: Smash and Grab on screen, and Ransom beside miniatures with a force from the builder."""

import re

from tests.browser.table import drag_to


def place(referee, model, x, y):
    referee.submit("organiser", {"type": "place_model", "model": model, "x": x, "y": y})


def hold_all(referee):
    turn = referee.seat_view(None).state.turn
    while (state := referee.seat_view(None).state).turn == turn and state.phase == "activations":
        if referee.seat_view(None).call:
            return
        referee.submit(state.to_play, {"type": "hold_the_rest"})


def test_smash_and_grab_on_screen(served, phone):
    host = phone(served.host_path).tap("New game", "#operators").fill("We roll real dice", True)
    host.fill("Who attacks", "The first player").fill("Combat", "Quick combat, a stand-in")
    host.page.locator("[name=table]").select_option("Border post")
    host.look("ops-new", whole=True).tap("Start the game")
    red, blue = (phone(host.page.get_by_label(f"Link for {name}").input_value()) for name in ("Red", "Blue"))
    referee = served.data_folder.game("vor-operators")

    red.is_told("the game's length").roll(9)
    blue.is_told("Place the holding area").sees("7 turns", "#objective")
    drag_to(blue.page, 4, 20)
    blue.look("ops-holding").tap("Put the holding area here")
    red.is_told("number of prisoners").roll(3)
    blue.sees("2 prisoners held. Red needs 1 to win.", "#objective")
    drag_to(blue.page, 30, 20)
    blue.tap("Deploy Officer").sees("wholly inside your deployment zone", "#notice")
    drag_to(blue.page, 30, 30)
    blue.tap("Dismiss").look("ops-deploy").tap("Deploy Officer").tap("Deploy the rest for me")
    red.is_told("Deploy").tap("Deploy the rest for me").roll(8)
    blue.roll(2)
    for number, model in enumerate(referee.seat_view(None).state.fighters("Blue")):
        place(referee, model.name, 30 + 2 * (number % 5), 30 + 3 * (number // 5))
    for model, x, y in (("Conscript 1", 3, 32), ("Sergeant", 4, 21), ("Trooper 1", 2, 20)):
        place(referee, model, x, y)

    red.is_told("Activate a model, or name an enemy").tap("Trooper 1", ".picks").look("ops-move")
    red.tap(re.compile("^Run .* for the holding area")).sees("2 pinned by Conscript 1.", "#objective")
    # Ranged 5 and the Sergeant's 1 hit on 6; Armor 4 less power 2 saves on 2.
    red.tap("Conscript 1 · 48%").sees(re.compile(r"Hits\s*60\.0%"), "#odds").look("ops-attack")
    red.tap("Attack Conscript 1: 3 MP").is_told("6 or less hits").roll(6)
    blue.is_told("Conscript 1's save: 2 or less").roll(3)
    red.sees("Conscript 1 is killed.", "#recap")
    red.sees("free to run, 24 inches from safety", "#prisoners").look("ops-glance", whole=True).tap("Done")
    blue.is_told("Activate a model")
    drag_to(blue.page, 34, 17)
    blue.tap("Move Officer").sees("and Officer has 10", "#notice").tap("Hold with all the rest")
    red.tap("Hold with all the rest").is_told("Move the prisoners")
    drag_to(red.page, 6, 22)
    red.look("ops-prisoners").tap("Move Prisoner 1 here").sees("4 inches nearer your edge", "#notice")
    referee.submit("organiser", {"type": "set_dice", "dice": "server"})
    red.tap("Dismiss")
    for _ in range(3):
        red.tap("Run by the shortest way")
        hold_all(referee)
    red.is_told("Red wins. A Major Victory: 2 of 2 prisoners rescued.").look("ops-won")
    blue.tab("Forces").look("ops-forces").tab("Briefing").look("ops-briefing")


def test_ransom_beside_miniatures_on_one_phone(served, phone):
    host = phone(served.host_path).visit("/shelf/operators").tap("New force")
    host.fill("Name", "Wolves").fill("Race", "Growlers")
    for label, value in (("Model", "Alpha"), ("PV each", 130), ("How many", 2), ("MP", 9), ("Independent", True)):
        host.fill(label, value, "#model-0")
    host.sees("260 (10 too much)").tap("Save the force").sees("10 over the limit").sees("needs 6 for its 2")
    host.look("ops-builder").tap("2 × Alpha").fill("PV each", 125).fill("each Independent needs", 0)
    host.look("ops-builder-open", whole=True).tap("Save the force").tap("Start a game")
    host.fill("Ransom", True).fill("Played", "With real miniatures").fill("We roll real dice", True)
    host.fill("Force", "Union sample, 250 PV", "#side-0").fill("Force", "Wolves, 250 PV", "#side-1")
    host.look("ops-new-ransom", whole=True).tap("Start the game")
    both = phone(served.join_path("vor-operators", "Red", "Blue"))

    both.is_told("Roll 1d10 for the game's length").roll(1).sees("6 turns", "#objective")
    both.tap("Gunner").look("ops-hostage").tap("Alpha 1 takes Gunner hostage")
    both.look("ops-diagram").tap("My models are in place").tap("My models are in place").roll(3).roll(7)
    both.is_told("Activate a model").fill("Inches from a short edge", 13).look("ops-call", whole=True).tap("Move 5")
    both.sees("Alpha 1 holds Gunner, 13 inches from a short edge: 3 full moves.", "#objective")
    both.tap("Trooper 1", ".picks").tap("The move ends in base contact").fill("Alpha 2", True).tap("Move 7")
    both.tap("Done").tap("Trooper 1", "[aria-label=Attack]").sees("strikes at").tap("No harm").tap("Done")
    both.tap("Alpha 1", "[aria-label=Attack]").sees("into melee").look("ops-report").tap("1 wound to Gunner")
    both.sees("Gunner loses 1 wound").tap("Alpha 1", "[aria-label=Attack]").tap("Kills Alpha 1")
    both.is_told("Red wins. A Solid Victory: the Hostage Taker is killed").look("ops-freed")
