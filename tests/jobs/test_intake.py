from datetime import UTC, datetime, timedelta

import pytest
import trustme
from imapclient import IMAPClient

from scambait.jobs import steering
from scambait.jobs.intake import Poller
from scambait.jobs.opening import open_mail
from scambait.mail.imap import connect_imap
from scambait.store.tables import Health
from tests.desk import Desk, scam
from tests.dovecot import JUNK


@pytest.fixture
def on_dovecot(tmp_path, dovecot, sink):
    return Desk(tmp_path, dovecot, sink)


def imap_error(desk):
    with desk.store.read() as session:
        return session.get(Health, "imap decoy@example.org").error


def test_each_poll_takes_only_what_is_new(live_desk):
    live_desk.imap.deliver(scam("one@example.net"))
    assert live_desk.run_once() and live_desk.run_once()
    live_desk.imap.deliver(scam("two@example.net"))
    assert live_desk.run_once()
    assert [mail.recipient for mail in live_desk.mails] == ["one@example.net", "two@example.net"]


def test_a_renumbered_or_moved_mail_is_not_taken_again(on_dovecot):
    raw = scam()
    on_dovecot.imap.deliver(raw)
    on_dovecot.run_once()
    on_dovecot.imap.renumber_inbox()
    on_dovecot.imap.deliver(raw, JUNK)
    on_dovecot.imap.deliver(scam("two@example.net"))
    assert on_dovecot.run_once()
    assert len(on_dovecot.mails) == len(on_dovecot.drafts) == 2


def test_implicit_tls_works(on_dovecot):
    on_dovecot.mailbox["imap"] |= {"port": on_dovecot.imap.tls_port, "security": "tls"}
    on_dovecot.imap.deliver(scam())
    assert on_dovecot.run_once()
    assert on_dovecot.states == ["pending"]


def test_age_is_judged_by_the_server_and_not_by_the_date_header(on_dovecot):
    on_dovecot.imap.deliver(scam("old@example.net"), at=datetime.now(UTC) - timedelta(days=8))
    on_dovecot.imap.deliver(scam("new@example.net", date="Mon, 1 Jan 2001 00:00:00 +0000"))
    on_dovecot.run_once()
    assert [mail.reasons[0] for mail in on_dovecot.mails] == ["too_old", "scam"]


def test_an_oversized_mail_is_refused_unfetched_and_the_poll_goes_on(live_desk, monkeypatch):
    monkeypatch.setattr("scambait.mail.imap.MAX_MAIL_BYTES", 5000)
    live_desk.imap.deliver(scam("big@example.net", text="padding\n" * 2000))
    live_desk.imap.deliver(scam())
    live_desk.run_once()
    assert [mail.reasons[0] for mail in live_desk.mails] == ["too_large", "scam"]
    with live_desk.store.read() as session:
        assert b"padding" not in session.merge(live_desk.mails[0]).raw.data


def test_a_mail_deleted_between_listing_and_fetch_is_passed_over(on_dovecot):
    for number in range(3):
        on_dovecot.imap.deliver(scam(f"s{number}@example.net"))
    with connect_imap(on_dovecot.runtime.config.mailboxes[0].imap_server) as imap:
        mails = imap.new_mail("INBOX", None)
        next(mails)
        with on_dovecot.imap.client() as other:
            other.select_folder("INBOX")
            other.delete_messages([2])
            other.expunge()
        assert [mail.place.uid for mail in mails] == [3]


def test_a_server_that_is_down_is_reported_and_drafting_goes_on(desk):
    desk.store_mail(scam())
    assert not desk.run_once()
    assert "connection was refused" in imap_error(desk)
    assert desk.states == ["pending"]


def test_an_untrusted_certificate_is_refused(live_desk, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    live_desk.mailbox["ca_file"] = "other.pem"
    assert not live_desk.run_once()
    assert "certificate is not trusted" in imap_error(live_desk)


def test_a_refused_login_is_tried_again_only_after_a_while(on_dovecot):
    desk, secret = on_dovecot, on_dovecot.folder / "secret.txt"
    desk.imap.deliver(scam())
    right = secret.read_text()
    secret.write_text("wrong")
    poller = Poller(desk.runtime, desk.runtime.config.mailboxes[0])
    poller.poll()
    assert "refused the login" in imap_error(desk)
    secret.write_bytes(f"\ufeff{right}\r\n".encode())
    poller.poll()
    assert desk.mails == []
    desk.wait(minutes=16)
    poller.poll()
    assert len(desk.mails) == 1 and imap_error(desk) is None


def test_a_missing_folder_does_not_hide_the_others(on_dovecot):
    on_dovecot.mailbox["folders"] = ["Nowhere", "INBOX"]
    on_dovecot.imap.deliver(scam())
    assert not on_dovecot.run_once()
    assert "Nowhere" in imap_error(on_dovecot) and len(on_dovecot.mails) == 1


def test_a_mail_that_fails_is_set_aside_and_can_be_retried(desk, monkeypatch):
    def brittle(config, raw, **options):
        if b"poison" in raw:
            raise RuntimeError("cannot cope")
        return open_mail(config, raw, **options)

    with monkeypatch.context() as patch:
        patch.setattr("scambait.jobs.sorting.open_mail", brittle)
        desk.receive(scam("poison@example.net"), scam())
    assert [mail.state for mail in desk.mails] == ["error", "drafted"]
    assert "cannot cope" in desk.mails[0].error
    steering.retry_mail(desk.runtime, 1)
    desk.receive()
    assert [mail.state for mail in desk.mails] == ["drafted", "drafted"]


def test_a_mail_that_cannot_be_fetched_is_waited_for_then_passed_and_can_be_retried(
    on_dovecot, monkeypatch
):
    desk, fetch = on_dovecot, IMAPClient.fetch
    desk.imap.deliver(scam("corrupt@example.net"))
    desk.imap.deliver(scam())

    def hang_up(client, uids, parts):
        if uids == [1] and "BODY.PEEK[]" in parts:
            raise ConnectionResetError
        return fetch(client, uids, parts)

    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "fetch", hang_up)
        assert not desk.run_once() and desk.mails == []
        assert [desk.run_once() for _ in range(5)][-1]
    assert [mail.state for mail in desk.mails] == ["error", "drafted"]
    steering.retry_mail(desk.runtime, 1)
    desk.run_once()
    assert [draft.recipient for draft in desk.drafts] == ["desk@example.net", "corrupt@example.net"]


def test_nothing_is_sent_from_a_mailbox_that_has_been_unreadable_for_an_hour(on_dovecot):
    on_dovecot.imap.deliver(scam())
    on_dovecot.run_once()
    on_dovecot.wait(hours=2)
    on_dovecot.approve_and_send()
    assert on_dovecot.states == ["approved"]
    on_dovecot.run_once()
    assert on_dovecot.states == ["sent"]
