"""Our reply as bytes."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

from scambait.mail.addresses import domain_of, usable
from scambait.mail.plain import one_line

_MAX_SUBJECT_CHARS = 160
_MAX_REFERENCES = 20
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_PREFIXES = re.compile(
    r"^(?:(?:re|aw|sv|fwd?)(?:\[\d+\])? ?: ?|\W{1,5}spam\W{1,6})+", re.IGNORECASE
)
# Refolding would encode a long Message-ID, which breaks threading.
_POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")


@dataclass(frozen=True)
class Outgoing:
    sender: str
    sender_name: str
    recipient: str
    subject: str
    text: str
    date: datetime
    """In the persona's time zone."""
    message_id: str
    in_reply_to: str | None = None
    references: Sequence[str] = ()
    auto_submitted: bool = False


def new_message_id(sender: str) -> str:
    """Unguessable, since citing it proves that our mail was received."""
    return f"<{secrets.token_hex(16)}@{domain_of(sender)}>"


def reply_subject(subject: str) -> str:
    return f"Re: {_PREFIXES.sub('', _header_text(subject))[:_MAX_SUBJECT_CHARS]}".strip()


def compose(mail: Outgoing) -> bytes:
    if usable(mail.recipient) != mail.recipient:
        raise ValueError(f"{mail.recipient!r} is not one plain address")
    message = EmailMessage(policy=_POLICY)
    message["From"] = Address(_header_text(mail.sender_name), addr_spec=mail.sender)
    message.set_raw("To", mail.recipient)
    message["Subject"] = _header_text(mail.subject)
    message["Date"] = format_datetime(mail.date)
    message.set_raw("Message-ID", mail.message_id)
    if mail.in_reply_to and _MESSAGE_ID.fullmatch(mail.in_reply_to):
        message.set_raw("In-Reply-To", mail.in_reply_to)
    cited = dict.fromkeys([*mail.references, mail.in_reply_to or ""])
    if references := [cite for cite in cited if _MESSAGE_ID.fullmatch(cite)]:
        kept = references[:1] + references[1:][1 - _MAX_REFERENCES :]
        message.set_raw("References", "\r\n ".join(kept))
    if mail.auto_submitted:
        message["Auto-Submitted"] = "auto-replied"
    message.set_content(mail.text)
    return message.as_bytes()


def _header_text(text: str) -> str:
    # The email package would decode what looks like an encoded word, line breaks included.
    return one_line(text).replace("=?", "= ?")
