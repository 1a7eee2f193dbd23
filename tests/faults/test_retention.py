import pytest

from scambait.demo.mails import letter
from scambait.jobs import steering
from scambait.jobs.briefing import Refusal
from scambait.store.tables import RawMail, StoredMail
from tests.desk import scam
from tests.dovecot import JUNK


def bodies(desk):
    with desk.store.read() as session:
        mails = session.query(StoredMail).order_by(StoredMail.id)
        return [(bool(mail.text), bool(session.get(RawMail, mail.id))) for mail in mails]


def test_ignored_mail_loses_its_body_in_time_and_is_still_known(on_dovecot):
    desk = on_dovecot
    desk.settings["limits"] = {"keep_ignored_days": 3}
    honest = letter("tom@example.com", "Thursday", "The allotment committee meets at seven.")
    desk.imap.deliver(honest)
    desk.imap.deliver(scam())
    desk.run_once()
    assert [mail.state for mail in desk.mails] == ["ignored", "drafted"]
    desk.wait(hours=71)
    desk.run_once()
    assert bodies(desk) == [(True, True), (True, True)]
    desk.wait(hours=2)
    desk.run_once()
    assert bodies(desk) == [(False, False), (True, True)]

    desk.imap.renumber_inbox()
    desk.imap.deliver(honest, JUNK)
    assert desk.run_once()
    assert bodies(desk) == [(False, False), (True, True)]
    with pytest.raises(Refusal, match="erased"):
        steering.engage_mail(desk.runtime, 1)
    desk.store.close()
    assert not any(b"allotment" in path.read_bytes() for path in desk.store.path.parent.iterdir())
