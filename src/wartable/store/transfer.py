"""A whole journal as one JSON document."""

from typing import Literal

import msgspec
from msgspec import Struct

from wartable.engine.nesting import MAX_NESTING, nests_deeper
from wartable.store.database import refuse_newer
from wartable.store.journal import Journal
from wartable.store.migration import append_format_1
from wartable.store.rows import Header, Remark, SavedPhoto, SavedRow, StoreError

MAX_STATE_SWELLING = 100  # of any one state, against the whole export


class Envelope(Struct):
    program: Literal["wartable"]
    format: int


class Export(Envelope, omit_defaults=True):
    header: Header
    seq: int
    journal: list[SavedRow]
    talk: list[Remark] = []
    photos: list[SavedPhoto] = []


def export(journal: Journal) -> bytes:
    with journal.database.transaction():
        rows, talk, version = list(journal.rows()), journal.talk.all(), journal.database.format
        photos = journal.photos.saved()
        return msgspec.json.encode(Export("wartable", version, journal.header, journal.seq, rows, talk, photos))


def is_export(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=Envelope)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def read_export(text: str, name: str) -> Journal:
    """The journal in an export, in memory and in today's format, with every checksum checked."""
    try:
        refuse_newer(name, msgspec.json.decode(text, type=Envelope).format)
        document = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StoreError(f"{name} is not a wartable export: {error}.") from None
    if not document.journal or len(document.journal) != document.seq + 1:
        raise StoreError(f"{name} is damaged: it has {len(document.journal)} of {document.seq + 1} rows.")
    journal = Journal.in_memory(document.header)
    journal.database.name = name
    previous = document.header.checksum
    for seq, row in enumerate(document.journal):
        if nests_deeper([row.entry.order, *(line.facts for line in row.lines)], 2 * MAX_NESTING):
            raise journal.database.damaged(f"row {seq} is nested too deeply")
        if row.entry.seq != seq or row.checksum != row.checksum_after(previous):
            raise journal.database.damaged(f"row {seq} doesn't match its checksum")
        previous = row.checksum
    if document.format == 1:
        append_format_1(journal, document.journal, len(text))
    else:
        for row in document.journal:
            journal.append_saved(row)
    if max(journal.state_sizes()) > MAX_STATE_SWELLING * len(text):
        raise journal.database.damaged(f"a state in it unpacks to more than {MAX_STATE_SWELLING} times its size")
    journal.talk.add_saved(document.talk)
    journal.talk.check()
    journal.photos.check(document.photos, journal.seq)
    journal.photos.add_saved(document.photos)
    return journal
