"""Take the words out of rows, and leave what keeps a mail from being answered twice."""

from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from scambait.store.indicators import drop_sightings
from scambait.store.states import UNSENT, DraftState, MailState
from scambait.store.tables import Decision, Draft, Memory, RawMail, StoredMail


def erase_body(session: Session, mail: StoredMail, now: datetime) -> None:
    """What a mail and its copies say. Digest, addresses, subject, times and verdict stay."""
    for each in (mail, *session.scalars(select(StoredMail).filter_by(copy_of=mail.id))):
        session.execute(delete(RawMail).filter_by(mail_id=each.id))
        session.expire(each, ["raw"])
        drop_sightings(session, each)
        each.text, each.attachments = "", []
        each.signed = each.other_address = each.error = None
        each.erased_at = each.erased_at or now
        if each.state not in (MailState.DRAFTED, MailState.SUPERSEDED):
            each.state = MailState.IGNORED  # nothing is left to judge or answer


def erase_draft(session: Session, draft: Draft) -> None:
    """Whom it went to and when stays, for the ledger."""
    session.execute(delete(Memory).filter_by(draft_id=draft.id))
    session.execute(update(Decision).filter_by(draft_id=draft.id).values(detail=""))
    draft.subject = draft.body = draft.written = draft.exemplar = draft.why = ""
    draft.runners_up, draft.frames, draft.recipient = [], [], draft.address
    draft.outgoing, draft.unfiled, draft.note = None, False, "erased"
    if draft.state in UNSENT:
        draft.state, draft.send_at = DraftState.CANCELLED, None
    elif draft.state == DraftState.UNKNOWN:
        # It can be neither filed nor sent again now.
        draft.state, draft.note = DraftState.SENT, "erased; it may not have arrived"
