"""The one gate. Every mail passes this table in the transaction that marks it `sending`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from scambait.config.mailbox import Mailbox
from scambait.config.schema import Config
from scambait.dialogue.guards import forbidden_content
from scambait.jobs import briefing, threads
from scambait.jobs.health import is_unread
from scambait.jobs.letters import quoted_mail, signed_letter
from scambait.jobs.pacing import is_quiet
from scambait.mail.addresses import listed, usable
from scambait.store import ledger
from scambait.store.states import AUTO, MailState
from scambait.store.switches import PAUSED, imap_part, setting
from scambait.store.tables import Draft, Health, SentCopy, StoredMail

Outcome = Literal["wait", "recall", "supersede", "cancel", "close"]


@dataclass(frozen=True)
class Attempt:
    session: Session
    config: Config
    mailbox: Mailbox
    draft: Draft
    now: datetime

    @cached_property
    def first_contact(self) -> bool:
        return not ledger.has_answered(self.session, self.draft.address)

    @cached_property
    def letter(self) -> str:
        quote = "" if self.first_contact else quoted_mail(self.config, self.draft)
        return signed_letter(self.config, self.draft) + quote

    def sent_today(self, *conditions: ColumnElement[bool]) -> int:
        return ledger.count_sent(self.session, self.now - timedelta(days=1), *conditions)


@dataclass(frozen=True)
class Check:
    code: str
    outcome: Outcome
    sentence: str
    stops: Callable[[Attempt], bool]
    holds_up_queue: bool = False
    """What stops one draft stops those behind it in its mailbox's queue too."""


def _forbidden_recipient(a: Attempt) -> bool:
    barred = a.config.never_written_to
    return usable(a.draft.recipient) is None or listed(a.draft.recipient, barred)


def _second_mail(a: Attempt) -> bool:
    return ledger.has_had_its_one_mail(a.session, a.draft.address) and not a.draft.mail.insisted


def _forbidden_content(a: Attempt) -> bool:
    whole = f"{a.config.persona_of(a.mailbox).name};\n{a.draft.subject};\n{a.letter}"
    return bool(forbidden_content(whole, briefing.protected_terms(a.config, a.draft.thread)))


def _auto_is_off(a: Attempt) -> bool:
    allowed = a.config.sends_by_itself(a.mailbox, first_contact=a.first_contact)
    return a.draft.approved_by == AUTO and not allowed


def _unsettled_since_approval(a: Attempt) -> bool:
    approved_at = a.draft.approved_at or a.now
    mails = threads.unsettled_mails(a.draft.thread)
    return any((mail.judged_at or a.now) > approved_at for mail in mails)


def _unsorted_mail(a: Attempt) -> bool:
    unsorted = select(StoredMail.id).where(StoredMail.state == MailState.NEW).limit(1)
    return any(map(a.session.scalar, (unsorted, select(SentCopy.id).limit(1))))


def _mailbox_unread(a: Attempt) -> bool:
    return is_unread(a.session.get(Health, imap_part(a.mailbox.address)), a.config, a.now)


def _first_contacts_used(a: Attempt) -> bool:
    limit = a.config.limits.first_contacts_per_day
    return a.first_contact and a.sent_today(Draft.first_contact.is_(True)) >= limit


# fmt: off
CHECKS: tuple[Check, ...] = (
    Check("blocked", "cancel", "the recipient is blocked",
          lambda a: ledger.is_blocked(a.session, a.draft.address)),
    Check("dead_address", "cancel", "mail to the recipient has bounced for good",
          lambda a: ledger.is_dead(a.session, a.draft.address)),
    Check("forbidden_recipient", "cancel", "the recipient is ours, a reporter, or in never_answer",
          _forbidden_recipient),
    Check("thread_closed", "cancel", "the thread is closed",
          lambda a: a.draft.thread.closed_because is not None),
    Check("mail_ignored", "cancel", "its mail was ignored",
          lambda a: a.draft.mail.state == MailState.IGNORED),
    Check("newer_mail", "supersede", "a newer mail has come",
          lambda a: threads.newer_mail(a.draft.mail) is not None),
    Check("already_answered", "supersede", "the mail has had a reply",
          lambda a: threads.has_had(a.draft.thread, a.draft.mail_id, a.draft.kind)),
    Check("second_mail", "cancel",
          "the recipient has had one mail and not answered; `mail engage` allows one more",
          _second_mail),
    Check("max_turns", "close", "the thread has reached limits.max_turns",
          lambda a: len(threads.our_replies(a.draft.thread)) >= a.config.limits.max_turns),
    Check("stale", "cancel", "the draft is older than limits.max_draft_days; redraft it",
          lambda a: a.now - a.draft.created_at > timedelta(days=a.config.limits.max_draft_days)),
    Check("forbidden_content", "recall",
          "the mail has a link, an address, a phone or account number, abuse or a protected term",
          _forbidden_content),
    Check("auto_is_off", "recall", "auto mode approved it and has been turned off", _auto_is_off),
    Check("unsettled_mail", "recall", "a mail in the thread was held or ignored after the approval",
          _unsettled_since_approval),

    Check("paused", "wait", "sending is paused", lambda a: bool(setting(a.session, PAUSED)),
          holds_up_queue=True),
    Check("not_due", "wait", "it is not due yet", lambda a: (a.draft.send_at or a.now) > a.now),
    Check("quiet_hours", "wait", "it is the persona's quiet hours",
          lambda a: is_quiet(a.now, a.config.pacing, a.config.persona_of(a.mailbox).zone),
          holds_up_queue=True),
    Check("unsorted_mail", "wait", "new mail has yet to be read", _unsorted_mail,
          holds_up_queue=True),
    Check("mailbox_unread", "wait", "the mailbox has not been read for an hour", _mailbox_unread,
          holds_up_queue=True),
    Check("per_day", "wait", "limits.per_day is used up",
          lambda a: a.sent_today() >= a.config.limits.per_day, holds_up_queue=True),
    Check("per_address_per_day", "wait", "limits.per_address_per_day is used up",
          lambda a: a.sent_today(Draft.address == a.draft.address)
          >= a.config.limits.per_address_per_day),
    Check("first_contacts_per_day", "wait", "limits.first_contacts_per_day is used up",
          _first_contacts_used, holds_up_queue=True),
)
# fmt: on


def objection(attempt: Attempt) -> Check | None:
    return next((check for check in CHECKS if check.stops(attempt)), None)
