"""Games that were tampered with."""

import msgspec
from msgspec.structs import replace

from wartable.referee.referee import Referee
from wartable.registry import rule_set
from wartable.store.journal import Journal
from wartable.store.rows import Row
from wartable.store.transfer import export


def forged(header=None, entry=None, position=None, state=None, lines=None):
    """The export of a new fight, with these fields changed."""
    rules = rule_set("mechops")
    real = Referee.start(rules, rules.shipped_setup("demo"), 1).journal
    row = real.row(0)
    saved = msgspec.msgpack.decode(real.state(0)) | (position or {})
    saved["state"] |= state or {}
    packed = msgspec.msgpack.encode(saved)
    journal = Journal.in_memory(replace(real.header, **header or {}))
    journal.append(Row(replace(row.entry, **entry or {}), lines or row.lines, packed))
    return export(journal)
