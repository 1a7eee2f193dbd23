"""The table of asks, each with the phrases that signal it."""

from scambait.dialogue.cues import contact, identity, mood, payee, payment
from scambait.dialogue.cues.cue import Cue

CUES: dict[str, tuple[Cue, ...]] = {
    "payment": payment.PAYMENT,
    "personal_details": identity.PERSONAL_DETAILS,
    "identity_document": identity.IDENTITY_DOCUMENT,
    "phone_contact": contact.PHONE_CONTACT,
    "third_party": contact.THIRD_PARTY,
    "gives_payment_details": payee.GIVES_PAYMENT_DETAILS,
    "suspects_bot": mood.SUSPECTS_BOT,
    "impatient": mood.IMPATIENT,
}
