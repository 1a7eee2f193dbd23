"""The text of a conversation, cut to what a page can carry."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.report.conversations import Conversation, Message
from scambait.store.tables import Draft, StoredMail

MAX_MESSAGES = 150
MAX_CHARS = 3000


@dataclass(frozen=True)
class Entry:
    message: Message
    text: str | None
    """None if it was erased."""
    chars_left_out: int


def transcript(session: Session, conversation: Conversation) -> list[Entry]:
    bodies = select(Draft.id, Draft.body).where(Draft.thread_id == conversation.id)
    texts = select(StoredMail.id, StoredMail.text).where(
        StoredMail.thread_id == conversation.id, StoredMail.erased_at.is_(None)
    )
    # Our reply may repeat what it answers, so it goes when that mail is erased.
    kept = bodies.join(Draft.mail).where(StoredMail.erased_at.is_(None))
    ours = dict(session.execute(kept).all())
    theirs = dict(session.execute(texts).all())
    entries = []
    for message in conversation.messages[:MAX_MESSAGES]:
        text = (ours if message.writer == "us" else theirs).get(message.id)
        left_out = max(len(text or "") - MAX_CHARS, 0)
        entries.append(Entry(message, text and text[:MAX_CHARS], left_out))
    return entries
