import subprocess
from datetime import UTC, datetime

import pytest
from imapclient import IMAPClient

from benchmarks.soak import filed
from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.demo.servers import ADDRESS
from scambait.jobs.health import overview
from scambait.store.tables import Cursor, SentCopy
from tests.desk import scam
from tests.faults.mishaps import assert_each_answered_once, deliver_scams, relay


@pytest.mark.parametrize(
    ("after", "hang", "stored"),
    [(30_000, False, 1), (30_000, True, 1), (0, True, 0)],
    ids=["drop in mid-fetch", "hang in mid-fetch", "hang before the greeting"],
)
def test_a_broken_poll_keeps_only_whole_mails_and_the_next_takes_the_rest(
    on_dovecot, impatient, monkeypatch, after, hang, stored
):
    desk, delivered = on_dovecot, deliver_scams(on_dovecot, 1)
    delivered += [scam("long@example.net", text=f"{SAMPLE_TEXT}\n" * 200), scam()]
    for raw in delivered[1:]:
        desk.imap.deliver(raw)
    with relay(desk.imap.port, after=after, hang=hang) as desk.mailbox["imap"]["port"]:
        assert not desk.run_once()
    assert len(desk.mails) == stored and not overview(desk.runtime).healthy

    desk.mailbox["imap"]["port"] = desk.imap.port
    assert desk.run_once()
    assert_each_answered_once(desk, delivered)


def renumber(desk, folder):
    """As after a restore: a new UIDVALIDITY, and the same mail from UID 1 again."""
    with desk.imap.client() as client:
        client.select_folder(folder)
        mails = client.fetch(client.search(), ["BODY.PEEK[]", "INTERNALDATE"])
        client.delete_messages(list(mails))
        client.expunge()
        for mail in reversed(mails.values()):
            client.append(folder, mail[b"BODY[]"], msg_time=mail[b"INTERNALDATE"])
    update = ["mailbox", "update", "-u", ADDRESS, "--uid-validity", "4242", folder]
    subprocess.run(["doveadm", "-c", desk.imap.config, *update], check=True, **desk.imap.as_user)
    with desk.store.write() as session:
        # Dovecot's UIDs only grow, so put the old place beyond them all.
        session.get_one(Cursor, (ADDRESS, folder)).uid += 1000


def test_a_new_uidvalidity_hides_no_new_mail_and_repeats_no_reply(on_dovecot):
    desk, delivered = on_dovecot, deliver_scams(on_dovecot, 2)
    desk.run_once()
    delivered.append(scam())
    desk.imap.deliver(delivered[-1])
    renumber(desk, "INBOX")
    assert desk.run_once()
    assert_each_answered_once(desk, delivered)


def test_a_renumbered_sent_folder_adds_no_turn_and_no_copy(on_dovecot):
    desk = on_dovecot

    def answer_by_hand(recipient):
        raw = letter(ADDRESS, "Re: Your ATM card", "Which courier is it?", to=recipient)
        desk.imap.deliver(raw, "Sent", datetime.now(UTC))

    deliver_scams(desk, 1)
    desk.run_once()
    desk.settings["mode"] = "review"
    for sender in ("one@example.net", "two@example.net"):
        desk.imap.deliver(scam(sender))
    answer_by_hand("one@example.net")
    desk.run_once()
    answer_by_hand("two@example.net")
    renumber(desk, "Sent")
    assert desk.run_once()
    desk.approve_and_send()
    turns = [(draft.recipient, draft.kind) for draft in desk.drafts if draft.state == "sent"]
    assert turns == [
        ("s0@example.net", "reply"),
        ("one@example.net", "by_hand"),
        ("two@example.net", "by_hand"),
    ]
    assert (len(desk.sink.received), len(filed(desk.imap)), desk.rows(SentCopy)) == (1, 3, [])


def test_a_mail_deleted_between_search_and_fetch_costs_no_other(live_desk, monkeypatch):
    desk, delivered, fetch = live_desk, deliver_scams(live_desk, 3), IMAPClient.fetch
    desk.settings["mode"] = "auto"

    def delete_first(client, uids, parts):
        monkeypatch.setattr(IMAPClient, "fetch", fetch)
        with desk.imap.client() as other:
            other.select_folder("INBOX")
            other.delete_messages([uids[1]])
            other.expunge()
        return fetch(client, uids, parts)

    monkeypatch.setattr(IMAPClient, "fetch", delete_first)
    assert desk.run_once()
    assert_each_answered_once(desk, [delivered[0], delivered[2]])
