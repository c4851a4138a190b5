"""JSON and tables on standard output."""

import json
import sys

from wartable.engine.sheets import Sheet

UNLIMITED = 100_000  # columns: what goes to a file or a pipe isn't folded


def print_json(value: object) -> None:
    """In ASCII, which every console and pipe carries unharmed."""
    print(json.dumps(value))


def print_sheet(sheet: Sheet) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(sheet.columns):
        numbers = all(type(row[place]) in (int, float) for row in sheet.rows)
        table.add_column(Text(heading), justify="right" if numbers else "left", overflow="fold")
    for row in sheet.rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(color_system=None, width=None if sys.stdout.isatty() else UNLIMITED)
    with console.capture() as captured:
        console.print(table)
    print(f"\n{sheet.title}" if sheet.title else "")
    for line in captured.get().splitlines():
        print(line.rstrip())
