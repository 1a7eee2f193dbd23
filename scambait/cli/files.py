"""Mail files named on the command line."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.terminal import warn
from scambait.mail.files import FileMail, mail_files, read_file

MailPaths = Annotated[list[Path], typer.Argument(metavar="PATH...", exists=True)]


class MailsIn:
    """A file that cannot be read is reported, and does not stop the others."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths
        self._unreadable = False

    def __iter__(self) -> Iterator[FileMail]:
        for path in self._paths:
            for file in mail_files(path, self._report):
                try:
                    yield from read_file(file)
                except OSError as error:
                    self._report(error)

    def _report(self, error: OSError) -> None:
        warn(f"scambait: {error.filename}: {error.strerror}")
        self._unreadable = True

    def exit_if_unreadable(self) -> None:
        if self._unreadable:
            raise typer.Exit(1)
