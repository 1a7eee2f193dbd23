"""Rows as commands print them. These keys are public."""

from typing import Any

from sqlalchemy.orm import InstrumentedAttribute

from scambait.jobs.threads import our_replies
from scambait.store.states import GONE_OUT
from scambait.store.tables import Draft, StoredMail, Thread

DRAFT_KEYS: dict[str, InstrumentedAttribute[Any]] = {
    "id": Draft.id,
    "thread": Draft.thread_id,
    "mail": Draft.mail_id,
    "state": Draft.state,
    "kind": Draft.kind,
    "recipient": Draft.recipient,
    "subject": Draft.subject,
    "body": Draft.body,
    "intent": Draft.intent,
    "exemplar": Draft.exemplar,
    "source": Draft.source,
    "confidence": Draft.confidence,
    "holds": Draft.holds,
    "note": Draft.note,
    "approved_by": Draft.approved_by,
    "send_at": Draft.send_at,
    "sent_at": Draft.sent_at,
}


def draft_record(draft: Draft) -> dict[str, Any]:
    return {key: getattr(draft, column.key) for key, column in DRAFT_KEYS.items()}


def mail_record(mail: StoredMail) -> dict[str, Any]:
    return {
        "id": mail.id,
        "thread": mail.thread_id,
        "mailbox": mail.mailbox,
        "state": mail.state,
        "received_at": mail.received_at,
        "sender": mail.sender,
        "recipient": mail.recipient,
        "subject": mail.subject,
        "verdict": mail.verdict,
        "reasons": mail.reasons,
        "scam_score": mail.scam_score,
        "error": mail.error,
    }


def thread_record(thread: Thread, waiting_on: str) -> dict[str, Any]:
    replies = our_replies(thread)
    times = [*(mail.received_at for mail in thread.mails), *(reply.sent_at for reply in replies)]
    return {
        "id": thread.id,
        "mailbox": thread.mailbox,
        "recipient": thread.recipient,
        "subject": thread.subject,
        "state": "closed" if thread.closed_because else "open",
        "closed_because": thread.closed_because,
        "mails": len(thread.mails),
        "replies": len(replies),
        "waiting_on": waiting_on,
        "last_at": max(filter(None, times), default=None),
    }


def transcript(thread: Thread, before: int | None = None) -> list[dict[str, Any]]:
    turns = []
    for mail in thread.mails:
        if before is None or mail.id < before:
            turns.append({"from": "them", "at": mail.received_at, "text": mail.text})
            turns += [
                {"from": "us", "at": draft.sent_at, "text": draft.body}
                for draft in thread.drafts
                if draft.mail_id == mail.id and draft.state in GONE_OUT
            ]
    return turns
