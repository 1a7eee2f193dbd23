"""Output. Whatever a stranger wrote reaches the terminal as plain text."""

import json
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from shutil import get_terminal_size
from typing import Annotated, Any

import typer

from scambait.logs import safe

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Record = Mapping[str, Any]

_JSON = json.JSONEncoder(default=lambda moment: moment.isoformat(timespec="seconds"))
_LABEL_WIDTH = 13
_MAX_WIDTH = 110


def say(text: str = "", *, bold: bool = False) -> None:
    typer.secho(safe(text), bold=bold or None)


def warn(text: str) -> None:
    typer.echo(safe(text), err=True)


def print_json(record: Record) -> None:
    typer.echo(_JSON.encode(record))


def field(label: str, value: Any, *, bold: bool = False) -> None:
    """Every line of a value is indented, so that a mail cannot pass for one of our labels."""
    width = min(get_terminal_size().columns, _MAX_WIDTH) - _LABEL_WIDTH
    lines = [
        piece
        for line in safe(display(value)).split("\n")
        for piece in textwrap.wrap(line, max(width, 20), break_on_hyphens=False) or [""]
    ]
    for number, line in enumerate(lines):
        name = f"{label if number == 0 else '':<{_LABEL_WIDTH - 1}} "
        typer.echo(
            typer.style(name, dim=True) + typer.style(line, bold=bold or None) if line else ""
        )


def menu(entries: Sequence[str]) -> None:
    """Lines break between entries, never inside one."""
    unbroken = "  ".join(entry.replace(" ", "\xa0") for entry in entries)
    width = get_terminal_size().columns
    say(textwrap.fill(unbroken, width, break_on_hyphens=False).replace("\xa0", " "))


def show(record: Record, as_json: bool) -> None:
    if as_json:
        print_json(record)
        return
    for key, value in record.items():
        if value not in (None, "", []):
            field(key.replace("_", " "), value)
    say()


def table(records: Iterable[Record], columns: Mapping[str, int], as_json: bool, empty: str) -> None:
    """`columns` gives each one's usual width. The last takes the rest of the line."""
    count, room = 0, get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for count, record in enumerate(records, start=1):
        if as_json:
            print(_JSON.encode(record))  # `echo` would flush each of many thousand lines
            continue
        if count == 1:
            say(_line([name.replace("_", " ") for name in columns], columns, room), bold=True)
        cells = [" ".join(display(record[name]).split()) for name in columns]
        print(safe(_line(cells, columns, room)))
    if not count and not as_json:
        warn(empty)


def display(value: Any) -> str:
    match value:
        case str():
            return value
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case datetime():
            return value.astimezone().strftime("%Y-%m-%d %H:%M")
        case float():
            return f"{value:.3g}" if abs(value) < 1 else f"{value:g}"
        case dict():
            return ", ".join(f"{key} {display(item)}" for key, item in value.items()) or "none"
        case list():
            items = [display(item) for item in value]
            return ("\n" if any(" " in item for item in items) else ", ").join(items)
    return str(value)


def _line(cells: Sequence[str], columns: Mapping[str, int], room: int) -> str:
    line = "  ".join(map(str.ljust, cells, columns.values())).rstrip()
    return line[: room - 1] + "…" if len(line) > room else line
