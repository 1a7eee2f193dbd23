import re
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.mail import limits
from scambait.mail.addresses import usable
from scambait.mail.forwarding import unwrap
from scambait.mail.reading import oversized, read_mail
from tests.mail.letters import SCAM, html_mail, raw_mail

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202e]")


@pytest.mark.parametrize(
    ("header", "sender", "name"),
    [
        ('"Cole, Ade" <a@example.net>', "a@example.net", "Cole, Ade"),
        ("a@example.net (Ade)", "a@example.net", "Ade"),
        ('"b@example.com" <a@example.net>', "a@example.net", "b@example.com"),
        ("=?utf-8?q?=3Cb=40example.com=3E?= <a@example.net>", "a@example.net", "<b@example.com>"),
        ("Adé <a@example.net>", "a@example.net", "Adé"),
        ("Desk: a@example.net;", "a@example.net", ""),
        ("a\x00dmin@example.net", None, ""),
        ("(" * 5000, None, ""),
    ],
)
def test_the_sender_is_the_address_and_never_the_name(header, sender, name):
    mail = read_mail(raw_mail(From=header))
    assert (mail.sender, mail.sender_name, mail.refusal) == (sender, name, None)


def test_an_unusable_reply_to_gives_way_to_from():
    mail = read_mail(raw_mail(Reply_To="the desk"))
    assert (mail.recipient, mail.recipient_source) == ("counsel@example.net", "from")


def test_an_address_that_the_body_invites_is_offered_but_not_taken():
    mail = read_mail(raw_mail("Write to my private box: desk@example.com."))
    assert (mail.recipient, mail.other_address) == ("counsel@example.net", "desk@example.com")


@pytest.mark.parametrize(
    "body",
    [
        "Reply to Counsel@example.net today.",
        "We contact you because decoy@example.org has won.",
        "To unsubscribe write to off@example.com",
    ],
)
def test_other_addresses_in_a_body_are_no_invitation(body):
    assert read_mail(raw_mail(body)).other_address is None


def test_the_body_gives_the_recipient_when_the_headers_cannot():
    mail = read_mail(raw_mail("Contact desk@example.com", From=None))
    assert (mail.recipient, mail.recipient_source) == ("desk@example.com", "body")


def test_references_come_in_order_whatever_separates_them():
    mail = read_mail(raw_mail(References="<a@x>,\n <b@x>", In_Reply_To="<b@x> <c@x> (note)"))
    assert mail.references == ("<a@x>", "<b@x>", "<c@x>")


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("Mon, 7 Dec 2026 09:14:00 +0100", datetime(2026, 12, 7, 8, 14, tzinfo=UTC)),
        ("7 Dec 2026 08:14", datetime(2026, 12, 7, 8, 14, tzinfo=UTC)),
        ("31 Dec 9999 23:59 -2300", None),
        ("yesterday", None),
    ],
)
def test_a_date_is_aware_or_absent(header, date):
    assert read_mail(raw_mail(Date=header)).date == date


def test_a_subject_is_decoded_once_and_cannot_be_decoded_again():
    assert read_mail(raw_mail(Subject="=?utf-8?b?ww==?= =?utf-8?b?qQ==?= x")).subject == "é x"
    assert "=?" not in read_mail(raw_mail(Subject="=?utf-8?q?=3D=3Futf-8=3Fq=3Fa=3F=3D?=")).subject


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"\n", b"From someone Mon Dec  7 08:14\n"])
def test_what_files_put_before_the_headers_is_skipped(start):
    assert read_mail(start + raw_mail()).sender == "counsel@example.net"


def test_html_is_read_when_the_plain_part_is_a_stub():
    message = EmailMessage()
    message.set_content("Please view this mail in HTML.")
    message.add_alternative(f"<p>{SCAM}</p>", subtype="html")
    assert read_mail(message.as_bytes()).text == SCAM


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div>one</div><div>t<b>w</b>o<br>three</div>", "one\ntwo\nthree"),
        ("<table><tr><td>a<td>b</table>", "a b"),
        ('a<span style="FONT-SIZE: 0px">x</span><i hidden>x</i><!-- x --><![foo]>b', "ab"),
        ('<div style="font-size:0"><p style="font-size:14px">seen</p></div>', "seen"),
        ("<html><body>a</body></html><p>b</p>", "a\n\nb"),
        ('new<blockquote type="cite">old</blockquote>', "new"),
        ("<blockquote>only indented</blockquote>", "only indented"),
        ('<a href="mailto:a@example.com?subject=x">me</a>', "me <a@example.com>"),
        ("<div>" * 1500 + "deep", "deep"),
    ],
    ids=range(9),
)
def test_html_gives_the_text_that_a_reader_sees(html, text):
    assert read_mail(html_mail(html)).text == text


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("OK", "en"),
        (SCAM.upper(), "en"),
        ("ok noted waiting payment slip tomorrow morning", "en"),
        ("Hallo, ich habe eine Spende für Sie. Bitte antworten Sie mir bald.", "de"),
        ("我有一个商业提案给你，请回复", "zh"),
    ],
)
def test_language(text, language):
    assert read_mail(raw_mail(text)).language == language


def nested(depth):
    opening = "Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"
    return ("From: counsel@example.net\n" + "".join(map(opening.format, range(depth)))).encode()


def parts(count, part="\nx\n"):
    return raw_mail(f"--b\n{part}" * count, Content_Type="multipart/mixed; boundary=b")


PAST_A_LIMIT = {
    "too_large": lambda: raw_mail("x" * limits.MAX_MAIL_BYTES),
    "too_many_lines": lambda: raw_mail("\r" * limits.MAX_LINES),
    "headers_too_long": lambda: raw_mail(Cc="x" * limits.MAX_HEADER_BYTES),
    "too_deep": lambda: nested(5000),
    "too_many_parts": lambda: parts(limits.MAX_PARTS + 1),
    "text_too_long": lambda: parts(2, "\n" + "x" * (limits.MAX_TEXT_CHARS // 2) + "\n"),
    "html_too_complex": lambda: html_mail("<b>" * (limits.MAX_HTML_TAGS + 1)),
}


@pytest.mark.parametrize("code", PAST_A_LIMIT)
def test_a_mail_past_a_limit_is_refused_with_the_reason_and_its_sender(code):
    mail = read_mail(PAST_A_LIMIT[code]())
    assert (mail.refusal, mail.sender, mail.text) == (code, "counsel@example.net", "")


def test_a_mail_at_the_limits_is_read():
    assert read_mail(nested(limits.MAX_DEPTH) + b"\ninnermost").text == "innermost"
    assert read_mail(parts(limits.MAX_PARTS)).text.count("x") == limits.MAX_PARTS


def test_an_unfetched_mail_is_known_by_its_headers():
    mail = oversized(raw_mail(""))
    assert (mail.refusal, mail.subject) == ("too_large", "Hello")


FRAGMENTS = st.sampled_from(
    b"""a@example.net|<|>|"|(|,|;|:|\n|\r|\n |\x00|\x1b|\xff|\xc2\x85|\xe2\x80\xa8|=?utf-8?q?\
|=0A|?=|=?utf-7?q?+2AA-?=|Bcc: b@example.com|multipart/mixed; boundary=b|--b\n|text/html\
|message/rfc822|; charset=|; name*|*0*=|utf-16|'|base64|From: |\n\n""".split(b"|")
)
VALUES = st.lists(FRAGMENTS | st.binary(max_size=4), max_size=10).map(b"".join)
NAMES = st.sampled_from(
    b"From Reply-To To Subject Message-ID References Date Content-Type Content-Disposition "
    b"Content-Transfer-Encoding".split()
)
MAILS = st.builds(
    lambda fields, body: b"".join(b"%s: %s\n" % field for field in fields) + b"\n" + body,
    st.lists(st.tuples(NAMES, VALUES), max_size=6),
    VALUES,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(MAILS | st.binary(max_size=60))
def test_any_bytes_give_values_that_cannot_add_a_header_or_a_recipient(raw):
    forward = unwrap(raw)
    for mail in [read_mail(raw), oversized(raw), *([forward.mail] if forward else [])]:
        lines = "".join([mail.subject, mail.sender_name, *mail.attachments])
        assert not CONTROL.search(lines + mail.text + mail.quoted + mail.excerpt)
        assert "\n" not in lines
        assert mail.recipient is None or usable(mail.recipient) == mail.recipient
        for found in filter(None, [mail.message_id, *mail.references]):
            assert re.fullmatch(r"<[!-~]+>", found)
