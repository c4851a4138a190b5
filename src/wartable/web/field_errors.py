"""Which field of a page a refusal is shown at: the first that it names, in the form that was posted."""

from django.http import QueryDict
from django.template import Context

from wartable.engine.parsing import FieldError

_ORDER, _SHOWN = "order_being_drawn", "field_error_shown"


def begin_form(context: Context, order: str | None) -> None:
    """The fields that follow belong to the form with this `_order`."""
    context.render_context.dicts[0][_ORDER] = order or ""  # the outermost scope, which includes share


def take_error(context: Context, name: str) -> str:
    """What is wrong with this field, if anything. A page shows it once."""
    refused, page = context.get("refused"), context.render_context.dicts[0]
    if not refused or page.get(_SHOWN):
        return ""
    posted = context.request.POST if hasattr(context, "request") else QueryDict()
    if page.get(_ORDER, "") != posted.get("_order", ""):
        return ""
    if isinstance(refused, FieldError):
        wanted, problem = _posted_name(refused, posted), refused.problem[:1].upper() + refused.problem[1:]
    else:
        wanted, problem = getattr(refused, "field", ""), str(refused)
    if not wanted or not f"{name.partition('[')[0]}.".startswith(f"{wanted}."):
        return ""
    page[_SHOWN] = name
    return problem


def _posted_name(error: FieldError, posted: QueryDict) -> str:
    """The error's path counts only the rows that were filled in; the form numbers them all."""
    filled = [name.partition("[")[0].split(".") for name in posted if posted[name]]
    parts: list[str] = []
    for step in error.path:
        if isinstance(step, str):
            parts.append(step)
            continue
        below = {name[len(parts)] for name in filled if name[: len(parts)] == parts and name != parts}
        rows = sorted(filter(str.isdecimal, below), key=lambda row: (len(row), row))
        if step >= len(rows):
            break
        parts.append(rows[step])
    return ".".join(parts).removeprefix(posted.get("_within", ""))
