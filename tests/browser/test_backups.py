from tests.installed import needs


@needs("mechops")
def test_the_host_restores_a_damaged_game_and_the_players_phone_follows(served, phone):
    game_id, referee = served.start("mechops")
    red, host = phone(served.join_path(game_id, "Red")), phone(served.host_path)
    host.tap("Seats and codes").tap("backups").tap("Back up now").sees("The game is backed up").look("backups")
    referee.submit("organiser", {"type": "look_at_secrets"})
    red.tab("Log").sees("looks at the players' secrets")
    served.data_folder.file(game_id).write_text("not a game" * 100)

    host.visit("/").sees("is not a wartable game").look("backups-home").tap("Restore a backup").look("backups-damaged")
    host.tap("Restore").sees("The game is restored").look("backups-restored")
    red.sees("The host restores the game from a backup")


@needs("mechops")
def test_the_host_renames_archives_deletes_and_brings_back_a_game(served, phone):
    host = phone(served.host_path)
    host.page.locator("#mechops").get_by_role("button", name="Try the demo").dblclick()
    host.page.wait_for_url("**/games/**")
    assert len(served.data_folder.ids()) == 1
    host.visit("/").tap("Manage").fill("Name of the game", "Thursdays").look("manage").tap("Rename")
    host.sees("Your games").sees("Thursdays").look("manage-list").tap("Manage").tap("Archive")
    host.tap("Archived (1)").look("manage-archived").tap("Manage").tap("Delete…").look("manage-asking")
    host.tap("Delete it").sees("This game is deleted").visit("/").open("Deleted games").look("manage-deleted")
    host.open("Thursdays").look("manage-undo").tap("Bring it back").sees("Its links work as before")


@needs("nachtfalke")
def test_finished_games_are_listed_under_the_live_ones(served, phone):
    (live, _), (over, referee) = served.start("nachtfalke"), served.start("nachtfalke")
    for seat in referee.seats[1:]:
        referee.submit(seat, {"type": "resign"})
    host = phone(served.host_path).sees("Finished").look("finished-games")
    above, below = host.page.content().split('id="finished"')
    assert [f"/games/{live}/" in part for part in (above, below)] == [True, False]
    assert [f"/games/{over}/" in part for part in (above, below)] == [False, True]
