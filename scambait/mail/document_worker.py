"""Prints the text of the PDF or DOCX on standard input. `documents` runs it as a script."""

import contextlib
import io
import resource
import sys
from itertools import islice


def pdf_text(data: bytes, pages: int) -> str:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    return "\n\n".join(page.extract_text() for page in islice(reader.pages, pages))


def docx_text(data: bytes) -> str:
    import docx

    # `Document.paragraphs` leaves out tables and text boxes, where letters are often laid out.
    body = docx.Document(io.BytesIO(data)).element.body
    return "\n".join(paragraph.text for paragraph in body.xpath(".//w:p"))


def main(kind: str, seconds: int, memory: int, pages: int, chars: int) -> None:
    bounds = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory, resource.RLIMIT_CORE: 0}
    for limit, value in bounds.items():
        # A service manager may forbid the call; the parent's timeout still holds then.
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(limit, (value, value))
    data = sys.stdin.buffer.read()
    text = pdf_text(data, pages) if kind == "pdf" else docx_text(data)
    sys.stdout.buffer.write(text[:chars].encode(errors="replace"))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
