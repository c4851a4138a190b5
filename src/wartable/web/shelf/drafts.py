"""Unfinished things on the shelf. A draft is its editor's form, unchecked, in a file that no game reads."""

from typing import Any

import msgspec
from msgspec import Struct

from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf


class Draft(Struct, frozen=True, omit_defaults=True):
    form: dict[str, Any]
    replaces: str = ""  # the name of the saved thing that was being edited
    picture: bytes = b""


def drafts_kind(kind: str) -> str:
    return f"{kind}-drafts"


def drafts_of(shelf: Shelf, kind: str) -> dict[str, Draft]:
    try:
        return msgspec.convert(shelf.read(drafts_kind(kind)), dict[str, Draft])
    except msgspec.ValidationError as error:
        raise StoreError(f"The shelf's {drafts_kind(kind)}.json can't be read: {error}.") from None


def drop_draft(shelf: Shelf, kind: str, name: str) -> None:
    with shelf.changing(drafts_kind(kind)) as drafts:
        drafts.pop(name, None)
