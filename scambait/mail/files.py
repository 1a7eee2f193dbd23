"""Mail in files: `.eml`, mbox, Maildir, or a folder of them."""

import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scambait.mail.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES

_BOM = b"\xef\xbb\xbf"
# A body line may begin with "From " too; the one between two mails also gives a time.
_SEPARATOR = re.compile(rb"From \S.{0,300} \d\d?:\d\d\b.{0,60}\s*")
_ESCAPED = re.compile(rb">+From ")


@dataclass(frozen=True)
class FileMail:
    name: str
    """The path, and for an mbox the mail's number after `#`."""
    raw: bytes
    headers_only: bool


def mail_files(path: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path, onerror=on_error) if path.is_dir() else ():
        if {"cur", "new"} <= set(subfolders):
            # The rest of a Maildir is indexes and half-written mail.
            subfolders[:] = sorted(set(subfolders) - {"tmp"})
            names = [name for name in names if name.lower().endswith((".eml", ".mbox"))]
        else:
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def read_file(path: Path) -> Iterator[FileMail]:
    with path.open("rb") as file:
        first = file.readline(MAX_HEADER_BYTES).removeprefix(_BOM)
        while first.isspace():
            first = file.readline(MAX_HEADER_BYTES)
        if not _SEPARATOR.fullmatch(first):
            yield _file_mail(str(path), first + file.read(MAX_MAIL_BYTES + 1))
        elif path.suffix.lower() == ".eml":
            yield _file_mail(str(path), file.read(MAX_MAIL_BYTES + 1))
        else:
            for number, raw in enumerate(_split_mbox(file), start=1):
                yield _file_mail(f"{path}#{number}", raw)


def _split_mbox(file: io.BufferedReader) -> Iterator[bytes]:
    """Streams, where `mailbox.mbox` indexes the whole file first and cannot bound a mail's size."""
    raw = bytearray()
    while line := file.readline(MAX_HEADER_BYTES):
        if _SEPARATOR.fullmatch(line):
            yield bytes(raw)
            raw.clear()
        elif len(raw) <= MAX_MAIL_BYTES:
            raw += line[1:] if _ESCAPED.match(line) else line
    yield bytes(raw)


def _file_mail(name: str, raw: bytes) -> FileMail:
    too_large = len(raw) > MAX_MAIL_BYTES
    return FileMail(name, raw[:MAX_HEADER_BYTES] if too_large else raw, too_large)
