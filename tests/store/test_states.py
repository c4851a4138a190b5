"""States, each compressed against an earlier one."""

import random
from contextlib import suppress

import pytest
import zstandard

from wartable.store.journal import Journal
from wartable.store.rows import Entry, Header, Row, SavedRow, StoreError


def entry(seq):
    return Entry(seq, "", "note", "Ann")


def journal_of(states):
    journal = Journal.in_memory(Header("bazaar", "A game", ""))
    for seq, state in enumerate(states):
        journal.append(Row(entry(seq), [], state))
    return journal


def drifting(size, count):
    """States that nothing but an earlier one can compress."""
    chance = random.Random(1)
    state = bytearray(chance.randbytes(size))
    for _ in range(count):
        state.insert(chance.randrange(size), chance.randrange(256))
        yield bytes(state)


def test_any_row_reads_back_in_any_order():
    states = list(drifting(500, 530))
    journal = journal_of(states)
    for seq in (511, 512, 529, 0, 64, 63, 8, 7, 513):
        assert journal.state(seq) == states[seq]


def test_a_small_change_to_a_large_state_takes_little_room():
    first, *later = journal_of(drifting(500_000, 10)).rows()
    assert len(first.state) > 500_000
    assert max(len(row.state) for row in later) < 300


def test_a_row_that_was_rolled_back_is_no_base():
    lost, first, second, third = drifting(500, 4)
    journal = journal_of([first])
    with suppress(KeyError), journal.database.transaction(write=True):
        journal.append(Row(entry(1), [], lost))
        raise KeyError
    Journal(journal.database).append(Row(entry(1), [], second))
    journal.append(Row(entry(2), [], third))
    assert Journal(journal.database).state(2) == third


def test_a_wrong_base_yields_no_wrong_state():
    journal, other = journal_of(drifting(500, 2)), journal_of([random.Random(2).randbytes(501)])
    with journal.database.transaction(write=True) as sql:
        sql.execute("UPDATE journal SET state = ? WHERE seq = 0", [other.row(0).state])
    with pytest.raises(StoreError, match="row 1 has a state that can't be read"):
        Journal(journal.database).state(1)


@pytest.mark.parametrize("declared", [True, False])
def test_a_state_that_is_too_large_is_not_unpacked(declared):
    journal = journal_of([])
    bomb = zstandard.ZstdCompressor(1, write_content_size=declared).compress(bytes(16_000_001))
    journal.append_saved(SavedRow(entry(0), [], bomb))
    with pytest.raises(StoreError, match="too large"):
        journal.state(0)


def test_many_large_states_in_a_small_file_fail_to_verify():
    journal, bomb = journal_of([]), zstandard.compress(bytes(15_000_000), 1)
    for seq in range(50):
        journal.append_saved(SavedRow(entry(seq), [], bomb))
    with pytest.raises(StoreError, match="unpacks to more than 4,000 times"):
        journal.check_structure()


def test_a_commit_is_synced_past_the_drives_cache(played):
    with Journal.open(played).database.transaction() as sql:
        assert [sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 3]
