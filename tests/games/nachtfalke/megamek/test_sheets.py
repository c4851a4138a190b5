"""Record sheets in the club's catalogue."""

import json

from tests.games.battletech.unit_files import blk, mtf
from tests.games.nachtfalke.megamek.test_pages import stock
from wartable_games.battletech.web.catalogue import catalogue_path, designs_on
from wartable_games.nachtfalke.files.megamek.enlisting import can_be_priced
from wartable_games.nachtfalke.web.catalogue import catalogue_of

THIN = {"chassis": "Lurcher", "model": "LU-1", "kind": "mech", "tons": 50, "walk": 4, "build": {"motion": "Biped"}}


def test_an_older_catalogue_opens_and_takes_its_sheets_from_a_new_upload(served, browse):
    catalogue_path(served).parent.mkdir(exist_ok=True)
    catalogue_path(served).write_text(json.dumps([THIN]))
    assert catalogue_of(served).find("Lurcher LU-1").sheet is None

    stock(browse(served.host_path), {"a.mtf": mtf().encode(), "b.blk": blk(armor=None).encode()})

    catalogue = catalogue_of(served)
    assert catalogue.find("Lurcher LU-1").sheet.armor["CT"] == 20
    assert list(designs_on(served.data_folder.shelf)) == ["Lurcher LU-1"]
    assert can_be_priced(catalogue.find("Dray"))
    assert catalogue.find("Dray").why_no_sheet == "Dray has no record sheet: its file has no <armor> block."
