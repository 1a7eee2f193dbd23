"""What a person can do with a mail or a thread."""

from sqlalchemy import delete

from scambait.jobs import threads
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import (
    JUDGED_HONEST,
    JUDGED_SCAM,
    find,
    record,
    require_body,
    require_next_to_answer,
    require_state,
)
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.store import ledger
from scambait.store.states import UNSENT, DraftState, MailState
from scambait.store.tables import Cursor, StoredMail, Thread
from scambait.triage.rules import NEVER_RELEASED, explain

_PASSED_OVER = (MailState.HELD, MailState.IGNORED, MailState.SUPERSEDED)


def engage_mail(runtime: Runtime, mail_id: int) -> StoredMail:
    """Release a mail for drafting. This is also how a person allows a second mail to an address."""
    with runtime.store.write() as session:
        mail = find(session, StoredMail, mail_id)
        require_state(mail, [*_PASSED_OVER, MailState.DRAFTED])
        require_body(mail)
        for code in NEVER_RELEASED.intersection(mail.reasons):
            raise Refusal(
                f"mail {mail.id} cannot be answered ({code}): {explain(code)} "
                "If that has changed, use `mail retry`."
            )
        if mail.recipient is None:
            raise Refusal(f"mail {mail.id} has no address that a reply could go to")
        threads.engage(session, mail, runtime.now())
        assert mail.thread
        require_next_to_answer(mail.thread, mail)
        mail.thread.closed_because = None
        mail.insisted = ledger.has_had_its_one_mail(session, canonical(mail.recipient))
        _cancel_drafts(mail, DraftState.SUPERSEDED, "its mail was engaged anew")
        record(session, runtime, JUDGED_SCAM, mail)
    return mail


def ignore_mail(runtime: Runtime, mail_id: int, *, honest: bool = False) -> StoredMail:
    with runtime.store.write() as session:
        mail = find(session, StoredMail, mail_id)
        mail.state = MailState.IGNORED
        _cancel_drafts(mail, DraftState.CANCELLED, "its mail was ignored")
        record(session, runtime, JUDGED_HONEST if honest else "ignore", mail)
    return mail


def retry_mail(runtime: Runtime, mail_id: int) -> StoredMail:
    """Have a mail judged again, as after a fault is mended or an address unblocked."""
    with runtime.store.write() as session:
        mail = find(session, StoredMail, mail_id)
        require_state(mail, [MailState.ERROR, MailState.HELD, MailState.IGNORED])
        require_body(mail)
        mail.state, mail.crashes = MailState.NEW, 0
        if mail.copy_of:
            mail.state, mail.error = MailState.ENGAGED, None
        elif mail.raw is None:
            # The next poll goes through the folder again, and takes what is not known yet.
            mail.state, mail.error = MailState.IGNORED, "its folder is read again"
            session.execute(delete(Cursor).filter_by(mailbox=mail.mailbox, folder=mail.folder))
        record(session, runtime, "retry", mail)
    return mail


def close_thread(runtime: Runtime, thread_id: int) -> None:
    with runtime.store.write() as session:
        threads.close(find(session, Thread, thread_id), "operator")
        record(session, runtime, "close thread", str(thread_id))


def reopen_thread(runtime: Runtime, thread_id: int) -> None:
    with runtime.store.write() as session:
        thread = find(session, Thread, thread_id)
        thread.closed_because = None
        ledger.correspondent(session, thread.address).dead_at = None
        record(session, runtime, "reopen thread", str(thread_id))


def _cancel_drafts(mail: StoredMail, state: DraftState, note: str) -> None:
    for draft in mail.thread.drafts if mail.thread else ():
        if draft.mail_id == mail.id and draft.state in UNSENT:
            threads.give_up(draft, state, note)
