"""Threads written straight into a database, with times in days from a Monday."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from bs4 import BeautifulSoup

from scambait.config.schema import Config
from scambait.jobs.findings import findings
from scambait.report.page import build_page
from scambait.store.tables import Draft, Sighting, StoredIndicator, StoredMail, Thread

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Talk:
    """A thread that begins with the scammer's letter."""

    def __init__(self, session, subject="Your card", day=0, **letter):
        self.session = session
        who = {"recipient": "desk@example.net", "address": "desk@example.net"}
        self._common = {"subject": subject, **who}
        self.thread = self._add(Thread(mailbox="m@example.org", opened_at=START, **self._common))
        self.they(day, **letter)

    def they(self, day, **columns):
        at = START + timedelta(days=day)
        usual = {"state": "drafted", "text": "Pay the fee.", "stored_at": at, "received_at": at}
        where = {"thread_id": self.thread.id, "mailbox": "m@example.org"}
        self.mail = self._add(StoredMail(digest=uuid4().hex, **where, **usual | columns))
        return self

    def we(self, day, intent="stall", **columns):
        at = START + timedelta(days=day)
        usual = {"state": "sent", "body": "Which fee?", "created_at": at, "sent_at": at}
        usual |= {"written": "", "why": "", "exemplar": "", "source": "edge"}
        usual |= {"runners_up": [], "frames": [], "holds": [], **self._common}
        where = {"thread_id": self.thread.id, "mail_id": self.mail.id}
        self._add(Draft(intent=intent, **where, **usual | columns))
        return self

    def gives(self, kind, value, **columns):
        known = self.session.query(StoredIndicator).filter_by(type=kind, value=value).first()
        indicator = known or self._add(StoredIndicator(type=kind, value=value, **columns))
        self._add(Sighting(indicator_id=indicator.id, mail_id=self.mail.id))
        return self

    def _add(self, row):
        self.session.add(row)
        self.session.flush()
        return row


def figures(session):
    return build_page(session, findings(session, Config()), START).headline.record()


def page(session):
    return BeautifulSoup(build_page(session, findings(session, Config()), START).html, "lxml")


def texts(soup, selector):
    return [" ".join(each.get_text().split()) for each in soup.select(selector)]
