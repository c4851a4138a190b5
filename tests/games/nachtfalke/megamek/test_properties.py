"""What is written reads back, whatever the names; and whatever is read gives units or a clean error."""

import random
from contextlib import suppress

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.games.nachtfalke.megamek import files
from tests.games.nachtfalke.megamek.files import ammo, armor, at, entity, hit, lost, record
from wartable import Refused
from wartable.formats.file_positions import tidy
from wartable_games.nachtfalke.files.megamek.archives import read_uploads
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.entities import PILOTS_ON_FOOT, Crew, Entity
from wartable_games.nachtfalke.files.megamek.mul import read_mul
from wartable_games.nachtfalke.files.megamek.mul_writing import write_mul

AWKWARD = 'Götterdämmerung "Gùn" & <李>'
PIECES = st.sampled_from([*"\"'<>&;=:#,/ ", "&amp;", "]]>", "<!--", "(Standard)", "😀"])
LETTERS = st.characters(exclude_categories=("Cc", "Cs", "Cn"))
NAMES = st.lists(PIECES | LETTERS, min_size=1, max_size=8).map("".join).map(tidy).filter(bool)
QUICK = settings(max_examples=40, deadline=None, derandomize=True, database=None)

WORN = entity(
    '<motive damage="1" penalty="2"/>',
    lost(2),
    at(3, armor("Destroyed"), armor(2, type="Rear"), hit(1), ammo(4, "IS Ammo AC/10", 3)),
    at(4, "<blownOff/><breached/>"),
)
SCARS = read_mul(files.mul(WORN).encode(), "a.mul").units[0].scars


@QUICK
@given(NAMES.filter(lambda name: name.lower() not in PILOTS_ON_FOOT), NAMES | st.just(""), NAMES, st.integers(0, 6))
@example(AWKWARD, AWKWARD, AWKWARD, 6)
def test_a_list_reads_back(chassis, model, pilot, hits):
    written = Entity(chassis, model, "Biped", "a-1", Crew(pilot, hits + 2, hits, hits, id="p-1"), SCARS)

    [unit] = read_mul(write_mul([written]), "a.mul").units

    assert (unit.chassis, unit.model, unit.id, unit.crew, unit.scars) == (chassis, model, "a-1", written.crew, SCARS)


WRITERS = {
    "a.mtf": files.mtf,
    "a.blk": lambda chassis, model: files.blk(f"A{chassis}", f"A{model}"),  # a line that begins with # is a comment
    "a.json": lambda chassis, model: files.master_list(files.rated(chassis, model)),
    "a.csv": lambda chassis, model: files.table().replace("Mastiff\tMSF-2", f"{chassis}\t{model}"),
}


@pytest.mark.parametrize("name", WRITERS)
@QUICK
@given(NAMES, NAMES)
@example(AWKWARD, '"Rex"')
def test_a_design_keeps_its_name(name, chassis, model):
    prefix = "A" * name.endswith(".blk")

    [design] = read_uploads([(name, WRITERS[name](chassis, model).encode())]).designs

    assert (design.chassis, design.model) == (tidy(prefix + chassis), tidy(prefix + model))


SOUND = {name: write("Mastiff", "MSF-2").encode() for name, write in WRITERS.items()}
SOUND["a.mul"] = record(survivors=[WORN], salvage=[entity(lost(1, 2, 3, 4), type="Leg")], kills=["Mastiff"]).encode()
SOUND["a.zip"] = files.zipped(SOUND)
JUNK = [b"", b"\0", b"\xff", b"-1", b"1e99", b"9" * 5000, b"null", b"[]", b"{}", b"N/A", b"&#0;", "²".encode()]
JUNK += [bytes([each]) for each in b'<>"&:#\n\t/*']


def mangled(data, dice):
    for _ in range(dice.randint(1, 3)):
        start, other = dice.randrange(len(data) + 1), dice.randrange(len(data) + 1)
        piece = dice.choice([dice.choice(JUNK), data[other : other + dice.randrange(60)], dice.randbytes(1)])
        data = data[:start] + piece + data[start + dice.choice([0, 1, 1, 2, 8, len(piece), 200]) :]
    return data


@pytest.mark.parametrize("name", SOUND)
def test_a_mangled_file_gives_units_or_a_refusal(name):
    dice, survivors = random.Random(name), 0
    for _ in range(400):
        with suppress(Refused):
            contents = read_uploads([(name, mangled(SOUND[name], dice))])
            catalogue = Catalogue(contents.designs)
            assert all(unit["chassis"] for unit in contents.facts())
            assert all(design.gist for design in catalogue.designs.values())
            assert msgspec.json.decode(msgspec.json.encode(catalogue.sources), type=list[Design]) == catalogue.sources
            survivors += 1

    assert 0 < survivors < 400
