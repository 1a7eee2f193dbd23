"""The demo: the daemon's own code between real servers on loopback, narrated."""

import random
from email import message_from_bytes, policy
from pathlib import Path

from sqlalchemy import select

from scambait.cli.terminal import field, say
from scambait.config.loading import load_config
from scambait.config.schema import Limits
from scambait.daemon.service import Service
from scambait.demo import servers
from scambait.demo.mails import BARRISTER, FOLLOW_UPS, demo_mails, letter
from scambait.jobs import review
from scambait.jobs.drafting import Drafter
from scambait.jobs.findings import findings
from scambait.jobs.runtime import Runtime
from scambait.mail.excerpt import excerpt
from scambait.store import ledger
from scambait.store.database import Store
from scambait.store.states import DraftState
from scambait.store.tables import Draft, StoredMail
from scambait.triage.rules import explain

_NEXT = """\
To connect a real mailbox, make an account that you use for nothing else, then:
  scambait init --address YOUR-DECOY-ADDRESS   writes the config, and says where the password goes
  scambait check                               tests the logins and the model
  scambait run                                 polls, drafts, and sends what you approve
  scambait review                              in another terminal
In a checkout, the command is .venv/bin/scambait."""


def walk_through(folder: Path) -> bool:
    say("1. Starting an IMAP and an SMTP server on this machine. No mail leaves it.", bold=True)
    files, sink, mails = servers.make_certificates(folder), servers.Sink(), demo_mails()
    with servers.pymap_server(files) as imap, servers.smtp_server(files, sink):
        for mail_folder, raw in mails:
            imap.deliver(raw, mail_folder)
        config = load_config(servers.write_config(folder, imap, sink.port))
        # A week's conversation passes in a minute here.
        config = config.model_copy(update={"limits": Limits(per_address_per_day=10)})
        runtime = Runtime(config, Store(config.state_dir), rng=random.Random(1))
        service = Service(runtime, Drafter(runtime))
        say(f"\n2. Running the daemon once on {len(mails)} invented mails.", bold=True)
        if not service.run_once():
            return False
        _show_skipped(runtime)
        _show_drafts(runtime)
        say("5. Approving the drafts, as you would in `scambait review`, and sending.", bold=True)
        if not _approve_and_send(runtime, service):
            return False
        _show_received(sink)
        say("7. The barrister writes back, and the planner works towards his account.", bold=True)
        if not all(_exchange(runtime, service, imap, text) for text in FOLLOW_UPS):
            return False
    say("8. What he gave away. `scambait intel export` hands it over.", bold=True)
    with runtime.store.read() as session:
        for found in findings(session, config):
            if found.unconfirmed:
                field(found.type, f"{found.value}, from mail {found.mail}, unconfirmed")
    say(f"\n{_NEXT}")
    return True


def _approve_and_send(runtime: Runtime, service: Service) -> bool:
    with runtime.store.read() as session:
        pending = session.scalars(select(Draft.id).filter_by(state=DraftState.PENDING)).all()
    for draft_id in pending:
        review.approve(runtime, draft_id)
    return service.run_once()


def _exchange(runtime: Runtime, service: Service, imap: servers.ImapServer, text: str) -> bool:
    cited = _last_to_barrister(runtime).message_id or ""
    imap.deliver(letter(BARRISTER, "Re: Urgent proposal", text, in_reply_to=cited))
    field("he", " ".join(text.split()))
    if not (service.run_once() and _approve_and_send(runtime, service)):
        return False
    reply = _last_to_barrister(runtime)
    field("plan", f"{reply.intent}: {reply.why}")
    field("we", f"{reply.body}\n", bold=True)
    return True


def _last_to_barrister(runtime: Runtime) -> Draft:
    with runtime.store.read() as session:
        return ledger.sent_to(session, BARRISTER)[-1]


def _show_received(sink: servers.Sink) -> None:
    say(f"\n6. The SMTP server received {len(sink.received)} mails.", bold=True)
    for envelope in sink.received:
        message = message_from_bytes(envelope.original_content or b"", policy=policy.default)
        for name in ("From", "To", "Subject", "In-Reply-To"):
            field(name, message[name])
        field("", "\n".join(message.get_content().splitlines()) + "\n")


def _show_skipped(runtime: Runtime) -> None:
    say("\n3. What it skipped, and why.", bold=True)
    with runtime.store.read() as session:
        for mail in session.scalars(select(StoredMail).where(StoredMail.verdict != "engage")):
            field(mail.state, f'"{mail.subject}" from {mail.sender}. {explain(mail.reasons[0])}')


def _show_drafts(runtime: Runtime) -> None:
    say("\n4. What it drafted. The model reads the excerpt and the exemplar's frames.", bold=True)
    with runtime.store.read() as session:
        drafts = session.scalars(select(Draft).order_by(Draft.id)).all()
        for draft in drafts:
            field("excerpt", excerpt(draft.mail.text))
            field("intent", draft.intent)
            field("exemplar", draft.exemplar)
            field("frames", " ".join(draft.frames))
            field("reply", draft.body, bold=True)
            field("source", f"{draft.source}\n")
