"""A thread as an abuse desk wants it, with nothing of whoever reported the scam."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.jobs.reporters import reporter_terms
from scambait.jobs.threads import our_replies
from scambait.mail.addresses import listed
from scambait.mail.exhibits import Exhibit
from scambait.store.states import DraftState
from scambait.store.tables import Draft, StoredMail, Thread


def exhibits(session: Session, config: Config, thread: Thread) -> Iterator[Exhibit]:
    """Each mail and then our replies to it. Erased mail is left out."""
    # A linked thread begins with a copy, which has no bytes of its own.
    originals = [session.get_one(StoredMail, mail.copy_of or mail.id) for mail in thread.mails]
    private = reporter_terms(config, thread, *originals)
    for mail, original in zip(thread.mails, originals, strict=True):
        by_reporter = original.sender and listed(original.sender, config.reporters)
        if not (mail.erased_at or original.erased_at or by_reporter):
            yield _theirs(original).without(private)
        for draft in our_replies(thread):
            if draft.mail_id == mail.id and (draft.body or draft.outgoing):
                yield _ours(draft).without(private)


def _theirs(mail: StoredMail) -> Exhibit:
    reported = bool(mail.private_terms)
    return Exhibit(
        ours=False,
        at=mail.received_at or mail.stored_at,
        sender=mail.sender or mail.recipient or "",
        reply_to=mail.recipient if mail.recipient != mail.sender else None,
        to=None if reported else mail.mailbox,
        subject=mail.subject,
        message_id=mail.message_id,
        attachments=() if reported else tuple(mail.attachments),
        text=mail.text,
        raw=mail.raw.data if mail.raw and not reported else None,
        note="Forwarded to us by a third party, who is left out. The date is the report's."
        if reported
        else None,
    )


def _ours(draft: Draft) -> Exhibit:
    return Exhibit(
        ours=True,
        at=draft.sent_at or draft.created_at,
        sender=draft.thread.mailbox,
        to=draft.recipient,
        subject=draft.subject,
        message_id=draft.message_id,
        text=draft.body,
        raw=draft.outgoing,
        note=None if draft.state == DraftState.SENT else "It may not have arrived.",
    )
