"""HTML that is made without a server, from the web app's own templates and static files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import mark_safe

from wartable.web.pages import web_folders

STYLESHEETS = ("wartable/theme.css", "wartable/layout.css")
# Players' text is escaped, so it can't hold the quotes that these look for.
ICON = re.compile(r'href="/static/(\w+)/icons\.svg#(\w+)"')
SYMBOL = re.compile(r'<symbol id="(\w+)".*?</symbol>', re.DOTALL)


def render_part(template: str, facts: Mapping[str, Any], games: Sequence[str] = ()) -> str:
    """`games` are those whose templates it may include."""
    engine = Engine(dirs=[*map(str, web_folders("templates", games))], builtins=["wartable.web.tags"])
    return engine.get_template(template).render(Context(dict(facts), use_l10n=False, use_tz=False))


def render_document(
    template: str, facts: Mapping[str, Any], stylesheets: Iterable[str], games: Sequence[str] = ()
) -> str:
    """A page that needs no other file. The template writes in `style`, and has a <defs> if it shows icons."""
    style = "\n".join(_static(path, games) for path in (*STYLESHEETS, *stylesheets))
    return _with_icons(render_part(template, {**facts, "style": mark_safe(style)}, games), games)


def _static(path: str, games: Sequence[str]) -> str:
    found = (file for folder in web_folders("static", games) if (file := folder / path).is_file())
    return next(found).read_text(encoding="utf-8")


def _with_icons(html: str, games: Sequence[str]) -> str:
    used = set(ICON.findall(html))
    symbols = [
        symbol[0]
        for folder in sorted({folder for folder, _ in used})
        for symbol in SYMBOL.finditer(_static(f"{folder}/icons.svg", games))
        if (folder, symbol[1]) in used
    ]
    return ICON.sub(r'href="#\2"', html).replace("</defs>", "".join(symbols) + "</defs>", 1)
