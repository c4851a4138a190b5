"""Plain data into typed data, with complaints that name the field."""

import re
from functools import cache
from math import isfinite
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, inspect

from wartable.engine.refusals import Malformed, did_you_mean
from wartable.engine.words import listed

T = TypeVar("T")

_ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z"
_NOT_BLANK = r"\A(?=.*\S)" + _ONE_LINE

Name = Annotated[str, Meta(max_length=80, pattern=_NOT_BLANK)]
Note = Annotated[str, Meta(max_length=400, pattern=_ONE_LINE)]

_type_info = cache(inspect.type_info)  # it takes far longer than the parsing

_MISSING = re.compile(r"Object missing required field `(.*)`")
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of fields",
    "null": "nothing",
}
_LIMIT_WORDS = {
    " of length <= ": " no longer than ",
    " of length >= ": " no shorter than ",
    " of length ": " with a length of ",
    " >= ": " of at least ",
    " <= ": " of at most ",
    " > ": " above ",
}


class FieldError(Malformed):
    """A field holds what it can't. Forms and spreadsheets have their own words for where that is."""

    path: tuple[str | int, ...] = ()
    problem = ""


def parse(data: object, shape: type[T], what: str, rule: str, *, from_text: bool = False) -> T:
    """`data` as a `shape`. With `from_text`, numbers and booleans may be strings, as forms send them."""
    try:
        msgspec.msgpack.encode(data)  # what can't be saved mustn't get in
        parsed = msgspec.convert(data, shape, strict=not from_text)
    except msgspec.ValidationError as error:
        message = str(error).replace(", got `str`", "") if from_text else str(error)  # a form sends nothing else
        raise _explain(message, shape, data, what, rule) from None
    except OverflowError:
        raise Malformed(f"{what} holds a number that is too large.", rule) from None
    except RecursionError:
        raise Malformed(f"{what} is nested too deeply.", rule) from None
    except UnicodeError:
        raise Malformed(f"{what} holds text that isn't valid Unicode.", rule) from None
    except (TypeError, ValueError) as error:
        raise Malformed(f"{what} holds something other than plain data: {error}.", rule) from None
    if not _finite(msgspec.to_builtins(parsed)):
        raise Malformed(f"{what} holds infinity or NaN in place of a number.", rule)
    return parsed


def plain(value: object) -> Any:
    """The other way: typed data as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _finite(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_finite, value))
    return not isinstance(value, float) or isfinite(value)


def _explain(message: str, shape: type, data: object, what: str, rule: str) -> FieldError:
    problem, path = message, ""
    if located := re.fullmatch(r"(.*) - at (?:`key` in )?`\$(.*)`", message, re.DOTALL):
        problem, path = located.groups()
    expected = _type_at(_type_info(shape), path, data)
    fields = path.replace("[...]", "").strip(".").replace(".", ", ")
    place = re.sub(r"\[(\d+)\]", lambda index: f" no. {int(index[1]) + 1}", fields)
    reworded = _reword(problem, expected)
    error = FieldError(": ".join(filter(None, (what, place, reworded))), rule)
    if missing := _MISSING.fullmatch(problem):
        path, reworded = f"{path}.{missing[1]}", "this can't be left empty."
    error.path = tuple(name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path))
    error.problem = reworded
    return error


def _reword(problem: str, expected: inspect.Type | None) -> str:
    if missing := _MISSING.fullmatch(problem):
        return f"the field {missing[1]} is missing."
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        fields = [field.encode_name for field in getattr(expected, "fields", ())]
        hint = did_you_mean(unknown[1], fields) or (f" It has {listed(fields)}." if fields else "")
        return f"there is no field {unknown[1][:80]}.{hint}"
    if invalid := re.fullmatch(r"Invalid (?:enum )?value (.*)", problem, re.DOTALL):
        return f"{invalid[1][:80]} isn't one of {listed(allowed_values(expected), 'or')}."
    if "matching regex" in problem:
        return "expected one line of text, not blank and without control characters."
    for sign, words in _LIMIT_WORDS.items():
        problem = problem.replace(sign, words)
    problem = re.sub(r"`([^`]*)`", lambda types: _type_words(types[1]), problem)
    return f"{problem[0].lower()}{problem[1:]}."


def _type_words(types: str) -> str:
    names = types.replace("int | float", "float").split(" | ")
    return listed((_TYPE_WORDS.get(name, name) for name in names), "or")


def allowed_values(info: inspect.Type | None) -> list[Any]:
    if isinstance(info, inspect.EnumType):
        return [member.value for member in info.cls]
    return list(info.values) if isinstance(info, inspect.LiteralType) else []


def bare(info: inspect.Type) -> inspect.Type:
    """A type without its annotations; of a union, the member that has the most to say."""
    if isinstance(info, inspect.Metadata):
        return bare(info.type)
    if isinstance(info, inspect.UnionType):
        members = [bare(member) for member in info.types if not isinstance(member, inspect.NoneType)]
        return members[-1]
    return info


def _type_at(info: inspect.Type, path: str, data: object) -> inspect.Type | None:
    """What is expected at the end of a path. Of several orders, the data's own "type" says which is meant."""
    found: inspect.Type | None = info
    for name in re.findall(r"\.(\w+)|\[[^\]]*\]", path):
        if name == "type" and (orders := _tagged(found)):
            return inspect.LiteralType(tuple(sorted(orders)))
        found = found and _narrowed(found, data)
        if name:
            found = next((f.type for f in getattr(found, "fields", ()) if f.encode_name == name), None)
        else:
            found = getattr(found, "item_type", None) or getattr(found, "value_type", None)
        data = data.get(name) if isinstance(data, dict) else None
    return found and _narrowed(found, data)


def _tagged(info: inspect.Type | None) -> dict[str, inspect.Type]:
    return {str(member.tag): member for member in getattr(info, "types", ()) if getattr(member, "tag", None)}


def _narrowed(info: inspect.Type, data: object) -> inspect.Type:
    return _tagged(info).get(str(data.get("type")) if isinstance(data, dict) else "") or bare(info)
