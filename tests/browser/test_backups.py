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
