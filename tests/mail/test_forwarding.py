import pytest

from scambait.mail.forwarding import unwrap, vouched
from tests.mail.letters import SCAM, raw_mail, with_attachment

REPORTER = "Jo March <jo@example.com>"
PASTED = (
    "From: Ade Cole <counsel@example.net>\nDate: Mon, 7 Dec 2026 at 08:14\nSubject: Estate\n"
    f"To: <jo@example.com>\n\n{SCAM}"
)


def report(body, **headers):
    return raw_mail(
        f"A private note.\n\n{body}",
        **{"From": REPORTER, "Subject": "Fwd: Estate", "Message_ID": "<jo1@example.com>"} | headers,
    )


def marked(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


def original(**headers):
    return raw_mail(Subject="Estate", To="jo@example.com", References="<j@example.com>", **headers)


REPORTS = {
    "rule": report(f"---------- Forwarded message ---------\n{PASTED}\n\n-- \nJo March"),
    "marked": report(f"Begin forwarded message:\n\n{marked(PASTED)}\n\nA private note again."),
    "mailto": report(PASTED.replace("<counsel@example.net>", "[mailto:counsel@example.net]")),
    "run together": report("----- Forwarded Message ----- " + PASTED.replace("\n", "", 3)),
    "attribution": report(f"On 7/12/2026 08:14, Ade Cole <counsel@example.net> wrote:\n\n{SCAM}"),
    "own answer": report(f"From: {REPORTER}\nTo: counsel@example.net\n\nA private no.\n\n{PASTED}"),
    "file": with_attachment("A private note.", original(), "application/x-mail", "a.eml", REPORTER),
    "encoded": with_attachment("A private note.", original(), "message/rfc822", "a", REPORTER),
    "enclosed": raw_mail(
        "--b\n\nA private note.\n--b\nContent-Type: message/rfc822\n\n"
        f"{original().decode()}\n--b--",
        From=REPORTER,
        Content_Type="multipart/mixed; boundary=b",
    ),
}


@pytest.mark.parametrize("style", REPORTS)
def test_the_scam_comes_out_with_nothing_of_the_reporter(style):
    forward = unwrap(REPORTS[style])
    mail = forward.mail
    assert (mail.recipient, mail.subject, mail.text) == ("counsel@example.net", "Estate", SCAM)
    assert "private" not in repr(mail)
    assert "example.com" not in repr((mail, mail.headers))
    assert set(forward.reporter_terms) == {"jo@example.com", "Jo March", "Jo", "March"}


def test_a_pasted_reply_to_wins():
    forward = unwrap(report(PASTED.replace("Date:", "Reply-To: desk@example.net\nDate:")))
    assert forward.mail.recipient == "desk@example.net"


def test_an_address_in_the_name_is_not_taken_for_the_sender():
    forward = unwrap(report(PASTED.replace("Ade Cole", '"bank@example.org"')))
    assert forward.mail.recipient == "counsel@example.net"


@pytest.mark.parametrize(
    "body",
    [
        SCAM,
        PASTED.replace("<counsel@example.net>", ""),
        PASTED.replace("counsel@example.net", "JO+x@example.com"),
        f"From: Ade\nTo: Jo\n\nSee how I helped her.\n\n{PASTED}",
    ],
    ids=["no headers", "no address", "the reporter", "only a quoted sender"],
)
def test_without_a_sender_there_is_nobody_to_answer(body):
    assert unwrap(report(body)) is None


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("mx.example.org; dmarc=pass (p=NONE) header.from=example.com", True),
        ("MX.example.org 1;\n dkim=pass header.i=@example.com header.s=a", True),
        ("mx.example.org; spf=pass smtp.mailfrom=jo@bounce.example.com", True),
        ("mx.example.net; dmarc=pass header.from=example.com", False),
        ("mx.example.org.example.net; dmarc=pass header.from=example.com", False),
        ("mx.example.org; dkim=pass header.d=notexample.com", False),
        ("mx.example.org; dkim=fail header.d=example.com; spf=pass smtp.mailfrom=x.test", False),
        ("mx.example.org; spf=pass smtp.helo=example.com", False),
        ("mx.example.org; spf=none (a (b); dmarc=pass header.from=example.com )", False),
        ('mx.example.org; spf=none smtp.mailfrom=";dkim=pass header.d=example.com;"@x.test', False),
        ("mx.example.org; spf=pass smtp.mailfrom=example.com; dmarc=fail", False),
    ],
)
def test_only_an_aligned_pass_from_our_server_vouches(results, expected):
    assert vouched(report("", Authentication_Results=results), "mx.example.org") is expected


def test_a_result_counts_only_on_top_for_one_sender_and_a_named_server():
    raw = report("", Authentication_Results="mx.example.org; dmarc=pass header.from=example.com")
    assert vouched(raw, "mx.example.org")
    assert not vouched(raw, None)
    assert not vouched(b"Authentication-Results: mx.example.org; none\n" + raw, "mx.example.org")
    assert not vouched(b"From: boss@example.com\n" + raw, "mx.example.org")
