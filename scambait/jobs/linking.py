"""When a scammer says "write to my lawyer at ...", a person may open a thread to that address."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.dialogue.asks import find_asks
from scambait.jobs import threads
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find, record
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical, listed
from scambait.store import ledger
from scambait.store.states import TAKEN_UP
from scambait.store.tables import StoredMail, Thread


def introduction(session: Session, config: Config, thread: Thread) -> StoredMail | None:
    """The thread's last mail that sends us to an address which we may write to, and have not."""
    for mail in reversed(thread.mails):
        address = mail.other_address
        if not address or mail.state not in TAKEN_UP or listed(address, config.never_written_to):
            continue
        known = canonical(address)
        taken = threads.thread_with(session, thread.mailbox, address) or ledger.sent_to(
            session, known
        )
        barred = ledger.is_blocked(session, known) or ledger.is_dead(session, known)
        if not (taken or barred) and "third_party" in find_asks(mail.text):
            return mail
    return None


def by_introduction(session: Session, thread: Thread) -> list[int]:
    """The threads that this one led to, or came from."""
    related = or_(
        StoredMail.copy_of.in_([mail.id for mail in thread.mails]),
        StoredMail.id.in_([mail.copy_of for mail in thread.mails if mail.copy_of]),
    )
    return list(filter(None, session.scalars(select(StoredMail.thread_id).where(related))))


def link_thread(runtime: Runtime, thread_id: int) -> StoredMail:
    """Return the first mail of the new thread, which waits for a draft."""
    with runtime.store.write() as session:
        thread = find(session, Thread, thread_id)
        mail = introduction(session, runtime.config, thread)
        if mail is None or mail.other_address is None:
            raise Refusal(f"no mail in thread {thread.id} tells us to write to a new address")
        copy = StoredMail(
            digest=f"{mail.digest} {canonical(mail.other_address)}",
            copy_of=mail.id,
            mailbox=mail.mailbox,
            stored_at=runtime.now(),
            received_at=mail.received_at,
            verdict="engage",
            reasons=["introduced"],
            scam_score=mail.scam_score,
            holds=["address_in_body"],
            private_terms=thread.private_terms,
            sender=mail.sender,
            recipient=mail.other_address,
            address=canonical(mail.other_address),
            subject=mail.subject,
            language=mail.language,
            text=mail.text,
        )
        session.add(copy)
        session.flush()
        threads.engage(session, copy, runtime.now())
        record(session, runtime, "link thread", copy)
    return copy
