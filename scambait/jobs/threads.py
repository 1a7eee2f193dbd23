"""Find the thread that a mail belongs to, and keep a thread's drafts in step with it."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from scambait.dialogue.words import words
from scambait.mail.addresses import canonical
from scambait.mail.compose import reply_subject
from scambait.mail.message import Mail
from scambait.store import ledger
from scambait.store.states import GONE_OUT, UNSENT, DraftKind, DraftState, MailState
from scambait.store.tables import Draft, StoredMail, Thread

_PROOF_WORDS = 6
_PROOF_WINDOW = 150
_FEW_WORDS = 5
_ROBOTS = frozenset({"bounce", "auto_submitted", "away_note", "too_old"})


@dataclass(frozen=True)
class Standing:
    thread: Thread | None
    cited: Draft | None
    """The reply of ours that the mail proves to have seen."""


def find_standing(session: Session, mailbox: str, mail: Mail) -> Standing:
    if cited := _cited(session, mail):
        return Standing(cited.thread, cited)
    thread = thread_with(session, mailbox, mail.recipient) if mail.recipient else None
    if thread is None and mail.sender and ledger.has_answered(session, canonical(mail.sender)):
        thread = thread_with(session, mailbox, mail.sender)
    return Standing(thread or _continued(session, mailbox, mail), None)


def fingerprint(text: str) -> str | None:
    """The same for the same words, however they are laid out."""
    spaced = " ".join(words(text))
    return hashlib.sha256(spaced.encode()).hexdigest()[:32] if spaced else None


def answered_elsewhere(session: Session, mail: StoredMail, mailboxes: Sequence[str]) -> bool:
    """Whether another of our mailboxes has this correspondent, or this sender's same letter."""
    elsewhere = select(Thread.id).where(
        Thread.mailbox != mail.mailbox,
        Thread.mailbox.in_(mailboxes),
        Thread.closed_because.is_(None),
    )
    same_letter = (StoredMail.fingerprint == mail.fingerprint, StoredMail.sender == mail.sender)
    searches = [elsewhere.where(Thread.address == mail.address)]
    if mail.fingerprint:
        searches.append(elsewhere.join(Thread.mails).where(*same_letter))
    return any(session.scalar(search.limit(1)) for search in searches)


def keeps_repeating(thread: Thread, mail: StoredMail) -> bool:
    """A person may well say "ok" three times, so a few words must come back more often."""
    lately = [reply.mail for reply in our_replies(thread) if reply.kind != DraftKind.NUDGE][-4:]
    times = sum(each.fingerprint == mail.fingerprint for each in lately)
    return bool(mail.fingerprint) and times >= (2 if len(words(mail.text)) > _FEW_WORDS else 4)


def bounced(session: Session, mail: Mail) -> list[Draft]:
    """Our replies that a hard bounce is about."""
    if not (mail.bounce and mail.bounce.hard):
        return []
    return with_ids(session, mail.bounce.message_ids) or [
        draft
        for address in mail.bounce.addresses
        for draft in ledger.sent_to(session, canonical(address))[-1:]
    ]


def engage(session: Session, mail: StoredMail, now: datetime) -> None:
    """Queue a mail for a draft, in its thread or a new one."""
    assert mail.recipient
    mail.state = MailState.ENGAGED
    mail.thread = thread = (
        mail.thread
        or thread_with(session, mail.mailbox, mail.recipient)
        or Thread(
            mailbox=mail.mailbox,
            recipient=mail.recipient,
            address=canonical(mail.recipient),
            subject=mail.subject,
            opened_at=now,
            private_terms=[],
        )
    )
    session.add(thread)
    # What the address sent before it had a thread may be a warning: "Is this a scam?"
    strays = select(StoredMail).filter_by(
        mailbox=mail.mailbox, address=mail.address, thread_id=None
    )
    for stray in session.scalars(strays).all():
        stray.thread = thread
    thread.private_terms = sorted({*thread.private_terms, *mail.private_terms})
    if mail.proves:
        answering = ledger.correspondent(session, mail.proves)
        answering.answered_at = answering.answered_at or now
    supersede_before(mail)


def supersede_before(mail: StoredMail) -> None:
    """Several mails in a row get one reply, to the last."""
    if mail.thread is None:
        return
    for draft in mail.thread.drafts:
        if draft.state in UNSENT and draft.mail_id < mail.id:
            give_up(draft, DraftState.SUPERSEDED, f"mail {mail.id} came after it")
    for earlier in mail.thread.mails:
        if earlier.state == MailState.ENGAGED and earlier.id < mail.id:
            earlier.state = MailState.SUPERSEDED


def close(thread: Thread, because: str) -> None:
    thread.closed_because = thread.closed_because or because
    for draft in thread.drafts:
        if draft.state in UNSENT:
            give_up(draft, DraftState.CANCELLED, f"the thread was closed: {because}")


def give_up(draft: Draft, state: DraftState, note: str) -> None:
    draft.state, draft.note, draft.send_at = state, note, None


def our_replies(thread: Thread) -> list[Draft]:
    gone = (draft for draft in thread.drafts if draft.state in GONE_OUT)
    return sorted(gone, key=lambda draft: draft.mail_id)  # one by hand may be found late


def has_had(thread: Thread, mail_id: int, kind: str) -> bool:
    """Whether the mail has had its one reply, or its one nudge."""
    nudge = kind == DraftKind.NUDGE
    return any(d.mail_id >= mail_id and (d.kind == kind or not nudge) for d in our_replies(thread))


def last_answered(thread: Thread) -> int:
    """The id of the last mail that has had a reply, or 0."""
    return max((draft.mail_id for draft in our_replies(thread)), default=0)


def newer_mail(mail: StoredMail) -> StoredMail | None:
    """A later mail in the thread that is, or may yet be, answered instead."""
    later = (other for other in (mail.thread.mails if mail.thread else ()) if other.id > mail.id)
    return next((other for other in later if other.state != MailState.IGNORED), None)


def unsettled_mails(thread: Thread) -> Iterator[StoredMail]:
    """What a person wrote since our last reply that triage would not answer: "Who is this?"."""
    since = last_answered(thread)
    for mail in thread.mails:
        passed_over = mail.state in (MailState.HELD, MailState.IGNORED)
        if mail.id > since and passed_over and _ROBOTS.isdisjoint(mail.reasons):
            yield mail


def thread_with(session: Session, mailbox: str, address: str) -> Thread | None:
    threads = select(Thread).where(Thread.mailbox == mailbox, Thread.address == canonical(address))
    return session.scalar(threads.order_by(Thread.id.desc()).limit(1))


def with_ids(session: Session, message_ids: tuple[str, ...]) -> list[Draft]:
    named = or_(Draft.message_id.in_(message_ids), Draft.provider_id.in_(message_ids))
    drafts = select(Draft).where(named, Draft.state.in_(GONE_OUT))
    return list(session.scalars(drafts.order_by(Draft.id))) if message_ids else []


def _continued(session: Session, mailbox: str, mail: Mail) -> Thread | None:
    """A new address that keeps the subject, and cites a mail that we have answered.

    That mail may have gone to many, so this places it and proves nothing.
    """
    if not mail.references:
        return None
    answered = select(StoredMail).join(Draft, Draft.mail_id == StoredMail.id)
    cited = answered.where(
        StoredMail.mailbox == mailbox,
        StoredMail.message_id.in_(mail.references),
        Draft.state.in_(GONE_OUT),
    )
    subject = reply_subject(mail.subject).casefold()
    same = (m for m in session.scalars(cited) if reply_subject(m.subject).casefold() == subject)
    return next((each.thread for each in same), None)


def _cited(session: Session, mail: Mail) -> Draft | None:
    if by_id := with_ids(session, mail.references):
        return by_id[-1]
    for address in dict.fromkeys(filter(None, (mail.recipient, mail.sender))):
        for draft in ledger.sent_to(session, canonical(address))[-1:]:
            if _quotes(mail, draft):
                return draft
    return None


def _quotes(mail: Mail, draft: Draft) -> bool:
    """The library and the model are public, so a forger must get neither for free: a bare exemplar
    proves nothing, and only the place where a mail client puts its quote is searched."""
    ours = words(draft.body)
    if len(ours) < _PROOF_WORDS or set(ours) <= set(words(draft.exemplar)):
        return False
    room = len(ours) + _PROOF_WINDOW
    theirs = words(mail.quoted)[:room] or words(mail.text)[-room:]
    return " ".join(ours) in " ".join(theirs)
