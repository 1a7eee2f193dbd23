import pytest

from scambait.mail.message import Bounce
from scambait.mail.reading import read_mail
from tests.mail.letters import raw_mail

DAEMON = "MAILER-DAEMON@example.org"


def report(action, status, returned_as="message/rfc822"):
    body = (
        "--b\n\nSee below.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; counsel@example.net\n"
        f"Action: {action}\nStatus: {status}\n\n--b\nContent-Type: {returned_as}\n\n"
        "From: decoy@example.org\nMessage-ID:\n <ours@example.org>\n\nNo such user.\n--b--\n"
    )
    kind = "multipart/report; report-type=delivery-status; boundary=b"
    return raw_mail(body, From=DAEMON, Content_Type=kind, Message_ID="<report@example.org>")


@pytest.mark.parametrize("returned_as", ["message/rfc822", "text/rfc822-headers"])
def test_a_report_names_the_address_and_the_mail_that_failed(returned_as):
    bounce = read_mail(report("failed", "5.1.1", returned_as)).bounce
    assert bounce == Bounce(True, ("counsel@example.net",), ("<ours@example.org>",))


@pytest.mark.parametrize(
    ("action", "status"),
    [("delayed", "4.4.1"), ("failed", "5.2.2"), ("failed", "5.7.1"), ("delivered", "2.0.0")],
)
def test_a_failure_that_is_not_the_address_is_soft(action, status):
    assert read_mail(report(action, status)).bounce.hard is False


@pytest.mark.parametrize(
    ("cause", "hard"), [("550 User unknown", True), ("552 Mailbox is full", False)]
)
def test_a_notice_in_prose_is_read_too(cause, hard):
    body = (
        f"<counsel@example.net>:\n{cause}\n\nReturn-Path: <decoy@example.org>\n"
        "Message-ID: <ours@example.org>\n\nWrite to other@example.com."
    )
    bounce = read_mail(raw_mail(body, From=DAEMON)).bounce
    assert bounce == Bounce(hard, ("counsel@example.net",), ("<ours@example.org>",))


def test_a_letter_about_an_undelivered_parcel_is_no_bounce():
    assert read_mail(raw_mail(Subject="Undelivered consignment box")).bounce is None
