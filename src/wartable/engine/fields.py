"""A Struct's fields described for people, so that options and calculators get their forms for free."""

from typing import Any, Literal

from msgspec import NODEFAULT, Meta, Struct, inspect

from wartable.engine.parsing import allowed_values, bare
from wartable.engine.words import spaced

FieldKind = Literal["choice", "switch", "whole", "number", "list", "table", "text"]

_KINDS: dict[type, FieldKind] = {
    inspect.EnumType: "choice",
    inspect.LiteralType: "choice",
    inspect.BoolType: "switch",
    inspect.IntType: "whole",
    inspect.FloatType: "number",
    inspect.ListType: "list",
    inspect.TupleType: "list",
    inspect.VarTupleType: "list",
    inspect.DictType: "table",
}


class Field(Struct, frozen=True):
    name: str
    title: str
    help: str
    kind: FieldKind
    required: bool
    default: Any
    example: Any
    choices: dict[str, str]  # value: label
    rule: str
    item_choices: dict[str, str] = {}  # of a list that holds only these


def about(
    title: str, help: str = "", *, rule: str = "", labels: dict[Any, str] | None = None, example: Any = None
) -> Meta:
    """The annotation that `fields_of` reads."""
    return Meta(extra={"title": title, "help": help, "rule": rule, "labels": labels or {}, "example": example})


def fields_of(shape: type[Struct]) -> list[Field]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return [_describe(field) for field in info.fields]


def _describe(field: inspect.Field) -> Field:
    notes = getattr(field.type, "extra", None) or {}
    shape = bare(field.type)
    labels = notes.get("labels") or _labels(shape)
    default = None if field.default is NODEFAULT else field.default
    return Field(
        name=field.encode_name,
        title=notes.get("title") or spaced(field.name).capitalize(),
        help=notes.get("help", ""),
        kind=_KINDS.get(type(shape), "text"),
        required=field.required,
        default=default,
        example=default if notes.get("example") is None else notes["example"],
        choices={str(value): label for value, label in labels.items()},
        rule=notes.get("rule", ""),
        item_choices=_labels(bare(shape.item_type)) if isinstance(shape, inspect.CollectionType) else {},
    )


def _labels(shape: inspect.Type) -> dict[str, str]:
    return {str(value): spaced(str(value)).capitalize() for value in allowed_values(shape)}
