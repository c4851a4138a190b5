"""A battle in the referee, on a shared phone and on the big screen."""

from tests.browser.overlaps import clashes, fills_the_width
from tests.games.silentdeath.dogfight import NORTH, SOUTH, agreed
from tests.games.silentdeath.helpers import SEATS, battle, founded, ship
from tests.web.browsing import host
from wartable.web.hexes.grid import centre
from wartable_games.silentdeath.rules.tables import TABLES

BIG_SCREEN = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
DAMAGE = 8 + 3 + TABLES.fight.gunnery_damage[3 - 1]  # the middle die, the Cannon's bonus, and that of Gunnery 3
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def tap_hex(phone, place):
    x, y = phone.page.evaluate(
        """([x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(document.getElementById("hexes").getScreenCTM());
            return [point.x, point.y];
        }""",
        list(centre(place)),
    )
    phone.page.mouse.click(x, y)
    return phone.settle()


def tap_arrow(phone, way):
    phone.page.locator(f".hex-arrow[aria-label='Face {way}']").click()
    return phone.settle()


def tap_ship(phone, key):
    phone.page.locator(f"#token-{key} .halo").click(force=True)
    return phone.settle()


def test_a_ships_turn_takes_five_taps_on_a_shared_phone_with_real_dice(served, phone):
    """Neither the ship nor its target is the one that is offered."""
    game_id = host(served, agreed().game)
    shared = phone(served.join_path(game_id, "Blue", "Red"))

    def order(seat, kind, **fields):
        served.data_folder.game(game_id).submit(seat, {"type": kind, **fields})

    tap_hex(shared.is_told("Set up"), "0802").sees("Wasp 1 to 0", "#moving")  # just beside the lit hexes
    tap_hex(shared, "0801").sees("to 0801", "#moving").look("fight-setting-up")
    tap_arrow(shared, "south").tap("Line up").sees("Red", "#handover summary").tap("Line up")
    order("Blue", "fly", ship="B1", to="0813", facing=SOUTH)
    order("Blue", "fly", ship="B2", to="0912", facing=SOUTH)
    shared.tap("Blue", "#top").open("Pass to Red", "#top").is_told("Move one of your ships")
    shared.page.evaluate(COUNT_TAPS)

    tap_ship(shared, "A2").look("fight-reach")
    tap_arrow(tap_hex(shared, "0818").look("fight-facing"), "north").is_told("Move Wasp 1")
    order("Red", "fly", ship="A1", to="0920", facing=NORTH)
    order("Red", "fire", ship="A1")
    tap_ship(shared.is_told("Choose a target for Wasp 2"), "B2").sees("7 hexes", "#aiming")
    assert fills_the_width(shared.look("fight-odds").page)
    shared.tap("Fire")
    assert shared.page.evaluate("taps") == 5

    shared.look("fight-dice").roll_each(8, 8, 2, 1, 1, 1).tap("Leave the rest to the referee")
    shared.sees(f"Cannon: {DAMAGE} damage", "#attacks").look("fight-result")
    big = phone(served.join_path(game_id), **BIG_SCREEN).sees(f"{DAMAGE} damage", "#attacks").look("fight-screen")
    assert clashes(shared.page) == clashes(big.page) == []
    assert big.page.locator("#display-B2 .marked").count() == DAMAGE


def test_a_tap_that_missed_by_a_hex_is_put_right_by_another(served, phone):
    club = agreed()
    while club.night["fight"]["step"] == "setup":
        club.do(club.game.waiting[0], "line_up")
    player = phone(served.join_path(host(served, club.game), seat := club.game.waiting[0]))
    missed, meant = ("0925", "0924") if seat == "Red" else ("0905", "0906")

    tap_hex(player, missed).sees(f"to {missed}", "#moving").look("fight-missed")
    tap_hex(player, meant).sees(f"to {meant}", "#moving")


def test_the_big_screen_has_room_for_the_ships_of_eight_players(served, phone):
    club = founded(8, fleets={seat: [ship("Gnat")] * 20 for seat in SEATS})
    club.meet(dict.fromkeys(SEATS[:4], "sweep"), dict.fromkeys(SEATS[4:], "sweep"))
    club.commit(**{seat: [key for key, each in club.ships.items() if each["owner"] == seat][:6] for seat in SEATS})
    for lost in ("A1", "A6"):
        club.do("Red", "mark", ship=lost, news="destroyed")
    at_the_table = host(served, club.game)
    for seat in SEATS:
        club.do(seat, "agree_to_fight")

    for game_id in (at_the_table, host(served, club.game)):
        big = phone(served.join_path(game_id), **BIG_SCREEN).look(f"eight-players-{game_id}")
        bottoms = [
            card.bounding_box()["y"] + card.bounding_box()["height"] for card in big.page.locator(".squadron").all()
        ]
        assert len(bottoms) == 8
        assert max(bottoms) <= BIG_SCREEN["viewport"]["height"]
    assert big.part("#board").bounding_box()["width"] >= BIG_SCREEN["viewport"]["width"] / 2


def test_a_groups_longest_battle_fits_a_phone_and_the_big_screen(served, phone):
    tables = {"battle": {"long_turns": 30, "may_leave_from": {"offensive": 25}, "initiative_die": {"5": 20}}}
    game_id = host(served, battle("offensive", fleet=[ship()] * 7, force=["A1", "A2"], tables=tables).game)

    phone(served.join_path(game_id), **BIG_SCREEN).sees("May leave from turn 25").look("long-battle-screen")
    player = phone(served.join_path(game_id, "Red")).sees("May leave from turn 25").look("long-battle")
    player.visit(f"/rules/silentdeath/print?in-game={game_id}").sees("and must by 30").look("long-crib", whole=True)
