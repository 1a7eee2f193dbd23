"""Why a draft needs a person."""

from scambait.dialogue.guards import GUARDS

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
