"""The letter in an attachment: text, HTML, PDF or DOCX."""

import subprocess
import sys
from email.message import Message
from pathlib import Path

from scambait.mail import limits, mime
from scambait.mail.markup import render
from scambait.mail.plain import clean, tidy

_WORKER = Path(__file__).with_name("document_worker.py")


def letter_in(attached: list[Message]) -> str:
    """The text of the first attachment that has any."""
    documents = [(kind, part) for part in attached if (kind := _kind(part))]
    for kind, part in documents[: limits.MAX_DOCUMENTS]:
        if text := tidy(clean(_read(kind, part)[: limits.MAX_DOCUMENT_CHARS])):
            return text
    return ""


def _kind(part: Message) -> str | None:
    # Senders label most files application/octet-stream, so the name counts too.
    label, name = part.get_content_type(), mime.file_name(part).lower()
    if label == "application/pdf" or name.endswith(".pdf"):
        return "pdf"
    if label.endswith("wordprocessingml.document") or name.endswith(".docx"):
        return "docx"
    if label == "text/html" or name.endswith((".html", ".htm")):
        return "html"
    if name.endswith(".txt") or (label == "text/plain" and not name.endswith(".eml")):
        return "text"
    return None


def _read(kind: str, part: Message) -> str:
    data = mime.bytes_of(part)
    if len(data) > limits.MAX_DOCUMENT_BYTES:
        return ""
    if kind == "text":
        return mime.text_of(part)
    if kind == "html":
        try:
            return render(mime.text_of(part)[: limits.MAX_BODY_BYTES]).text
        except limits.Refused:
            return ""
    return _read_apart(kind, data)


def _read_apart(kind: str, data: bytes) -> str:
    """A small file can make these libraries loop or fill memory, and only a process can be killed.

    It also keeps the libraries out of the daemon's memory.
    """
    bounds = (
        limits.MAX_DOCUMENT_CPU_SECONDS,
        limits.MAX_DOCUMENT_MEMORY_BYTES,
        limits.MAX_DOCUMENT_PAGES,
        limits.MAX_DOCUMENT_CHARS,
    )
    try:
        done = subprocess.run(
            [sys.executable, "-P", _WORKER, kind, *map(str, bounds)],
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=limits.MAX_DOCUMENT_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        return ""
    return done.stdout.decode()
