"""An operator's set-up for tests: a config, a state, a clock that can be moved, and the jobs."""

import json
import random
import tomllib
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from itertools import count

from sqlalchemy import select

from scambait.config.schema import Config
from scambait.daemon.service import Service
from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.demo.servers import Sink, write_config
from scambait.dialogue.brief import Written
from scambait.jobs import review
from scambait.jobs.draft_queue import DraftQueue
from scambait.jobs.drafting import Drafter
from scambait.jobs.runtime import Runtime
from scambait.jobs.sending import Sender
from scambait.jobs.sorting import Sorter
from scambait.mail.digest import digest
from scambait.store.database import Store
from scambait.store.tables import Draft, RawMail, StoredMail

SCAMMER = "desk@example.net"


def scam(sender=SCAMMER, subject="Your ATM card", text=SAMPLE_TEXT, **headers):
    return letter(sender, subject, text, **headers)


class StandInWriter:
    """For tests of what happens around the model. Those of the model use the real one."""

    def __init__(self):
        self.briefs = []
        self.confidence = 0.99
        self._numbers = count(1)

    def write(self, brief, rng):
        self.briefs.append(brief)
        text = f"Could you explain point {next(self._numbers)} of your letter to me again?"
        others = ["Which office is this from?", "Who signed it?"]
        unused = [e.text for e in brief.exemplars if e.text not in brief.used_exemplars]
        exemplar = next(iter(unused), brief.exemplars[0].text)
        return Written(text, exemplar, ["you"], "edge", self.confidence, others, [])


class MoodySink(Sink):
    """Gives each queued answer once, in place of accepting."""

    def __init__(self):
        super().__init__()
        self.at_rcpt, self.at_data, self.greetings = [], [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.greetings.append(session.host_name)
        if self.at_rcpt:
            return self.at_rcpt.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self.at_data.pop(0) if self.at_data else None
        if answer in (None, "drop"):
            await super().handle_DATA(server, session, envelope)
        if answer == "drop":
            server.transport.abort()
        return answer or "250 OK"

    @property
    def messages(self):
        return [
            message_from_bytes(e.original_content, policy=policy.default) for e in self.received
        ]

    @property
    def recipients(self):
        return [address for envelope in self.received for address in envelope.rcpt_tos]


class Desk:
    def __init__(self, folder, imap, sink):
        self.folder, self.imap, self.sink = folder, imap, sink
        self.config_path = write_config(folder, imap, sink.port)
        self.settings = tomllib.loads(self.config_path.read_text())
        self.mailbox = self.settings["mailboxes"][0]
        self.writer = StandInWriter()
        self.store = Store(folder / "state")
        self._ahead = timedelta()

    def now(self):
        return datetime.now(UTC) + self._ahead

    def wait(self, **span):
        self._ahead += timedelta(**span)

    @property
    def runtime(self):
        """Built anew each time, like a restart."""
        config = Config.model_validate(self.settings, context={"folder": self.folder})
        return Runtime(config, self.store, self.now, random.Random(0))

    @property
    def drafter(self):
        return Drafter(self.runtime, lambda settings: self.writer)

    def save_config(self):
        lines = (f"{key} = {_toml(value)}" for key, value in self.settings.items())
        self.config_path.write_text("\n".join(lines))

    def store_mail(self, raw, mailbox="decoy@example.org"):
        """As if polled, without the cost of an IMAP server."""
        times = {"stored_at": self.now(), "received_at": self.now()}
        mail = StoredMail(digest=digest(raw), mailbox=mailbox, folder="INBOX", **times)
        mail.raw = RawMail(data=raw, headers_only=False)
        with self.store.write() as session:
            session.add(mail)

    def receive(self, *raws, **where):
        for raw in raws:
            self.store_mail(raw, **where)
        Sorter(self.runtime).sort_new()
        self.draft()

    def draft(self):
        return DraftQueue(self.runtime, self.drafter).work_off()

    def send(self):
        Sender(self.runtime).send_approved()

    def approve_and_send(self):
        for draft in self.drafts:
            if draft.state == "pending":
                review.approve(self.runtime, draft.id)
        self.send()

    def answer(self, text="Yes madam, send the fee today.", sender=SCAMMER, **headers):
        """The scammer's answer to our last mail."""
        cited = self.sink.messages[-1]["Message-ID"]
        self.receive(letter(sender, "Re: Your ATM card", text, in_reply_to=cited, **headers))

    def run_once(self):
        return Service(self.runtime, self.drafter).run_once()

    def rows(self, table):
        with self.store.read() as session:
            return session.scalars(select(table).order_by(table.id)).all()

    @property
    def drafts(self):
        return self.rows(Draft)

    @property
    def mails(self):
        return self.rows(StoredMail)

    @property
    def states(self):
        return [draft.state for draft in self.drafts]


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return (
        "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)
    )
