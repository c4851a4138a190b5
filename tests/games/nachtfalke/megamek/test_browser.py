"""From the club's files to the shop, out to MegaMek, and back as a report."""

from playwright.sync_api import expect

from tests.games.nachtfalke.helpers import ORGANISER, campaign
from tests.games.nachtfalke.megamek import files
from tests.games.nachtfalke.megamek.battle import DESIGNS, FERRET, MASTIFF, Lobby
from tests.games.nachtfalke.megamek.files import (
    HEAD,
    LEFT_TORSO,
    RIGHT_TORSO,
    ammo,
    armor,
    at,
    entity,
    lost,
    mul,
    pilot,
    record,
)

AWKWARD = 'Götterdämmerung "Gùn" & <李>'


def upload(phone, label, name, content):
    content = content if isinstance(content, bytes) else content.encode()
    phone.page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    return phone


def download(phone, link):
    with phone.page.expect_download() as started:
        phone.tap(link)
    return started.value.path().read_bytes()


def test_mekbays_exports_are_previewed_with_what_is_left_out(served, phone):
    export = files.MEKBAY_CLASSIC + "One,Broken,B-1,,4,5,0,0,0,FALSE,-1,Clan,Mek\n"
    host = phone(served.host_path).visit("/catalogue")
    upload(host, "Files, or a zip", "lance.csv", export).tap("Preview the files")
    host.sees("2 designs").sees("lance.csv, row 4").look("mekbay-catalogue")

    game_id = served.data_folder.add(campaign("is", "clan").game._referee)
    red = phone(served.join_path(game_id, "Red")).tab("Shop").tap("Buy a force from MegaMek")
    upload(red, "A .mul file", "lance.csv", export).tap("Preview the force")
    red.sees("lance.csv, row 4").sees("Buy 2 units").look("mekbay-force", whole=True)


def test_a_battle_goes_out_to_megamek_and_its_result_comes_back(served, phone):
    host = phone(served.host_path).visit("/catalogue").look("catalogue-empty")
    upload(host, "Files, or a zip", "units.zip", files.zipped(DESIGNS | {"bad.mtf": files.mtf(Mass="x")}))
    host.tap("Preview the files").sees("5 designs").sees("bad.mtf, line 7").look("catalogue-preview")
    host.tap("Add to the catalogue").tap("Shelve its card").sees("on the shelf", "#designs").look("catalogue")

    game_id = served.data_folder.add(campaign("is", "clan").game._referee)
    referee = served.data_folder.game(game_id)
    referee.submit(ORGANISER, {"type": "set_dice", "dice": "server"})
    red, blue = (phone(served.join_path(game_id, seat)).tab("Shop") for seat in ("Red", "Blue"))
    red.fill("Search the designs", "msf").sees("100 WP", "#designs").sees("armor 7").look("shop-search")
    red.open(MASTIFF).fill("Pilot's name", AWKWARD).look("shop-design").tap("Buy it").sees("900 WP", ".tally")
    force = mul(
        entity(chassis="Ferret", model="FRT-1", crew=pilot("Uma")), entity(chassis="Homebrew", crew=pilot("Vic"))
    )
    upload(blue.tap("Buy a force from MegaMek"), "A .mul file", "star.mul", force).tap("Preview the force")
    blue.sees("Still to fill in, or to untick: Homebrew").fill("Tons", 20).sees("for 240 WP").look("force")
    blue.tap("Buy 2 units for 240 WP").sees(FERRET, "main").sees("760 WP", ".tally")

    for unit in ("B1", "B2", "A1"):
        referee.submit(ORGANISER, {"type": "correct_unit", "unit": unit, "node": "Nifleheim"})
    referee.submit(ORGANISER, {"type": "correct_phase", "phase": "combat", "turn": 1})
    referee.submit("Red", {"type": "choose_edge", "node": "Nifleheim", "edge": "north"})
    red.page.reload()
    red.tab("Battles").tap("Fight it in MegaMek").look("briefing", whole=True)
    lobby = Lobby(download(red, "List for Red"), download(red, "List for Blue"))
    ada = next(name for name in lobby.units if name.startswith("Götterdämmerung &quot;Gùn&quot; &amp; &lt;李"))
    after = record(
        survivors=[lobby.unit(ada, at(HEAD, armor(4)), at(LEFT_TORSO, ammo(4, "IS Ammo AC/10", 7)), hits=1)],
        salvage=[lobby.unit("Uma", lost(RIGHT_TORSO), ejected="true"), lobby.on_foot("Uma")],
        retreated=[entity(lost(RIGHT_TORSO), chassis="Home-brew", crew=pilot("Unnamed"))],
    )

    red.tap("Report the result").tap("Fill it in from a MegaMek file")
    upload(red, "The .mul file", "after.mul", after[:200]).tap("Read the file").sees("after.mul, line", "#notice")
    upload(red, "The .mul file", "after.mul", after).tap("Read the file").sees("have no match").look("matching")
    red.fill("Home-brew", "Blue's Homebrew MSF-2, Vic").tap("Match them").sees("Filled in from the file")
    ferret, homebrew = (red.page.locator(".casualty").filter(has_text=name) for name in (FERRET, "Homebrew"))
    red.fill("Red", True, ".victors").look("draft", whole=True).tap("Send the report")
    expect(red.page.locator("#report :invalid").first).to_be_visible()
    red.fill("Captured", True, ferret).fill("Crippled", True, homebrew)
    red.fill("The tons are right", True, homebrew).tap("Send the report").sees("Waiting for Blue to confirm")

    blue.tab("Battles").sees("damaged, 0.3 t ballistic spent, 1 wound").sees(
        "destroyed, left on the field, pilot captured"
    )
    blue.look("confirm").tap("Confirm").sees("Blue falls back")
    units = referee.seat_view(None).view()["units"]
    assert [(unit["owner"], unit["damage"]) for unit in units.values()] == [
        ("Red", "damaged"),
        ("Red", "destroyed"),
        ("Blue", "crippled"),
    ]
    assert {"element": "armor", "location": HEAD, "facts": {"points": "4"}} in units["A1"]["scars"]
