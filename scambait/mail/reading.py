"""Bytes to a `Mail`, whatever the bytes are."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from email.message import Message

from scambait.mail import limits, mime
from scambait.mail.bounces import bounce_of
from scambait.mail.content import Content, content_of, enclosed_mail, nearly_empty
from scambait.mail.documents import letter_in
from scambait.mail.headers import contacts, fields, message_ids, moment, own_message_id, readable
from scambait.mail.language import language_of
from scambait.mail.message import Mail, RecipientSource
from scambait.mail.plain import one_line, tidy
from scambait.mail.quotes import split_quotes
from scambait.mail.redirection import invited_address

log = logging.getLogger(__name__)

_LINK = re.compile(r"[hHwW](?i:ttps?://|ww\.)[^\s<>\"]+")
_MAX_LINKS = 100


def read_mail(raw: bytes) -> Mail:
    """Never raises: a mail that cannot be read comes back with a `refusal` and no text."""
    try:
        return read_message(mime.parse(raw))
    except limits.Refused as refused:
        return _refused(raw, refused.code)
    except Exception:
        # The email package raises all kinds of errors on malformed parameters, and one odd mail
        # must not stall a mailbox.
        log.debug("unreadable mail", exc_info=True)
        return _refused(raw, "unreadable")


def oversized(header_bytes: bytes) -> Mail:
    """A mail whose body was too large to fetch."""
    return _refused(header_bytes, "too_large")


def read_message(message: Message) -> Mail:
    headers, content = fields(message), content_of(message)
    mail = with_content(from_headers(headers), content)
    if bounce := bounce_of(message, headers, content.text):
        mail = replace(mail, bounce=bounce)
    elif (enclosed := enclosed_mail(content)) is not None:
        quoted = f"{mail.quoted}\n\n{content_of(enclosed).text}"
        mail = replace(mail, quoted=tidy(quoted))
    return replace(mail, content_types=frozenset(map(_content_type, mime.leaves(message))))


def from_headers(headers: Mapping[str, str]) -> Mail:
    senders, reply_to, to = (contacts(headers.get(name, "")) for name in ("from", "reply-to", "to"))
    source: RecipientSource | None = "reply-to" if reply_to else "from" if senders else None
    cited = message_ids(f"{headers.get('references', '')} {headers.get('in-reply-to', '')}")
    return Mail(
        subject=readable(headers.get("subject", "")),
        sender=senders[0].address if senders else None,
        sender_name=senders[0].name if senders else "",
        recipient=(reply_to or senders)[0].address if source else None,
        recipient_source=source,
        to=tuple(contact.address for contact in to),
        message_id=own_message_id(headers.get("message-id", "")),
        references=tuple(dict.fromkeys(cited))[-limits.MAX_REFERENCES :],
        date=moment(headers.get("date", "")),
        headers=headers,
    )


def with_content(mail: Mail, content: Content) -> Mail:
    text, quoted = split_quotes(content.text)
    if nearly_empty(text) and (letter := letter_in(content.attached)):
        letter, quoted_in_letter = split_quotes(letter)
        text, quoted = tidy(f"{text}\n\n{letter}"), tidy(f"{quoted}\n\n{quoted_in_letter}")
    links = dict.fromkeys(map(one_line, [*_LINK.findall(text), *content.links]))
    invited = invited_address(text, mail.recipient, mail.to)
    if invited and not mail.recipient:
        mail, invited = replace(mail, recipient=invited, recipient_source="body"), None
    return replace(
        mail,
        text=text,
        quoted=quoted,
        other_address=invited,
        # Some letters are all in a quote, or all in the subject.
        language=language_of(text or quoted or mail.subject),
        attachments=tuple(mime.file_name(part) or _content_type(part) for part in content.attached),
        has_images=content.has_images,
        links=tuple(links)[:_MAX_LINKS],
    )


def _content_type(part: Message) -> str:
    return one_line(part.get_content_type())


def _refused(raw: bytes, code: str) -> Mail:
    return replace(from_headers(fields(mime.parse_headers(raw))), refusal=code)
