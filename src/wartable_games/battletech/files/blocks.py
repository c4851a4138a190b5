"""The layout of a .blk file: a `<tag>` line, lines of values, and a `</tag>` line."""

from wartable.formats.file_positions import FilePosition
from wartable_games.battletech.files.unit_files import PROSE, list_number, unit_file_lines

MOST_EQUIPMENT_BLOCKS = 50


class Blocks:
    """Each block is found by its own two tags, as in MegaMek, so a slip in one that we don't read does no harm."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._lines = unit_file_lines(data, name)
        self.tags: dict[str, int] = {}
        tags = {
            at: " ".join(line[1:-1].lower().split())
            for at, (_, line) in enumerate(self._lines)
            if line[0] == "<" and line[-1] == ">"
        }
        last, awaited = {tag: at for at, tag in tags.items()}, ""
        for at, tag in tags.items():
            if awaited in ("", tag):  # a tag inside a description is only text
                self.tags.setdefault(tag, at)
                awaited = f"/{tag}" if tag in PROSE and last.get(f"/{tag}", 0) > at else ""

    def spot(self, tag: str) -> FilePosition:
        """Of the block's first value."""
        at = self.tags.get(tag.lower())
        if at is None:
            return FilePosition(self.name)
        return FilePosition.line(self.name, self._lines[at + bool(self.lines(tag))][0])

    def lines(self, tag: str) -> list[str]:
        start = self.tags.get(tag.lower())
        if start is None:
            return []
        end = self.tags.get(f"/{tag.lower()}", -1)
        if end < start:
            raise FilePosition.line(self.name, self._lines[start][0]).wrong(f"<{tag}> is never closed by </{tag}>.")
        return [line for _, line in self._lines[start + 1 : end]]

    def text(self, tag: str, *, needed: bool = False) -> str:
        text = next(iter(self.lines(tag)), "")
        if needed and not text:
            raise self.spot(tag).wrong(f"it has no value for <{tag}>, so it is not a whole .blk file.")
        return text

    def text_if_closed(self, tag: str) -> str:
        """For what a unit can do without."""
        return self.text(tag) if self.tags.get(f"/{tag}", -1) > self.tags.get(tag, -1) else ""

    def whole(self, tag: str) -> int | None:
        return self.spot(tag).whole(f"<{tag}>", text) if (text := self.text(tag)) else None

    def code(self, tag: str) -> int:
        """MegaMek's number for a kind of part. It is 0, the standard kind, if the file gives none."""
        return list_number(self.text(tag))

    def equipment(self) -> dict[str, list[str]]:
        """By the name of its place, from the blocks that are closed."""
        tags = [tag for tag in self.tags if tag.endswith(" equipment") and f"/{tag}" in self.tags]
        return {tag.removesuffix(" equipment"): self.lines(tag) for tag in tags[:MOST_EQUIPMENT_BLOCKS]}

    def check_equipment(self) -> None:
        """A block that is never closed would leave its weapons out."""
        for tag in self.tags:
            if tag.endswith(" equipment") and tag[0] != "/" and f"/{tag}" not in self.tags:
                self.lines(tag)
