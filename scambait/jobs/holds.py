"""Why a draft needs a person."""

from collections.abc import Iterator, Sequence

from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.dialogue.brief import Written
from scambait.dialogue.guards import GUARDS
from scambait.jobs import threads
from scambait.store.states import DraftState
from scambait.store.switches import PAUSED, RESTORED, setting
from scambait.store.tables import StoredMail

GUARD_CODES = frozenset(guard.code for guard in GUARDS)

HOLDS = {
    "imported": "The mail was imported, and such mail is never answered automatically.",
    "unverified_report": "The receiving server did not vouch for the reporter.",
    "address_in_body": "The recipient was found only in the mail's text.",
    "write_elsewhere": "The recipient is only the From address, and the text names another.",
    "recipient_changed": "The recipient is not the one that this thread has been writing to.",
    "unsettled_mail": "Another mail in this thread was held or ignored.",
    "after_rejection": "A person rejected the reply to this sender's last mail.",
    "restored": "The state is from a backup, so this mail may have had a reply.",
    "suspects_bot": "The sender seems to suspect a robot.",
    "low_confidence": "The ranker doubts that this reply makes sense.",
    **{guard.code: guard.sentence for guard in GUARDS},
}


def draft_holds(
    session: Session, config: Config, mail: StoredMail, asks: Sequence[str], written: Written
) -> Iterator[str]:
    thread = mail.thread
    assert thread
    yield from mail.holds
    if mail.address != thread.address:
        yield "recipient_changed"
    if any(threads.unsettled_mails(thread)):
        yield "unsettled_mail"
    since = threads.last_answered(thread)
    if any(d.state == DraftState.REJECTED and since < d.mail_id < mail.id for d in thread.drafts):
        yield "after_rejection"
    if setting(session, PAUSED) == RESTORED:
        yield "restored"
    if "suspects_bot" in asks:
        yield "suspects_bot"
    if not written.is_confident(config.model.min_confidence):
        yield "low_confidence"
    yield from written.failed_guards
