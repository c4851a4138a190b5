"""A photo goes from a phone to the big screen by itself."""

from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.formats.test_photos import snapshot
from tests.installed import needs

pytestmark = needs("mechops")


def test_a_chosen_photo_is_sent_at_once_and_reaches_the_big_screen(served, phone):
    game_id, referee = served.start("mechops")
    red, screen = phone(served.join_path(game_id, referee.seats[0])), phone(served.join_path(game_id), **LAPTOP)
    red.tap(referee.seats[0], "#top").tap("Photos of miniatures")
    field = red.part("#miniature-1 [type=file]")

    field.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"Buy glue"})
    red.sees("notes.jpg is not a JPEG", "#notice")
    field.set_input_files({"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": snapshot()})
    red.sees("Replace", "#miniature-1").look("photos")
    on_the_board = screen.part("#zones [src*='/photo/']")
    expect(on_the_board).to_be_visible()

    red.tap("Remove")
    expect(screen.part("#zones img")).to_have_count(0)
