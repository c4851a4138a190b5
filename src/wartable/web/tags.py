"""Template tags, loaded in every template."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.template import Context, Library
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from wartable.engine import words
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.state import ORGANISER
from wartable.web.citations import Terms, rule_link
from wartable.web.field_errors import begin_form
from wartable.web.photos import photo_url
from wartable.web.seat_styles import NEUTRAL, SeatStyle
from wartable.web.viewer import LinkButton, OrderButton

register = Library()
register.filter("listed", words.listed)
register.filter("counted", words.counted)
register.filter("percent", words.percent)


@register.filter
def get(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key, "") if mapping else ""


@register.filter
def number(value: float) -> str:
    return f"{value:g}"


@register.filter
def signed(value: int | Decimal) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


@register.simple_tag
@lru_cache(maxsize=512)
def icon(name: str, folder: str = "wartable") -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="/static/{}/icons.svg#{}"/></svg>', folder, name)


@register.simple_tag(takes_context=True)
def seat_style(context: Context, name: str) -> SeatStyle:
    found: SeatStyle = context["seat_styles"].get(name, NEUTRAL)
    return found


@register.simple_tag(takes_context=True)
def emblem(context: Context, name: str) -> SafeString:
    worn = seat_style(context, name)
    return format_html('<span class="emblem {}">{}</span>', worn.colour, icon(worn.emblem))


@register.simple_tag(takes_context=True)
def seat(context: Context, name: str) -> SafeString:
    shown = "Organiser" if name == ORGANISER else name
    return format_html('<span class="seat">{}<bdi>{}</bdi></span>', emblem(context, name), shown)


@register.simple_tag(takes_context=True)
def photo(context: Context, key: str, thread: str = "") -> SafeString:
    """The photo of a unit's miniature, if it has one; see photos.py."""
    viewer = context.get("viewer")
    url = viewer and photo_url(viewer, key, thread)
    return format_html('<img class="photo" src="{}" alt="Its miniature">', url) if url else mark_safe("")


@register.simple_tag(takes_context=True)
def cite(context: Context, key: str) -> SafeString:
    """A link to a rule in the reference."""
    rules = context["rules"]
    title = rules.reference[key].title if key in rules.reference else "Rules"
    return rule_link(rules.id, key, title)


@register.simple_tag
def with_terms(text: str, terms: Terms, labels: Iterable[str]) -> SafeString:
    return terms.within(text, labels)


@register.simple_tag(takes_context=True)
def why(context: Context, refusal: Refusal | Refused) -> SafeString:
    return format_html('<span class="why">{} {}</span>', refusal.reason, cite(context, refusal.rule))


@register.simple_tag(takes_context=True)
def button(context: Context, step: OrderButton | LinkButton, style: str = "") -> SafeString:
    if getattr(context.get("viewer"), "read_only", False):
        return mark_safe("")
    if isinstance(step, LinkButton):
        return format_html('<a class="button {}" href="{}">{}</a>', style, step.url, step.label)
    if step.why_not:
        return format_html(
            '<span class="barred"><button disabled>{}</button>{}</span>', step.label, why(context, step.why_not)
        )
    return format_html(
        '<button class="{}" form="quick" name="_order" value="{}" data-confirm="{}">{}</button>',
        *(style, step.order, step.confirm, step.label),
    )


@register.simple_tag(takes_context=True)
def order(context: Context, given: str | dict[str, Any] = "", then: str = "", **fields: object) -> SafeString:
    """The hidden part of a form that gives an order, from its type or its data; see forms.py.

    Where the context has an "envelope", the order travels inside that one.
    """
    viewer = context["viewer"]
    hidden = {"csrfmiddlewaretoken": context["csrf_token"], "_nonce": viewer.nonce, "_seq": viewer.seat_view.seq}
    if given:
        data = {"type": given, **fields} if isinstance(given, str) else given
        if (envelope := context.get("envelope")) and given != "roll":
            data, hidden["_within"] = {**envelope, "order": data}, "order."
        hidden["_order"] = json.dumps(data | ({"_then": then} if then else {}))
    begin_form(context, hidden.get("_order"))
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden.items())


@register.filter
def upto(count: int) -> range:
    return range(count)


@register.filter
def lines(items: Iterable[str]) -> str:
    return "\n".join(items)


@register.simple_tag
def odds(chance: Fraction) -> SafeString:
    """A percentage, which a tap unfolds to the exact fraction. It can't stand in a paragraph or a button."""
    return format_html(
        '<details class="chance"><summary>{}</summary> <small>{}</small></details>', words.percent(chance), chance
    )


@register.simple_tag
def bar(chance: Fraction) -> SafeString:
    width = f"{float(chance):.2%}"
    return format_html('<svg class="chance-bar" aria-hidden="true"><rect width="{}" height="100%"/></svg>', width)
