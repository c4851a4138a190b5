"""A campaign's battle is fought as BattleTech, on phones."""


def test_a_battle_goes_from_agreement_to_a_confirmed_report(served, phone):
    game_id, referee = served.start("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue"}]})
    while referee.seat_view(None).state.phase == "bases":
        seat = referee.seat_view(None).waiting[0]
        referee.submit(seat, {"type": "choose_base", "node": {"Red": "Eisenwacht", "Blue": "Sturmholm"}[seat]})
    for owner, name, tons in (("Red", "Ace", 100), ("Blue", "Brute", 35)):
        unit = {"owner": owner, "node": "Nifleheim", "kind": "mech", "tons": tons, "name": name, "rating": "elite"}
        referee.submit("organiser", {"type": "add_unit", **unit})
    referee.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    referee.submit("Blue", {"type": "choose_edge", "node": "Nifleheim", "edge": "west"})
    referee.submit("organiser", {"type": "set_dice", "dice": "typed"})
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    red.tap("To battle").look("battletech-briefing", whole=True).tap("Offer to fight it as BattleTech")
    blue.tap("To battle").sees("Red would fight this as BattleTech").tap("Agree")
