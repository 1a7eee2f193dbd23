"""Each thread as who wrote when. No text is loaded, so that every thread can be."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.store.states import GONE_OUT, TAKEN_UP, DraftKind
from scambait.store.tables import Decision, Draft, StoredMail, Thread

Writer = Literal["us", "them", "copy", "robot", "other"]

_ROBOTS = frozenset(
    {"bounce", "feedback_report", "auto_submitted", "away_note"}
    | {"no_reply_address", "mailing_list", "advertising"}
)
_OTHERS = frozenset({"puzzled", "own_address", "reporter", "never_answer"})


@dataclass(frozen=True, slots=True)
class Message:
    writer: Writer
    id: int
    """A draft's if we wrote it, else a mail's."""
    at: datetime
    purpose: str = ""


@dataclass(frozen=True)
class Conversation:
    id: int
    recipient: str
    subject: str
    closed_because: str | None
    messages: list[Message]

    @cached_property
    def sent(self) -> list[Message]:
        return [message for message in self.messages if message.writer == "us"]

    @cached_property
    def exchange(self) -> list[Message]:
        """Our mails and their answers: what they wrote before our first answers nothing."""
        since = self.messages.index(self.sent[0]) if self.sent else len(self.messages)
        return [message for message in self.messages[since:] if message.writer in ("us", "them")]

    @cached_property
    def answered(self) -> list[Message]:
        """Our mails that they answered before we wrote again."""
        pairs = pairwise(self.exchange)
        return [ours for ours, then in pairs if (ours.writer, then.writer) == ("us", "them")]

    @property
    def turns(self) -> int:
        return len(self.answered)

    @cached_property
    def days(self) -> float:
        answers = [message.at for message in self.exchange if message.writer == "them"]
        return (answers[-1] - self.sent[0].at) / timedelta(days=1) if answers else 0.0


def purpose(kind: str, intent: str) -> str:
    """A nudge goes to someone who has fallen silent, which must not count against an intent."""
    return intent if kind == DraftKind.REPLY else f"({kind.replace('_', ' ')})"


def load_conversations(session: Session) -> list[Conversation]:
    """The longest first."""
    drafts = select(
        *(Draft.id, Draft.thread_id, Draft.mail_id, Draft.kind, Draft.intent),
        *(Draft.sent_at, Draft.message_id, Draft.provider_id),
    ).where(Draft.state.in_(GONE_OUT), Draft.sent_at.is_not(None))
    mails = select(
        *(StoredMail.id, StoredMail.thread_id, StoredMail.state, StoredMail.reasons),
        *(StoredMail.received_at, StoredMail.stored_at, StoredMail.cites),
        *(StoredMail.copy_of, StoredMail.private_terms),
    ).where(StoredMail.thread_id.is_not(None))

    # IMAP gives whole seconds. Within one, our mail follows the mail that it answers.
    placed: dict[int, list[tuple[datetime, int, int, Message]]] = defaultdict(list)
    sent_at: dict[str, datetime] = {}
    for draft in session.execute(drafts):
        at = draft.sent_at.replace(microsecond=0)
        sent_at |= dict.fromkeys(filter(None, (draft.message_id, draft.provider_id)), at)
        ours = Message("us", draft.id, at, purpose(draft.kind, draft.intent))
        placed[draft.thread_id].append((at, draft.mail_id, draft.id, ours))
    honest = _judged_honest(session)
    for mail in session.execute(mails):
        # Whatever the server's clock says, it came before we stored it and after what it cites.
        at = min(mail.received_at or mail.stored_at, mail.stored_at).replace(microsecond=0)
        at = max([at, *(sent_at[cited] for cited in mail.cites if cited in sent_at)])
        # Only a reporter's forward has private terms, and its letter was written to someone else.
        copied = bool(mail.copy_of or mail.private_terms)
        writer = _writer(mail.state, mail.reasons, copied=copied, honest=mail.id in honest)
        theirs = Message(writer, mail.id, at)
        placed[mail.thread_id].append((at, mail.id, 0, theirs))

    threads = select(Thread.id, Thread.recipient, Thread.subject, Thread.closed_because)
    conversations = [
        Conversation(number, recipient, subject, closed, [p[-1] for p in sorted(placed[number])])
        for number, recipient, subject, closed in session.execute(threads)
    ]
    return sorted(conversations, key=lambda c: (c.turns, c.days, len(c.sent), c.id), reverse=True)


def _writer(state: str, reasons: list[str], *, copied: bool, honest: bool) -> Writer:
    if honest:
        return "other"
    if copied:
        return "copy"
    if state in TAKEN_UP:  # by triage, or by a person who overruled it
        return "them"
    if not _ROBOTS.isdisjoint(reasons):
        return "robot"
    return "them" if _OTHERS.isdisjoint(reasons) else "other"


def _judged_honest(session: Session) -> set[int | None]:
    judgements = select(Decision.mail_id, Decision.action).where(
        Decision.action.in_(("engage", "honest"))
    )
    last = dict(session.execute(judgements.order_by(Decision.id)).all())
    return {mail for mail, action in last.items() if action == "honest"}
