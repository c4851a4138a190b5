"""A kind of thing that a club keeps on its shelf, beside the shipped ones."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from wartable.engine.parsing import parse
from wartable.engine.refusals import Refusal
from wartable.formats.layouts import Layout
from wartable.formats.spreadsheets import all_layouts
from wartable.store.shelf import Shelf


class Named(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=Named)


def form_rows(given: object, blanks: int, filled: str) -> list[dict[str, Any]]:
    """The rows of a form as they were, with enough blank ones at the end."""
    rows = [row if isinstance(row, dict) else {} for row in given] if isinstance(given, list | tuple) else []
    used = max((number for number, row in enumerate(rows, 1) if filled in row), default=0)
    return rows + [{}] * (used + blanks - len(rows))


class Collection(Generic[Thing]):
    kind: str  # names its file on the shelf, so it must never change
    noun: ClassVar[str]
    template: ClassVar[str]  # its editor's fields
    import_template: ClassVar[str] = ""  # a form on the shelf's page, for files that are not spreadsheets
    rule: ClassVar[str]
    stylesheets: ClassVar[tuple[str, ...]] = ()  # for its editor, beside the game's
    setup_field: ClassVar[str] = ""  # the field of the new-game form in which one is chosen
    shape: type[Thing]

    @property
    def layout(self) -> Layout[Any] | None:
        """Its spreadsheet is the one of its kind."""
        return all_layouts().get(self.kind)

    @property
    def labels(self) -> Mapping[str, str]:
        """What its editor calls each field, by path."""
        return {path: heading for heading, path in self.layout.headings.items()} if self.layout else {}

    def shipped(self) -> Mapping[str, Thing]:
        raise NotImplementedError

    def origin(self, thing: Thing) -> str:
        """Of a shipped one."""
        return "stand-in"

    def gist(self, thing: Thing) -> str:
        raise NotImplementedError

    def editor(self, thing: Thing | None, form: dict[str, Any]) -> dict[str, Any]:
        """`thing` is what is saved. `form` is what the fields show, which after a refusal is what was typed."""
        raise NotImplementedError

    def choices(self, shelf: Shelf) -> dict[str, Any]:
        """What its editor offers from the rest of the shelf."""
        return {}

    def in_setup(self, thing: Thing) -> dict[str, str]:
        """The new-game form's values that choose it."""
        return {self.setup_field: thing.name} if self.setup_field else {}

    def to_form(self, thing: Thing) -> dict[str, Any]:
        return dict(msgspec.to_builtins(thing))

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        return form

    def portable(self, thing: Thing) -> dict[str, Any]:
        """As much of it as a spreadsheet holds."""
        return dict(msgspec.to_builtins(thing))

    def why_not(self, thing: Thing) -> Refusal | None:
        return None

    def read(self, data: object) -> Thing:
        return parse(data, self.shape, f"The {self.noun}", self.rule, from_text=True)

    def everything(self, shelf: Shelf) -> dict[str, Thing]:
        """The club's own first. One of theirs hides a shipped one of the same name."""
        own = {name: self.read(data) for name, data in shelf.read(self.kind).items()}
        return own | {name: thing for name, thing in self.shipped().items() if name not in own}

    def spelling_out(self, shelf: Shelf) -> Callable[[str], object]:
        """For a new-game form: a thing's data in place of its name. A name that isn't here is left for the game."""
        things = self.everything(shelf)
        return lambda name: msgspec.to_builtins(things[name]) if name in things else name
