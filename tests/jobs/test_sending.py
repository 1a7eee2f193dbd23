import socket

import pytest

from scambait.demo.servers import free_port
from scambait.jobs import review
from scambait.jobs.sending import Sender
from tests.desk import scam


@pytest.fixture(autouse=True)
def approved(desk):
    desk.settings["mode"] = "auto"
    desk.receive(scam())


def test_our_mail_says_nothing_of_the_host(desk):
    desk.send()
    message = desk.sink.messages[0]
    assert desk.sink.greetings == ["[127.0.0.1]"]
    assert message["Message-ID"].endswith("@example.org>")
    assert f"@{socket.getfqdn()}" not in message.as_string()
    assert "Auto-Submitted" not in message


def test_auto_submitted_can_be_turned_on(desk):
    desk.settings["auto_submitted"] = True
    desk.send()
    assert desk.sink.messages[0]["Auto-Submitted"] == "auto-replied"


@pytest.mark.parametrize("stage", ["at_rcpt", "at_data"])
def test_a_deferral_is_tried_again_later(desk, stage):
    getattr(desk.sink, stage).append("451 4.7.1 Greylisted")
    desk.send()
    desk.send()
    assert desk.states == ["approved"] and "451" in desk.drafts[0].note
    desk.wait(minutes=6)
    desk.send()
    assert desk.states == ["sent"] and len(desk.sink.received) == 1


def test_a_refused_recipient_fails_until_a_person_retries(desk):
    desk.sink.at_rcpt.append("550 5.1.1 <daily.lotto@example.net> No such user")
    desk.send()
    desk.wait(days=1)
    desk.send()
    assert desk.states == ["failed"] and "No such user" in desk.drafts[0].note
    review.retry(desk.runtime, 1)
    desk.send()
    assert desk.states == ["sent"]


def test_the_providers_daily_limit_rests_the_mailbox_and_keeps_its_drafts(desk):
    desk.receive(scam("two@example.net"))
    desk.sink.at_data.append("550 5.4.5 Daily user sending limit exceeded")
    sender = Sender(desk.runtime)
    sender.send_approved()
    assert desk.states == ["approved", "approved"]
    desk.wait(minutes=16)
    sender.send_approved()
    assert desk.states == ["sent", "sent"]


def test_a_refused_login_keeps_the_draft(desk):
    (desk.folder / "secret.txt").write_text("wrong")
    desk.send()
    assert desk.states == ["approved"]


def test_a_server_that_is_down_keeps_the_draft(desk):
    desk.mailbox["smtp"]["port"] = free_port()
    desk.send()
    assert desk.states == ["approved"]


def test_a_drop_after_data_is_never_resent_by_itself(desk):
    desk.sink.at_data.append("drop")
    desk.send()
    desk.wait(days=1)
    desk.send()
    assert desk.states == ["unknown"] and len(desk.sink.received) == 1
    review.resolve(desk.runtime, 1, sent=True)
    assert desk.states == ["sent"]


def test_a_crash_while_sending_leaves_unknown_for_a_person(desk, monkeypatch):
    def crash(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("scambait.mail.smtp.Smtp.send", crash)
        desk.send()
    assert desk.states == ["sending"]
    desk.send()
    assert (desk.states, desk.sink.received) == (["unknown"], [])
    review.resolve(desk.runtime, 1, sent=False)
    desk.approve_and_send()
    assert desk.states == ["sent"]


def test_a_copy_in_sent_resolves_unknown(desk, pymap):
    desk.mailbox["imap"]["port"] = pymap.port
    desk.sink.at_data.append("drop")
    desk.run_once()
    assert desk.states == ["unknown"]
    pymap.deliver(desk.sink.received[0].original_content, "Sent")
    desk.run_once()
    assert desk.states == ["sent"]
