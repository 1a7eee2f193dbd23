"""The labelled mail that the detector is trained and measured on."""

import gzip
import json
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from scambait.mail.headers import readable
from scambait.mail.message import Mail
from scambait.mail.reading import read_mail

Kind = Literal["scam", "honest", "spam"]

ARCHIVES: tuple[tuple[str, Kind], ...] = (
    ("scam/clair-rebuilt.mbox.gz", "scam"),
    ("scam/list-scams.tar.gz", "scam"),
    ("scam/phishing-pot.tar.gz", "scam"),
    ("scam/spamassassin-spam.tar.gz", "spam"),
    ("ham/spamassassin-easy-ham.tar.gz", "honest"),
    ("ham/spamassassin-hard-ham.tar.gz", "honest"),
    ("ham/enron.tar.gz", "honest"),
    ("ham/list-replies.tar.gz", "honest"),
)
# Our own files, by how their names begin. Without the plain ones, in the short and formal manner
# of a scam, the detector takes any bare "Dear Sir, kindly reply" for one.
_WRITTEN: tuple[tuple[str, Kind], ...] = (
    ("plain", "honest"),
    ("honest", "honest"),
    ("scams", "scam"),
)
# The list archives were caught on lists; a decoy gets the same letters without these headers.
_ADDED_BY_LIST = re.compile(r"list-|(?:x-)?mailing-list|x-beenthere|precedence")


@dataclass(frozen=True)
class Sample:
    corpus: str
    kind: Kind
    mail: Mail


def samples(data: Path, corpus: Path | None) -> Iterator[Sample]:
    for name, kind in ARCHIVES:
        for raw in raw_mails(data / name):
            yield Sample(Path(name).name.partition(".")[0], kind, _off_list(read_mail(raw)))
    for row in rows(data / "baiting/bots-2023.jsonl.gz"):
        if (first := row["turns"][0])["role"] == "scammer":
            yield Sample("bots-2023", "scam", as_mail(first))
        # These stand in for a victim who answers a scam that was sent in our name.
        answers = [turn for turn in row["turns"] if turn["role"] == "baiter"]
        for answer in answers[:2]:
            yield Sample("answers-to-scams", "honest", as_mail(answer))
    for row in rows(data / "ham/modern.jsonl"):
        yield Sample("modern", "honest", as_mail(row))
    if corpus:
        for stem, kind in _WRITTEN:
            for path in sorted(corpus.glob(f"{stem}*.jsonl")):
                yield from (Sample(f"written-{stem}", kind, as_mail(row)) for row in rows(path))


def raw_mails(path: Path) -> list[bytes]:
    if path.name.endswith(".mbox.gz"):
        return re.split(rb"(?m)^From .*\n", gzip.decompress(path.read_bytes()))[1:]
    return [raw for name, raw in members(path).items() if name.endswith(".eml")]


def members(archive: Path) -> dict[str, bytes]:
    """The files of a tar archive, by their path below its top folder."""
    with tarfile.open(archive) as tar:
        return {
            member.name.partition("/")[2]: file.read()
            for member in tar
            if (file := tar.extractfile(member))
        }


def rows(path: Path) -> list[dict[str, Any]]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines() if line.strip()]


def as_mail(row: dict[str, Any]) -> Mail:
    return read_mail(as_bytes(row))


def as_bytes(row: dict[str, Any]) -> bytes:
    """A row with `text`, and perhaps `from` and `subject`, as a mail."""
    sender, subject = row.get("from") or "sender@example.net", readable(row.get("subject") or "")
    return f"From: {sender}\nSubject: {subject}\n\n{row['text']}".encode(errors="replace")


def _off_list(mail: Mail) -> Mail:
    kept = {name: value for name, value in mail.headers.items() if not _ADDED_BY_LIST.match(name)}
    return replace(mail, headers=kept)
