"""Learn from the Sent folder: replies that the operator wrote, and IDs that a provider changed."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.dialogue.words import words
from scambait.jobs import threads
from scambait.jobs.runtime import Runtime
from scambait.mail import mime
from scambait.mail.addresses import canonical
from scambait.mail.digest import digest
from scambait.mail.headers import fields, own_message_id
from scambait.mail.message import Mail
from scambait.mail.reading import read_mail
from scambait.store import ledger
from scambait.store.states import UNSENT, DraftKind, DraftState, MailState
from scambait.store.tables import Draft, SentCopy, Thread

log = logging.getLogger(__name__)

BY_HAND = "(by hand)"
_SAME_SEND = timedelta(days=1)


def keep_copy(session: Session, mailbox: str, raw: bytes, sent_at: datetime) -> bool:
    """A copy waits for triage, since the mail that it answers may have come in the same poll."""
    own_id = own_message_id(fields(mime.parse_headers(raw)).get("message-id", ""))
    message_id = own_id or f"<{digest(raw)}@invalid>"
    if threads.with_ids(session, (message_id,)):
        return False
    session.add(SentCopy(mailbox=mailbox, message_id=message_id, sent_at=sent_at, data=raw))
    return True


def match_copies(runtime: Runtime, only: Sequence[str] | None = None) -> None:
    """`only` names the Message-IDs to look at."""
    if only is not None and not only:
        return
    waiting = select(SentCopy.id).order_by(SentCopy.sent_at, SentCopy.id)
    with runtime.store.read() as session:
        ids = session.scalars(
            waiting if only is None else waiting.where(SentCopy.message_id.in_(only))
        ).all()
    for copy_id in ids:
        with runtime.store.write() as session:
            if copy := session.get(SentCopy, copy_id):
                _match(session, copy, read_mail(copy.data))
                session.delete(copy)


def _match(session: Session, copy: SentCopy, mail: Mail) -> None:
    """Mail to anyone without a thread is the operator's own affair, and must not open one."""
    if session.scalar(select(Draft.id).where(Draft.message_id == copy.message_id)):
        return
    for address in mail.to:
        if ours := _our_own(session, copy, mail, canonical(address)):
            ours.provider_id, ours.unfiled = copy.message_id, False
            if ours.state == DraftState.UNKNOWN:
                ours.state, ours.note = DraftState.SENT, None
            return
        if thread := threads.thread_with(session, copy.mailbox, address):
            _count_as_our_turn(thread, copy, mail, address)
            return


def _our_own(session: Session, copy: SentCopy, mail: Mail, address: str) -> Draft | None:
    text = " ".join(words(mail.text))
    for draft in reversed(ledger.sent_to(session, address)):
        near = draft.sent_at and abs(draft.sent_at - copy.sent_at) < _SAME_SEND
        if near and draft.kind != DraftKind.BY_HAND and " ".join(words(draft.body)) in text:
            return draft
    return None


def _count_as_our_turn(thread: Thread, copy: SentCopy, mail: Mail, recipient: str) -> None:
    cited = [m for m in thread.mails if m.message_id in mail.references]
    earlier = [m for m in thread.mails if (m.received_at or m.stored_at) <= copy.sent_at]
    if not (cited or earlier):
        return
    answered = (cited or earlier)[-1]
    for draft in thread.drafts:
        if draft.state in UNSENT and draft.mail_id <= answered.id:
            threads.give_up(draft, DraftState.SUPERSEDED, "the mail was answered by hand")
    for each in thread.mails:
        if each.state == MailState.ENGAGED and each.id < answered.id:
            each.state = MailState.SUPERSEDED
    if answered.state in (MailState.ENGAGED, MailState.HELD):
        answered.state = MailState.DRAFTED
    thread.drafts.append(
        Draft(
            mail_id=answered.id,
            kind=DraftKind.BY_HAND,
            state=DraftState.SENT,
            created_at=copy.sent_at,
            sent_at=copy.sent_at,
            recipient=recipient,
            address=canonical(recipient),
            subject=mail.subject,
            body=mail.text,
            written=mail.text,
            outgoing=copy.data,
            message_id=copy.message_id,
            intent=BY_HAND,
            why="found in the Sent folder",
            source="person",
            exemplar="",
            frames=[],
            runners_up=[],
            holds=[],
        )
    )
    log.info("thread %d: a reply written by hand counts as our turn", thread.id)
