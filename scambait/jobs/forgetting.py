"""Erase a correspondent's mail and ours to them, and never answer them again."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, or_, select, update
from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.jobs import threads
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find, record
from scambait.jobs.opening import open_mail
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.mail.headers import contacts, fields
from scambait.mail.mime import parse_headers
from scambait.store import ledger
from scambait.store.database import StoreError
from scambait.store.erasing import erase_body, erase_draft
from scambait.store.states import DraftState, MailState
from scambait.store.tables import Decision, Draft, SentCopy, StoredMail, Thread


@dataclass(frozen=True)
class Traces:
    addresses: frozenset[str]
    threads: frozenset[int]
    mails: frozenset[int]


def find_traces(runtime: Runtime, thread_id: int) -> Traces:
    with runtime.store.read() as session:
        thread = find(session, Thread, thread_id)
        # They may have moved to another address on the way.
        addresses = frozenset({thread.address, *(d.address for d in threads.our_replies(thread))})
        theirs = select(Thread.id).where(Thread.address.in_(addresses))
        thread_ids = frozenset(session.scalars(theirs))
        mails = frozenset(_their_mails(session, runtime.config, addresses, thread_ids))
        return Traces(addresses, thread_ids, mails)


def forget(runtime: Runtime, thread_id: int) -> Traces:
    traces, now = find_traces(runtime, thread_id), runtime.now()
    with runtime.store.write() as session:
        mails = session.scalars(select(StoredMail).where(_among(traces))).all()
        to_them = or_(Draft.address.in_(traces.addresses), Draft.mail.has(_among(traces)))
        for draft in session.scalars(select(Draft).where(to_them)).all():
            if draft.state == DraftState.SENDING:
                raise Refusal(f"draft {draft.id} is being sent; nothing is erased, so try again")
            erase_draft(session, draft)
        for mail in mails:
            _erase_mail(session, mail, traces, now)
        for thread in session.scalars(select(Thread).where(Thread.id.in_(traces.threads))):
            thread.recipient, thread.closed_because = thread.address, "forgotten"
        _drop_sent_copies(session, traces)
        for address in traces.addresses:
            entry = ledger.correspondent(session, address)
            entry.blocked_at = entry.blocked_at or now
        record(session, runtime, "forget thread", str(thread_id))
    try:
        runtime.store.scrub()
    except StoreError as error:
        raise StoreError(
            f"{error}; the rows are erased, but forget again to clear the file"
        ) from error
    return traces


def _among(traces: Traces) -> ColumnElement[bool]:
    """By thread and address too, for what came in after the search."""
    return or_(
        StoredMail.id.in_(traces.mails),
        StoredMail.copy_of.in_(traces.mails),
        StoredMail.thread_id.in_(traces.threads),
        StoredMail.address.in_(traces.addresses),
    )


def _their_mails(
    session: Session, config: Config, addresses: frozenset[str], thread_ids: frozenset[int]
) -> Iterator[int]:
    our_ids = set(session.scalars(select(Draft.message_id).where(Draft.address.in_(addresses))))
    for row in session.scalars(select(StoredMail).execution_options(yield_per=500)):
        named, cited = [row.address, row.sender], row.cites
        # Unsorted mail has no addresses yet, and a bounce holds our reply under another's name.
        if (row.judged_at is None or "bounce" in row.reasons) and row.raw:
            mail = open_mail(config, row.raw.data, headers_only=row.raw.headers_only).mail
            named += [mail.recipient, mail.sender, *(mail.bounce.addresses if mail.bounce else ())]
            cited = [*mail.references, *(mail.bounce.message_ids if mail.bounce else ())]
        by_address = any(each and canonical(each) in addresses for each in named)
        if by_address or row.thread_id in thread_ids or our_ids.intersection(cited):
            yield row.id


def _erase_mail(session: Session, mail: StoredMail, traces: Traces, now: datetime) -> None:
    # A thread takes its subject from its first mail, even if it went on with someone else.
    if mail.thread and (mail.thread_id in traces.threads or mail.thread.mails[0] is mail):
        mail.thread.subject = ""
    erase_body(session, mail, now)
    mail.state, mail.recipient, mail.subject = MailState.IGNORED, mail.address, ""
    mail.sender = mail.message_id = None
    mail.cites, mail.private_terms = [], []
    session.execute(update(Decision).filter_by(mail_id=mail.id).values(detail=""))


def _drop_sent_copies(session: Session, traces: Traces) -> None:
    for copy_id, data in session.execute(select(SentCopy.id, SentCopy.data)).all():
        headers = fields(parse_headers(data))
        named = (c.address for name in ("to", "cc", "bcc") for c in contacts(headers.get(name, "")))
        if traces.addresses.intersection(map(canonical, named)):
            session.execute(delete(SentCopy).filter_by(id=copy_id))
