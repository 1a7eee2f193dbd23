import io

import docx
import pytest

from scambait.mail import limits
from scambait.mail.reading import read_mail
from tests.mail.letters import SCAM, with_attachment


def pdf(text):
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, stream = PdfWriter(), DecodedStreamObject()
    page = writer.add_blank_page(600, 800)
    stream.set_data(f"BT /F1 9 Tf 10 700 Td ({text}) Tj ET".encode())
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page.update(dictionary(Resources=dictionary(Font=dictionary(F1=font))))
    page.replace_contents(stream)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def word(text):
    document = docx.Document()
    document.add_table(1, 1).cell(0, 0).text = text
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("letter.txt", str.encode),
        ("letter.html", lambda text: f"<p>{text}</p><script>x</script>".encode()),
        ("LETTER.PDF", pdf),
        ("letter.docx", word),
    ],
)
def test_the_letter_in_an_attachment_is_read(name, write):
    mail = read_mail(with_attachment("See file.", write(SCAM), "application/octet-stream", name))
    assert (mail.text, mail.attachments) == (f"See file.\n\n{SCAM}", (name,))


def test_an_attachment_is_only_listed_when_the_body_is_the_letter():
    mail = read_mail(with_attachment(SCAM, b"Other words.", "text/plain", "note.txt"))
    assert (mail.text, mail.attachments) == (SCAM, ("note.txt",))


@pytest.mark.parametrize("name", ["broken.pdf", "broken.docx", "program.exe"])
def test_a_file_that_cannot_be_read_costs_only_its_text(name):
    mail = read_mail(with_attachment("See file.", b"\0junk", "application/octet-stream", name))
    assert (mail.text, mail.attachments, mail.refusal) == ("See file.", (name,), None)


@pytest.mark.parametrize("limit", ["MAX_DOCUMENT_BYTES", "MAX_DOCUMENT_SECONDS"])
def test_a_document_past_a_limit_is_not_read(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    mail = read_mail(with_attachment("See file.", pdf(SCAM), "application/pdf", "a.pdf"))
    assert (mail.text, mail.attachments) == ("See file.", ("a.pdf",))
