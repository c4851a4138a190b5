"""X-Wing TCS: a combined-arms game on screen, and one beside miniatures on a single phone."""

import re

from tests.browser.table import drag_to, face


def play_out(players, referee, *wanted):
    """Whoever is waited for taps the first of these that their page offers, until none is on offer."""
    while waiting := referee.seat_view(None).waiting:
        player = players[waiting[0]]
        player.page.wait_for_selector(f"body[data-seq='{referee.journal.seq}']")
        offered = [name for name in map(re.compile, wanted) if player.page.get_by_role("button", name=name).count()]
        if not offered:
            return
        player.tap(offered[0])


def test_a_combined_arms_game_on_screen(served, phone):
    host = (
        phone(served.host_path).tap("New game", "#tcs").sees("105 points", "#force-0").fill("We roll real dice", True)
    )
    for number in (1, 4):
        host.fill(f"Unit {number}", "No unit", "#force-0")
    for number in (2, 3):
        host.fill(f"Unit {number}", "No unit", "#force-1")
    host.sees("61 points", "#force-0").tap("House rules").fill("Turn limit", 2).look("builder", whole=True).tap(
        "Start the game"
    )
    players = {name: phone(host.page.get_by_label(f"Link for {name}").input_value()) for name in ("Red", "Blue")}
    (red, blue), referee = players.values(), served.data_folder.game("x-wing-tcs")
    red.roll(6, 6)
    blue.is_told("initiative").roll(1, 2)

    red.is_told("Deploy").fill("Low altitude", True)
    drag_to(red.page, 20, 4)
    red.look("deploy").tap("Deploy Lifter").fill("Grenade Launcher", True).tap("Deploy Pathfinders")
    blue.is_told("Deploy").tap("Deploy the rest for me")
    referee.submit("organiser", {"type": "place_unit", "unit": "First Squad", "x": 24, "y": 15, "heading": 180})

    red.is_told("Set your dials").tap("speed 1 straight").look("dial").tap("Set: speed 1 straight")
    blue.tap("speed 3 right Sloop").look("dial-sloop").tap("Set: speed 3 right Sloop")
    red.is_told("Activate 1 ground unit")
    drag_to(red.page, 24, 12)
    red.tap("Finish moving Pathfinders").sees(re.compile(r"That is 6\.\d+ inches; Pathfinders move 4"), "#notice")
    drag_to(red.page, 24, 8.5)
    face(red.page, 0)
    red.tap("Dismiss").look("move").tap("Finish moving Pathfinders").look("actions").tap("Focus")
    blue.is_told("Activate 2 ground units").tap("Finish moving First Squad").tap("Deploy turret")
    blue.tap("Finish moving Stalker").tap("No action")
    red.is_told("Fly Lifter").look("fly").tap("Reveal and fly").tap("Unload Sappers behind, with the PLX-1")
    blue.is_told("Fly Onyx One").tap("Reveal and fly").sees("is stressed, and takes no action")

    # Accuracy 2 against Agility 6, less 2 for the turret and 1 for Range 1, can't miss.
    red.is_told("Attack with Lifter").tap("Hold fire")
    red.is_told("Pathfinders").tap("Grenade Launcher").sees(re.compile(r"Hit\s*100%"), "#odds").look("attack")
    red.tap("Attack First Squad").roll(4, 4)
    blue.is_told("Plastoid Armor").roll(6)
    red.is_told("casualty").roll_each(12, 10).look("choose-casualty").tap("Kill a commander")
    red.is_told("casualty 2").roll(5, 5)  # the roll after a 12 lapsed, and is made again after the choice
    blue.is_told("Morale").roll(3, 3).is_told("broken. Use Fanatical Devotion?").tap("Use Fanatical Devotion").roll(
        1, 1
    )
    blue.tab("Units").sees("Commander 0/1").sees("broken").look("units", whole=True).tab("Table")

    referee.submit("organiser", {"type": "set_dice", "dice": "server"})
    quietly = ("^Hold fire", "^Roll for the broken", "^Finish", "^No action", "^Reveal")
    play_out(players, referee, *quietly)
    red.is_told("Turn 2").tap("speed 2 straight").tap("Set: speed 2 straight")
    blue.tap("speed 3 right Sloop").sees("can't fly a red maneuver").tap("speed 2 straight").tap(
        "Set: speed 2 straight"
    )
    play_out(players, referee, *quietly)
    red.is_told("Game over").sees("0 points destroyed against 0").look("battle-over")


def test_a_companion_game_on_one_phone_shows_no_dial_to_the_wrong_player(served, phone):
    forces = [
        {"seat": "Red", "units": [{"profile": "X-Wing"}, {"profile": "Rebel Soldier Squad", "name": "Rebels"}]},
        {"seat": "Blue", "units": [{"profile": "TIE Fighter"}, {"profile": "Stormtrooper Squad", "name": "Troopers"}]},
    ]
    game_id, referee = served.start("tcs", {"forces": forces, "options": {"play": "companion", "turn_limit": 1}})
    shared = phone(served.join_path(game_id, "Red", "Blue"))
    dials = {"Red": "speed 4 K-turn", "Blue": "speed 5 straight"}

    def take(seat):
        """The cover names no dial that is still secret, and a player's own pages none but their own."""
        shared.sees(f"I am {seat}")
        secret = {name: dial for name, dial in dials.items() if referee.seat_view(name).state.sealed[name].dials}
        assert not any(dial in shared.page.content() for dial in secret.values())
        shared.tap(f"I am {seat}")
        for tab in ("Log", "Units", "Table"):
            shown = shared.tab(tab).page.content()
            assert not any(dial in shown for name, dial in secret.items() if name != seat)
        return shared

    first = referee.seat_view(None).state.initiative
    second = {"Red": "Blue", "Blue": "Red"}[first]
    shared.look("companion-deploy").tap("Deploy the rest for me")
    shared.tap("Deploy the rest for me")
    take(second).tap(dials[second]).look("companion-dial").tap(f"Set: {dials[second]}")
    shared.page.go_back()
    assert dials[second] not in shared.sees("I am").page.content()
    shared.page.go_forward()
    take(first)
    shared.tap(dials[first]).tap(f"Set: {dials[first]}")

    shared.look("companion-move").tap(re.compile("It moves further")).tap("No action")
    shared.tap("It stays put").tap("No action")
    take("Blue").tap("Reveal and fly").sees("18 inches")
    assert dials["Red"] not in shared.page.content()
    shared.tap("It flew clear").tap("Evade")
    take("Red").tap("Reveal and fly").look("companion-flown").tap("It flew clear")

    # 2d6 + 2 against Agility 9, and 1 more at Range 3: an 8 or better, or with the evade token a 10.
    shared.is_told("Attack with X-Wing").tap("Range 3").sees("5/12", "#odds").look("companion-attack").tap(
        "Attack TIE Fighter"
    )
    shared.look("companion-defend").tap("Spend evade · 16.7% to be hit").sees("needs 10+", "#attacks").look(
        "companion-shot"
    )
    while not referee.seat_view(None).state.result:
        shared.tap("Hold fire")
    shared.is_told("Game over")
    assert all(unit.base is None for unit in referee.seat_view(None).state.units.values())


def test_a_lock_a_grenade_and_a_critical(served, phone):
    forces = [
        {"seat": "Red", "units": [{"profile": "Rebel Soldier Squad", "name": "Rangers", "special": "PLX-1"}]},
        {"seat": "Blue", "units": [{"profile": "Scout Walker", "name": "Stalker"}]},
    ]
    game_id, referee = served.start("tcs", {"forces": forces, "dice": "typed"})
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    red.roll(6, 6)
    blue.is_told("initiative").roll(1, 1)
    red.tap("Deploy the rest for me")
    blue.tap("Deploy the rest for me")
    for unit, y, heading in (("Rangers", 6, 0), ("Stalker", 13, 180)):
        referee.submit("organiser", {"type": "place_unit", "unit": unit, "x": 24, "y": y, "heading": heading})
    red.page.wait_for_selector(f"body[data-seq='{referee.journal.seq}']")
    red.tap("Finish moving Rangers").tap("Target Lock: Stalker")
    blue.tap("Finish moving Stalker").tap("No action")

    # 2d6 + 2 against Agility 6, less 1 at Range 1, misses only on a 2.
    red.tap("Frag Grenade").sees("35/36", "#odds").look("grenade").tap("Attack Stalker").roll(6, 6).tap("Keep the roll")
    blue.is_told("critical").roll(4).sees("Torn stabilizer").sees("6−1", "#card").tab("Units").look("crippled")
    red.tab("Units").sees("Frag Grenade: 3 damage, Range 1, 1 left")


def test_a_profile_is_edited_in_the_browser(served, phone):
    host = phone(served.host_path).tap("Edit forces, profiles and tables").sees("the author's").open("X-Wing")
    host.fill(re.compile("^Name"), "Y-Wing").tap(re.compile("^Aircraft$")).fill("Speed 4 K-turn", "–").fill(
        "Speed 1 turn", "Red"
    )
    host.look("profile-editor", whole=True).tap("Save the profile").sees("Y-Wing is saved")
    host.tap("Start a game").tap("Space").fill("Unit 1", "Y-Wing, 24", "#force-0")
    sixth = host.tap("Criticals").page.get_by_role("group", name="On a 6")
    host.fill("Called", "Canopy gone", sixth).fill("Hull lost", -2, sixth).tap("Start the game")
    host.sees("criticals no. 6, hull", "#notice").tap("Dismiss").fill("Hull lost", 2, sixth).look("criticals")
    host.tap("Start the game")
    state = served.data_folder.game("x-wing-tcs").seat_view(None).state
    assert (state.criticals[5].effect, state.criticals[5].hull) == ("Canopy gone", 2)
    profile = state.units["Red One"].profile
    dial = {(setting.shape, setting.speed): setting.colour for setting in profile.dial}
    assert (profile.name, profile.weapons[0].damage, dial["turn", 1], ("k_turn", 4) in dial) == (
        "Y-Wing",
        3,
        "red",
        False,
    )
