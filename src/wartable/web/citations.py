"""Links to the rule reference. rules.js opens them over the page."""

import re
from collections.abc import Iterable, Mapping

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from wartable.engine.table import Modifier, Sum


def rule_link(game: str, key: str, label: str, style: str = "cite") -> SafeString:
    book = key.partition(".")[0].replace("referee", game)
    return format_html('<a class="{}" href="/rules/{}#{}">{}</a>', style, book, key, label)


class Terms:
    """The rules behind a game's modifiers: for each rule, a pattern of how their labels begin. The first fit counts."""

    def __init__(self, game: str, patterns: Mapping[str, str]) -> None:
        self.game = game
        self.patterns = {f"{game}.{rule}": re.compile(pattern) for rule, pattern in patterns.items()}

    def link(self, label: str) -> SafeString:
        """The label, underlined if it has a rule."""
        key = next((key for key, pattern in self.patterns.items() if pattern.match(label)), None)
        return rule_link(self.game, key, label, "term") if key else escape(label)

    def within(self, text: str, labels: Iterable[str]) -> SafeString:
        """The text, with these labels underlined where a figure follows them."""
        either = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
        parts = re.split(rf"(?<!\w)({either})(?= -?\d)", text) if either else [text]
        return mark_safe("".join(self.link(part) if place % 2 else escape(part) for place, part in enumerate(parts)))

    def sum(self, modifiers: Iterable[Modifier]) -> SafeString:
        """As `Sum` spells them out."""
        return mark_safe(str(Sum([Modifier(self.link(each.label), each.value) for each in modifiers])))
