"""Rows as commands print them. These keys are public."""

from typing import Any

from scambait.jobs.threads import our_replies
from scambait.store.states import GONE_OUT
from scambait.store.tables import Draft, StoredMail, Thread


def draft_record(draft: Draft) -> dict[str, Any]:
    return {
        "id": draft.id,
        "thread": draft.thread_id,
        "mail": draft.mail_id,
        "state": draft.state,
        "kind": draft.kind,
        "recipient": draft.recipient,
        "subject": draft.subject,
        "body": draft.body,
        "intent": draft.intent,
        "exemplar": draft.exemplar,
        "source": draft.source,
        "confidence": draft.confidence,
        "holds": draft.holds,
        "note": draft.note,
        "approved_by": draft.approved_by,
        "send_at": draft.send_at,
        "sent_at": draft.sent_at,
    }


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
