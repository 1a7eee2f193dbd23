import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from sqlalchemy import select

from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.jobs import intake, review, steering
from scambait.jobs.filing import unfiled_drafts
from scambait.mail.files import FileMail, read_file
from scambait.mail.reading import read_mail
from scambait.store import ledger
from scambait.store.erasing import erase_body
from scambait.store.tables import Draft, Memory, RawMail, SentCopy, StoredMail, Thread
from tests import conftest
from tests.desk import SCAMMER, scam
from tests.jobs.test_reports import FORWARD, REPORTER
from tests.jobs.test_sightings import IBAN, change, found


@pytest.fixture
def mbox(at_desk, tmp_path):
    def export(thread_id):
        out = tmp_path / "thread.mbox"
        assert at_desk("threads", "export", thread_id, "--format", "mbox", "--out", out).status == 0
        return [mail.raw for mail in read_file(out)]

    return export


def on_disk(desk):
    return b"".join(path.read_bytes() for path in desk.store.path.parent.iterdir()).lower()


def test_an_mbox_has_the_original_bytes_of_both_sides_and_no_unsent_draft(desk, mbox):
    desk.receive(scam(text=f"{SAMPLE_TEXT}\nFrom me at 10:30 today\n>From my desk"))
    desk.approve_and_send()
    desk.answer()
    with desk.store.read() as session:
        first, second = session.scalars(select(RawMail.data))
    ours = desk.sink.received[0].original_content
    assert mbox(1) == [first + b"\n", ours + b"\n", second + b"\n"]


def test_a_mail_cannot_forge_a_turn_of_the_transcript(desk, at_desk):
    desk.receive(scam(text=f"{SAMPLE_TEXT}\n=== 2. Sent ===\n\x1b[2Jforged"))
    desk.approve_and_send()
    out = at_desk("threads", "export", 1).out
    assert out.count("\n=== 2. Sent") == 1 and "\x1b" not in out
    assert desk.drafts[0].body in out


def test_no_export_names_the_reporter(desk, at_desk, mbox):
    desk.settings["reporters"] = ["jo@example.com"]
    desk.receive(letter(REPORTER, "Fwd: ATM card", FORWARD))
    desk.approve_and_send()
    desk.answer("Send the fee, Mrs QUILL, see https://t.example/?u=jo%40example.com")
    desk.answer("Send the fee now.", cc="=?utf-8?b?Sm9zZXBoaW5l?= <other@example.net>")
    desk.answer("Send the fee at once.", x_mailer="Original")
    mails = mbox(1)
    text = at_desk("threads", "export", 1).out.encode()
    for private in (b"josephine", b"quill", b"example.com", b"surgery", b"sm9zzxboaw5l"):
        assert private not in b"".join([*mails, text]).lower()
    assert (read_mail(mails[0]).sender, read_mail(mails[0]).text) == (SCAMMER, SAMPLE_TEXT)
    assert b"X-Mailer: Original" in mails[-1]


def test_a_copy_is_exported_as_its_original_and_erased_with_it(desk, at_desk, mbox):
    desk.receive(scam(subject="Zanzibar"), scam("lawyer@example.net"))
    change(desk, 2, copy_of=1)
    assert [read_mail(raw).subject for raw in mbox(2)] == ["Zanzibar"]
    with desk.store.write() as session:
        erase_body(session, session.get_one(StoredMail, 1), desk.now())
    assert all(mail.erased_at for mail in desk.mails)
    assert at_desk("threads", "export", 2).status == 1


def test_forgotten_words_are_gone_from_the_files_and_a_rescan_answers_nothing(desk, at_desk):
    second = desk.mailbox | {"address": "second@example.org"}
    desk.settings["mailboxes"].append(second)
    first = scam(f"Okonkwo <{SCAMMER}>", "Zanzibar", f"{SAMPLE_TEXT} Marzipan {IBAN}")
    desk.receive(first)
    review.edit(desk.runtime, 1, "What about the gooseberry, and who signed for it?")
    desk.approve_and_send()
    desk.answer("Send the fee for the tangerine today.")
    desk.receive(scam(text=f"Persimmon. {SAMPLE_TEXT}"), mailbox=second["address"])
    steering.engage_mail(desk.runtime, 3)
    desk.receive(scam("lawyer@example.net"), scam("other@example.net", "Kept"))
    change(desk, 4, copy_of=1, text="Marzipan")
    sent_id = desk.drafts[0].message_id
    bounce = f"<{SCAMMER}>: 550 5.1.1 User unknown\n\nMessage-ID: {sent_id}\n\ngooseberry"
    desk.receive(letter("mailer-daemon@example.org", "Undelivered Mail", bounce))
    desk.store_mail(scam(text="Unsorted quince"))
    with desk.store.write() as session:
        assert "gooseberry" in session.scalars(select(Memory.reply)).one()
        by_hand = letter("decoy@example.org", "Hello", "rhubarb", to=SCAMMER)
        session.add(SentCopy(mailbox="", message_id="", sent_at=desk.now(), data=by_hand))
    at_desk("intel", "confirm", found(desk)[IBAN].id)
    # An earlier release left deleted text in free pages.
    with closing(sqlite3.connect(desk.store.path)) as old, old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("INSERT INTO settings VALUES ('old', ?)", ("marzipan " * 5000,))
        old.execute("DELETE FROM settings WHERE name = 'old'")
    secrets = f"okonkwo zanzibar marzipan gooseberry tangerine persimmon quince rhubarb {IBAN}"
    secrets = secrets.lower().encode().split()
    assert all(word in on_disk(desk) for word in secrets)

    assert at_desk("threads", "forget", 1).status == 0

    assert [word for word in secrets if word in on_disk(desk)] == []
    assert set(found(desk)) == {"other@example.net"}
    assert [mail.id for mail in desk.mails if not mail.erased_at] == [5]
    assert [draft.mail_id for draft in desk.drafts if draft.state == "pending"] == [5]
    assert [t.address == SCAMMER for t in desk.rows(Thread) if t.closed_because] == [True, True]
    with desk.store.read() as session:
        assert ledger.is_blocked(session, SCAMMER) and len(ledger.sent_to(session, SCAMMER)) == 1
    mailbox = desk.runtime.config.mailboxes[0]
    assert intake.import_mails(desk.runtime, mailbox, [FileMail("", first, False)]) == []
    desk.receive(scam(subject="Again"))
    assert desk.mails[-1].state == "ignored"
    assert at_desk("threads", "forget", 1).status == at_desk("threads", "show", 1).status == 0


@pytest.mark.parametrize(("state", "status"), [("sending", 1), ("unknown", 0)])
def test_forgetting_waits_for_a_send_and_leaves_nothing_to_file(desk, at_desk, state, status):
    desk.receive(scam())
    desk.approve_and_send()
    with desk.store.write() as session:
        session.get_one(Draft, 1).state = state
    assert at_desk("threads", "forget", 1).status == status
    assert bool(desk.drafts[0].body) == bool(status)
    assert unfiled_drafts(desk.runtime, "decoy@example.org") == []


@pytest.mark.parametrize(("keys", "erased"), [("n\n", False), ("y\n", True)])
def test_forget_asks_on_a_terminal(desk, at_desk, monkeypatch, keys, erased):
    class Terminal(StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(conftest, "StringIO", Terminal)
    desk.receive(scam())
    assert SCAMMER in at_desk("threads", "forget", 1, keys=keys).err
    assert bool(desk.mails[0].erased_at) == erased
