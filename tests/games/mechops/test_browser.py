"""Mech Operations on phones: a battle with real dice, the editors and the calculator."""

import re

from tests.browser.phone import LAPTOP


def test_a_battle_with_real_dice_from_the_form_to_a_winner(served, phone):
    host = phone(served.host_path).tap("New game", "#mechops").fill("We roll real dice", True)
    for side, card, name in (("#side-0", "Medium brawler", "Mastiff"), ("#side-1", "Light striker", "Swift")):
        host.fill("Unit 1", card, side).tap("Pilot", side).fill("Unit's name", name, side)
        for number in (2, 3, 4):
            host.fill(f"Unit {number}", "No unit", side)
    host.look("fight-new-game", whole=True).tap("Start the game")
    red, blue = (phone(host.page.get_by_label(f"Link for {name}").input_value()) for name in ("Red", "Blue"))

    red.is_told("Mastiff's initiative").roll(0).is_told("to add to 10").roll(2)  # a d10's 0 is a 10, and explodes
    blue.is_told("Swift's initiative").roll(9)
    red.is_told("Mastiff has 2 actions left").sees("roll 12 + Mech Operations 3 = 15").look("fight")
    ridge, ford = (red.page.get_by_role("region", name=zone).bounding_box() for zone in ("North ridge", "The ford"))
    assert ridge["x"] < ford["x"] < ford["x"] + ford["width"] < ridge["x"] + ridge["width"]
    red.tap("Swift").tap("Fire").sees("does no damage at long range").tap("Close").tap("Move to The ford")

    # Gunnery 4 against Piloting 3 hits on -1 or better: 66 of the 81 rolls, and 76 with a tag.
    hit = red.tap("Swift").page.get_by_role("row", name=re.compile("^Hit"))
    red.sees(re.compile(r"81\.5%\s*22/27\s*93\.8%"), hit).look("fight-attack")
    red.tap("Weapon: Heavy Autocannon").fill("Tell how", "The big gun speaks").sees("76/81", hit).look("fight-tagged")
    assert not hit.get_by_text("76/81").is_visible()
    assert red.tap("93.8%", hit).part(hit).get_by_text("76/81").is_visible()
    red.look("fight-exact").tap("Gunnery", "#sums").sees("From the text", "dialog").look("fight-rule")
    red.tap("Close", "dialog")  # what was typed is still there: the log has it below
    red.tap("Roll: Fire").look("fight-roll").roll("−", "−", "0", "0")
    red.is_told("Mastiff has hit Swift").look("fight-damage").tap(re.compile("Deal 2, and force a Piloting roll of 13"))
    blue.is_told("Swift's Piloting roll").roll(4).sees("falls Prone", "#just-now").sees("The big gun speaks")

    blue.tap("Stand up").tap("Mastiff").tap("Jump and Maneuver").look("fight-maneuver").tap("Roll: Jump and Maneuver")
    blue.roll("+", "0", "0", "0")  # 3 + 6 + 1 + 1 against 3 + 4 + 1: by 3
    red.sees("Flanked", "#zones").is_told("Mastiff's initiative").roll(1)
    blue.is_told("Swift's initiative").roll(5).tap("Systems").fill("A new aspect", "Smoke Screen").look("fight-systems")
    blue.tap("Use Systems").tap("Block").look("fight-block").tap("Roll: Block").roll("−", "0", "0", "0")
    host.tap("Organise").tap("Strike a tag").sees("The big gun speaks").look("fight-organise").tap("Strike")

    red.is_told("Mastiff has 2").tap("Move to North ridge").tap("Swift").tap("Melee weapon")
    red.sees("Piloting 3 - Block 1 = 2").tap("Roll: Melee weapon").roll("+", "0", "0", "0")
    red.tap("Weapon: Hatchet").tap("Deal 4 damage")
    blue.is_told("what becomes of Swift").roll("−", "−", "0", "0")
    red.is_told("Red wins").sees("gyro destroyed", "#fallen").tab("Cards").look("fight-cards")


def test_an_attack_in_the_demo_takes_three_taps(served, phone):
    game_id, referee = served.start("mechops", seed=2)
    while not referee.seat_view(None).state.actor.card.long:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "hold"})
    seat = referee.seat_view(None).waiting[0]
    target = {"Red": "Colossus", "Blue": "Bastion"}[seat]
    referee.submit("organiser", {"type": "correct_unit", "unit": target, "piloting": 0})  # so that it can't miss
    phone(served.join_path(game_id, seat), **LAPTOP).tap(target).look("fight-laptop")
    player = phone(served.join_path(game_id, seat), color_scheme="dark").look("fight-demo-dark")
    player.tap(target).tap("Roll: Fire").tap(re.compile(r"^Deal \d damage")).sees(f"{target} takes")
    assert referee.seat_view(None).state.units[target].armor < 10


def test_a_scene_and_a_card_are_saved_for_later_games(served, phone):
    host = phone(served.host_path).tap("Edit scenes and cards").look("shelf").tap("New card").fill("Name", "Trash can")
    for label, value in {"Walk": 2, "Armor": 3, "Structure": 3, "Short": 1, "Medium": 1, "Long": "0*"}.items():
        host.fill(re.compile(f"^{label}"), value)
    host.fill("Aspects", "Weapon: Autocannon\nEasy to Overlook").look("card-editor", whole=True).tap("Save the card")
    host.sees("Trash can is saved").tap("The shelf").tap("New scene").fill(re.compile("^Name"), "Back alleys")
    for number, name in enumerate(("Market", "Docks", "Tower")):
        host.fill("Zone", name, f"#zone-{number} > label")
    host.page.locator("#zone-2").get_by_label("Zone 2").uncheck()
    host.tap("Save the scene").sees("No borders lead from Market to Tower", "#notice")
    host.fill("Market", True, "#zone-2").tap("Save the scene").sees("Docks", "#zones").look("scene-editor", whole=True)

    host.tap("Start a game").fill("Scene", "Back alleys").fill("Unit 1", "Trash can", "#side-0").tap("Start the game")
    fight = served.data_folder.game("mech-operations").seat_view(None).state
    assert fight.zones["Docks"].distance == {"Docks": 0, "Market": 1, "Tower": 2}
    assert fight.units["Trash can"].card.damages == [1, 1, "0*", 0]
    assert fight.units["Trash can"].aspects == ["Weapon: Autocannon", "Easy to Overlook"]


def test_the_calculator_answers_as_one_types(served, phone):
    anybody = phone("/").tap("Calculator", "#mechops").sees("22/27", "#answer")
    anybody.fill("All other modifiers", -1).sees("50/81", "#answer").look("calculator", whole=True)
    anybody.tap("Duel").fill("First unit", "2, 4, 3, 8").fill("Second unit", "3, 2, 2, 8").sees("90.9%").look("duel")
