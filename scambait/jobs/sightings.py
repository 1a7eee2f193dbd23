"""Record the indicators in scammers' mail."""

import logging
import re
from collections.abc import Iterator
from email.message import Message
from urllib.parse import unquote, urlsplit

from sqlalchemy.orm import joinedload, undefer

from scambait.config.schema import Config
from scambait.dialogue.forbidden import has_term
from scambait.intel.indicators import Indicator, find_indicators
from scambait.jobs.reporters import reporter_terms
from scambait.jobs.runtime import Runtime
from scambait.mail import mime
from scambait.mail.addresses import addresses_in, listed
from scambait.mail.content import content_of, enclosed_mail
from scambait.mail.headers import fields
from scambait.mail.limits import Refused
from scambait.mail.reading import from_headers
from scambait.mail.targets import link_targets
from scambait.store import indicators
from scambait.store.tables import StoredMail

log = logging.getLogger(__name__)

# A mail full of addresses must not hold the write lock for long.
_MOST_OF_A_TYPE = 100


def record_sightings(runtime: Runtime) -> None:
    with runtime.store.read() as session:
        ids = indicators.unscanned(session)
    loads = (undefer(StoredMail.text), joinedload(StoredMail.raw), joinedload(StoredMail.thread))
    for mail_id in ids:
        if not runtime.goes_on():
            return
        with runtime.store.read() as session:
            mail = session.get_one(StoredMail, mail_id, options=loads)
        try:
            found = _found_in(runtime.config, mail)
        except Exception as error:
            # Only the kind is logged, since the message may quote the mail.
            log.error("mail %d gives no indicators: %s", mail_id, type(error).__name__)
            found = []
        with runtime.store.write() as session:
            mail = session.get_one(StoredMail, mail_id)
            if not (mail.scanned or mail.erased_at):
                indicators.add_sightings(session, mail, found)


def is_ours(config: Config, kind: str, value: str) -> bool:
    """Also inside another value: a PayPal handle, or a link that tracks its reader."""
    barred = (*config.own_addresses, *config.reporters, *config.never_answer)
    named = addresses_in(re.sub("[=:]", " ", unquote(value)))
    if kind == "url":
        named.append(f"any@{urlsplit(value).hostname}")
    return any(listed(address, barred) for address in named)


def _found_in(config: Config, mail: StoredMail) -> list[tuple[str, str]]:
    assert mail.thread
    private = reporter_terms(config, mail.thread, mail)
    texts = [mail.subject, mail.text]
    if message := _their_message(mail):
        texts += link_targets(message)
        private += _addressee(message, mail)
    found = [Indicator("email", mail.recipient.lower())] if mail.recipient else []
    found += [each for text in texts for each in find_indicators(text)]
    kept: dict[str, list[str]] = {}
    for each in dict.fromkeys(found):
        values = kept.setdefault(each.type, [])
        if len(values) < _MOST_OF_A_TYPE and not (
            is_ours(config, each.type, each.value) or has_term(unquote(each.value), private)
        ):
            values.append(each.value)
    return [(kind, value) for kind, values in kept.items() for value in values]


def _their_message(mail: StoredMail) -> Message | None:
    """None for a scam pasted into a report, whose markup may be the reporter's signature."""
    if mail.raw is None:
        return None
    try:
        message = mime.parse(mail.raw.data)
        if not mail.private_terms:
            return message
        enclosed = enclosed_mail(content_of(message))
    except Refused:
        return None
    return enclosed if enclosed and from_headers(fields(enclosed)).sender == mail.sender else None


def _addressee(message: Message, mail: StoredMail) -> Iterator[str]:
    """In imported or redirected mail this is the victim: "your address ... has won"."""
    to = from_headers(fields(message)).to
    if len(to) == 1 and not listed(to[0], filter(None, (mail.sender, mail.recipient))):
        yield to[0]
