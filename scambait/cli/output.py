"""Where an export goes."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.terminal import say, warn

Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write to this new file, not to stdout.")
]


def write_out(data: bytes, path: Path | None) -> None:
    if path is not None:
        _write_new(data, path)
        warn(f"wrote {path}")
    elif sys.stdout.isatty():
        say(data.decode(errors="replace").replace("\r\n", "\n").rstrip("\n"))
    else:
        typer.echo(data, nl=False)


def _write_new(data: bytes, path: Path) -> None:
    path.touch(exist_ok=False)
    try:
        path.write_bytes(data)
    except BaseException:
        path.unlink()
        raise
