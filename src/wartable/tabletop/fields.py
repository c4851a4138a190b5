"""The tables that come with the games, and a setup's choice of one."""

from functools import cache

import msgspec

from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refused
from wartable.engine.shipped import look_up
from wartable.tabletop.shapes import Field
from wartable.tabletop.terrain import why_not_a_field


@cache
def shipped_fields() -> dict[str, Field]:
    fields = msgspec.convert(shipped_toml("wartable.tabletop", "fields.toml")["tables"], list[Field])
    return {field.name: field for field in fields}


def chosen_field(wanted: str | Field, rule: str) -> Field:
    if isinstance(wanted, Field) and (fault := why_not_a_field(wanted)):
        raise Refused(fault, rule)
    return look_up(wanted, shipped_fields(), "table", rule)
