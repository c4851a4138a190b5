"""The XML of a unit list, as MegaMek and people's editors leave it."""

import io
import re
import sys
from collections.abc import Iterator
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser
from msgspec import Struct

from wartable.formats.file_positions import FilePosition, tidy
from wartable.formats.text import decode, too_large

MAX_BYTES = 20_000_000
MAX_MARKS = {"<": (200_000, "tags"), "=": (500_000, "attributes"), "&": (500_000, "ampersands")}

_DECLARATION = re.compile(r"<\?xml[^<>]{0,200}>", re.IGNORECASE)  # the encoding that it names is often wrong
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
_COMMENT_VALUE_OR_STRAY = re.compile(r'<!--.*?(?:-->|\Z)|="[^"\n]*"|<(?![A-Za-z_/!?])', re.DOTALL)


class Tag(Struct):
    """An element. Its name and its attributes' are in lower case."""

    name: str
    file: str
    line: int
    attributes: dict[str, str]
    children: list["Tag"]
    prose: str = ""  # the first words after its start

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute.lower(), "")

    def is_set(self, attribute: str) -> bool:
        return self[attribute].lower() == "true"

    def each(self, *names: str) -> Iterator["Tag"]:
        return (child for child in self.children if child.name in names)

    @property
    def spot(self) -> FilePosition:
        return FilePosition.line(self.file, self.line)


class _Builder(ContentHandler):
    def __init__(self, file: str, parser: DefusedExpatParser) -> None:
        super().__init__()
        self._file, self._parser = file, parser
        self._latest = Tag("", file, 0, {}, [])
        self.open = [self._latest]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        attributes = {sys.intern(key.lower()): tidy(value) for key, value in attrs.items()}
        self._latest = Tag(sys.intern(name.lower()), self._file, self._parser.getLineNumber() or 0, attributes, [])
        self.open[-1].children.append(self._latest)
        self.open.append(self._latest)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.open.pop()

    def characters(self, content: str) -> None:
        self._latest.prose = self._latest.prose or content.strip()


def read_markup(data: bytes, name: str, most_units: int) -> Tag:
    """The root element. Every limit is checked before the slow work begins."""
    if len(data) > MAX_BYTES:
        raise too_large(name, MAX_BYTES)
    text = decode(data, name)
    for mark, (limit, what) in MAX_MARKS.items():
        if text.count(mark) > limit:
            raise FilePosition(name).wrong(f"it has more than the limit of {limit:,} {what}.")
    if any(len(re.findall(rf"<{tag}\b", text, re.IGNORECASE)) > most_units for tag in ("entity", "kill")):
        raise FilePosition(name).wrong(f"it lists more than the limit of {most_units:,} units and pilots.")
    xml = _repaired(text).encode()
    del text
    parser = DefusedExpatParser(forbid_dtd=True, bufsize=len(xml) + 1)  # piece by piece, a long tag is slow
    builder = _Builder(name, parser)
    parser.setContentHandler(builder)
    try:
        parser.parse(io.BytesIO(xml))
    except DefusedXmlException:
        line = xml.count(b"\n", 0, xml.find(b"<!DOCTYPE")) + 1
        spot = FilePosition.line(name, line)
        raise spot.wrong("a unit list never has a DOCTYPE or entities, so this is refused.") from None
    except SAXParseException as error:
        unclosed = builder.open[-1]
        within = f", inside the <{unclosed.name[:40]}> of line {unclosed.line}" if unclosed.line else ""
        cause = "the file ends too soon" if error.getMessage() == "no element found" else error.getMessage()
        spot = FilePosition.line(name, error.getLineNumber() or 1)
        raise spot.wrong(f"not a whole unit list: {cause}{within}.") from None
    return builder.open[0].children[0]


def _repaired(text: str) -> str:
    """MegaMek escapes only quotation marks, so a name can hold a bare & or <. Every line keeps its number."""
    before, start, rest = text.partition("<")  # prose may also stand above and below the root
    text = "\n" * before.count("\n") + start + rest[: rest.rfind(">") + 1]
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    text = _BARE_AMPERSAND.sub("&amp;", _CONTROLS.sub(" ", text))
    return _COMMENT_VALUE_OR_STRAY.sub(
        lambda found: found[0] if found[0].startswith("<!--") else found[0].replace("<", "&lt;"), text
    )
