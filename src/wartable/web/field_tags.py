"""Template tags that draw a form's fields, each with its label, help and error. Loaded in every template.

    {% number "units.{{ unit.id }}.wounds" "New wounds" value=unit.wounds min=0 required was %}
    {% select "zone" "Zone" options=zones value=unit.zone blank="Choose…" help="Where it stands now" %}
    {% radio "dice" "We roll real dice" value="typed" checked=(form.dice == "typed") %}
    {% labelled checkbox "seats[]" value=name %}{% seat name %}{% endlabelled %}

The kinds are `input`, `number`, `file`, `textarea`, `select`, `radio`, `checkbox` and `switch`, a checkbox that sends
"false" when it is off. Each takes a name (see forms.py) and a label; `labelled` takes the label as its body instead,
and after {% choices %} any <option>s of a select's own. Quoted text may hold {{ variables }}, and a condition goes
in brackets. Further arguments are the control's HTML attributes, except:

    options, blank          a select's values, or values and their labels; the label of an empty first choice
    help                    a hint under the control
    no-label                the label is for screen readers only
    label-class, label-id   the label's attributes
    was                     left as it is, the field isn't sent, and so overwrites nothing
"""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any, cast

from django.template import Context, Library, Node, TemplateSyntaxError
from django.template.base import Lexer, Parser, Token, render_value_in_context
from django.template.defaulttags import TemplateIfParser
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from wartable.web.field_errors import take_error

INPUT_TYPES = {"number": "number", "file": "file", "radio": "radio", "checkbox": "checkbox", "switch": "checkbox"}
KINDS = (*INPUT_TYPES, "input", "textarea", "select")
ON_OR_OFF = {"autofocus", "checked", "disabled", "hidden", "multiple", "readonly", "required"}
LABEL_CLASSES = {"checkbox": "check", "switch": "check"}

Argument = Callable[[Context], Any]

register = Library()


@register.simple_tag
def was(name: str, value: object) -> SafeString:
    """A field's value when the page was made. Left at that, it isn't sent, and so overwrites nothing."""
    shown = str(value).lower() if isinstance(value, bool) else value
    return format_html('<input type="hidden" name="_was.{}" value="{}">', name, shown)


@register.simple_tag
def options(choices: Any, chosen: object = None) -> SafeString:
    """<option>s from a mapping of values to labels, or from plain values."""
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    return mark_safe(
        "".join(
            f'<option value="{conditional_escape(value)}"{" selected" if str(value) == str(chosen) else ""}>'
            f"{conditional_escape(label)}</option>"
            for value, label in labels.items()
        )
    )


class FieldNode(Node):
    def __init__(self, kind: str, arguments: dict[str, Argument]) -> None:
        self.kind, self.arguments = kind, arguments

    def render(self, context: Context) -> SafeString:
        given = {key: argument(context) for key, argument in self.arguments.items()}
        label, hint = _html(given.pop("label"), context), _html(given.pop("help", None), context)
        of_label = {"class": given.pop("label-class", LABEL_CLASSES.get(self.kind)), "id": given.pop("label-id", None)}
        twin = ""
        if given.pop("was", False):
            twin = was(given["name"], bool(given.get("checked")) if self.kind == "switch" else given.get("value", ""))
        notes = f'<span class="hint">{hint}</span>' if hint else ""
        if error := take_error(context, str(given["name"])):
            given |= {"aria-invalid": "true", "aria-describedby": "field-error"}
            notes += f'<span class="field-error" id="field-error" aria-hidden="true">{escape(error)}</span>'
        if given.pop("no-label", False):
            return mark_safe(self._control(given | {"aria-label": mark_safe(label)}, context) + notes + twin)
        control = self._control(given, context)
        inside = f"{control} {label}" if self.kind in ("radio", "checkbox", "switch") else f"{label} {control}"
        return mark_safe(f"<label{_attributes(of_label, context)}>{inside}{notes}</label>{twin}")

    def _control(self, given: dict[str, Any], context: Context) -> str:
        if self.kind == "textarea":
            text = _html(given.pop("value", None), context)
            return f"<textarea{_attributes(given, context)}>{text}</textarea>"
        if self.kind == "select":
            blank = _html(given.pop("blank", None), context)
            choices = f'<option value="">{blank}</option>' if blank else ""
            choices += options(given.pop("options", ()), given.pop("value", None)) + given.pop("choices", "")
            return f"<select{_attributes(given, context)}>{choices}</select>"
        off = ""
        if self.kind == "switch":
            off = f'<input type="hidden" name="{_html(given["name"], context)}" value="false">'
        input_type = INPUT_TYPES.get(self.kind)
        usual = {"type": input_type, "name": None, "value": "true" if input_type == "checkbox" else None}
        return f"{off}<input{_attributes(usual | given, context)}>"


def _html(value: object, context: Context) -> str:
    if isinstance(value, str):  # most are, and a page can have thousands
        return value if isinstance(value, SafeString) else escape(value)
    return "" if value is None else render_value_in_context(value, context)


def _attributes(given: dict[str, Any], context: Context) -> str:
    written = ""
    for key, value in given.items():
        if key in ON_OR_OFF or (isinstance(value, bool) and key != "value"):
            written += f" {key}" if value else ""
        elif value is not None and (value != "" or key != "name"):
            written += f' {key}="{_html(value, context)}"'
    return written


def _argument(parser: Parser, source: str) -> Argument:
    if source[0] in "\"'" and source[-1] == source[0] and "{{" in source:
        text = Parser(Lexer(source[1:-1]).tokenize(), builtins=[_filters_of(parser)], origin=parser.origin)
        return text.parse().render
    return parser.compile_filter(source).resolve


def _filters_of(parser: Parser) -> Library:
    library = Library()
    library.filters = parser.filters
    return library


def _named_arguments(parser: Parser, words: Iterator[str]) -> dict[str, Argument]:
    arguments: dict[str, Argument] = {}
    for word in words:
        key, _, source = word.partition("=")
        if source.startswith("("):
            condition = [source[1:]]
            while not condition[-1].endswith(")"):
                condition.append(_next(words, "a closing bracket"))
            condition[-1] = condition[-1][:-1]
            arguments[key] = cast(Argument, TemplateIfParser(parser, condition).parse().eval)
        else:
            arguments[key] = _argument(parser, source) if source else lambda _: True
    return arguments


def _next(words: Iterator[str], wanted: str) -> str:
    if word := next(words, ""):
        return word
    raise TemplateSyntaxError(f"This field needs {wanted}.")


def _field(parser: Parser, token: Token) -> FieldNode:
    words = iter(token.split_contents())
    kind = next(words)
    name, label = _argument(parser, _next(words, "a name")), _argument(parser, _next(words, "a label"))
    return FieldNode(kind, {"name": name, "label": label, **_named_arguments(parser, words)})


@register.tag
def labelled(parser: Parser, token: Token) -> FieldNode:
    words = iter(token.split_contents()[1:])
    if (kind := _next(words, "a kind")) not in KINDS:
        raise TemplateSyntaxError(f"A field's kind is one of {', '.join(KINDS)}, not {kind}.")
    arguments = {"name": _argument(parser, _next(words, "a name")), **_named_arguments(parser, words)}
    body = parser.parse(("choices", "endlabelled"))
    if parser.next_token().contents == "choices":
        arguments["choices"] = parser.parse(("endlabelled",)).render
        parser.delete_first_token()
    return FieldNode(kind, arguments | {"label": lambda context: mark_safe(body.render(context).strip())})


for _kind in KINDS:
    register.tag(_kind, _field)
