"""Mail in files: `.eml`, mbox, Maildir, or a folder of them."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scambait.mail.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES

_BOM = b"\xef\xbb\xbf"
# A body line may begin with "From " too; the one between two mails also gives a time.
_SEPARATOR = re.compile(rb"From \S.{0,300} \d\d?:\d\d\b.{0,60}\s*")
_ESCAPED = re.compile(rb">+From ")
_MAILDIR_PARTS = ("cur", "new")


@dataclass(frozen=True)
class FileMail:
    name: str
    """The path, and for an mbox the mail's number after `#`."""
    raw: bytes
    headers_only: bool


def mail_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        entries = sorted(path.iterdir())
        if any((path / part).is_dir() for part in _MAILDIR_PARTS):
            # The rest of a Maildir is indexes and half-written mail.
            yield from mail_files(e for e in entries if e.is_dir() and e.name != "tmp")
        else:
            visible = (entry for entry in entries if not entry.name.startswith("."))
            yield from mail_files(e for e in visible if not (e.is_symlink() and e.is_dir()))


def read_file(path: Path) -> Iterator[FileMail]:
    with path.open("rb") as file:
        first = file.readline(MAX_HEADER_BYTES).removeprefix(_BOM)
        while first.isspace():
            first = file.readline(MAX_HEADER_BYTES)
        if not first.startswith(b"From "):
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
