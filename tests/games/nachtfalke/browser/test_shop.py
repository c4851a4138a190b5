"""Filling a basket, listing miniatures and fixing a force, on a phone."""

from tests.games.nachtfalke.helpers import campaign


def test_a_player_fixes_their_force_and_buys_what_they_have_miniatures_for(served, phone):
    club = campaign(wp=400)
    club.correct("correct_unit", unit=club.add("Red", "Redfort"), damage="damaged", missile=2)
    red = phone(served.join_path(served.data_folder.add(club.game._referee), "Red")).tab("Shop")
    red.tap("2 jobs").look("shop-fix").tap("Fix all · 42 WP").sees("358 WP", ".tally")
    red.sees("2 jobs done for 42 WP.", "#toast")

    red.open("50 t").look("shop-row").open("Journeyman").sees("LB 10-X", "#design").look("shop-design")
    red.tab("Shop").tap("Filter").tap("My miniatures").fill("Search by name", "er").sees("Farrier")
    red.settle().fill("Farrier", True).fill("How many of Farrier", 2).fill("Drover", True).look("miniatures")
    red.tap("Save the list").sees("3 miniatures so far")

    red.tab("Shop").tap("Filter").fill("Spare miniatures", "Mine").sees("2 designs").look("shop-filters")
    red.tap("Filter").tap("Add Farrier FRR-3C").tap("Add Drover DRV-3A").tap("Add Farrier FRR-3C").look("shop-designs")
    red.sees("2 chosen").tap("Review 3 units · 280 WP").fill("Pilot of Drover", "Regular 5/4, 60 WP").sees(
        "for 340 WP"
    ).look("basket")
    red.tab("Map").tab("Shop").tap("Review 3 units · 280 WP").sees("for 340 WP")
    red.tap("Remove Farrier FRR-3C").tap("Buy 2 units for 240 WP").sees("118 WP", ".tally").sees("Drover", "main")
