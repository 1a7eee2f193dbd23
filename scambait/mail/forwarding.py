"""Takes the scam out of a reporter's mail, and leaves everything of the reporter behind."""

import logging
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scambait.mail import mime
from scambait.mail.addresses import IN_TEXT, addresses_in, domain_of, listed
from scambait.mail.authentication import vouched
from scambait.mail.content import Content, content_of, enclosed_mail
from scambait.mail.headers import Contact, contacts, fields, readable
from scambait.mail.introductions import announces, attribution, pasted_headers, split_lines
from scambait.mail.limits import MAX_FIELD_CHARS
from scambait.mail.message import Mail
from scambait.mail.plain import one_line
from scambait.mail.quotes import is_marked, marked_next, unmarked
from scambait.mail.reading import from_headers, read_message, with_content

__all__ = ["FORWARD_PREFIX", "Forward", "unwrap", "vouched"]

log = logging.getLogger(__name__)

FORWARD_PREFIX = re.compile(
    r"\s*\[?(?:fwd?|wg|tr|rv|enc|vs|vb|vl|pd|doorst|ilt|转发|転送) ?[:：]\s*", re.IGNORECASE
)
_MAX_LAYERS = 5
_SIGNATURE = re.compile(r"^-- ?$", re.MULTILINE)
_ABOUT_THE_REPORTER = ("to", "cc", "delivered-to", "received", "references", "in-reply-to")
_NAME_PART = re.compile(
    r"\b(?!(?:mrs?|ms|miss|dr|prof|sir|the|and|of|van|von|der?|for)\b)[^\W\d_]{2,}", re.IGNORECASE
)


@dataclass(frozen=True)
class Forward:
    mail: Mail
    # The reporter's names and addresses. The scam may use them; a reply must not.
    reporter_terms: tuple[str, ...]


def unwrap(raw: bytes) -> Forward | None:
    """The mail inside a report, or None if its sender cannot be found. Never raises."""
    try:
        return _unwrap(raw)
    except Exception:
        # A limit or a malformed part: `read_mail` gives the reason for the same bytes.
        log.debug("unreadable report", exc_info=True)
        return None


def _unwrap(raw: bytes) -> Forward | None:
    message = mime.parse(raw)
    headers, content = fields(message), content_of(message)
    reporter = [
        contact
        for name in ("from", "reply-to", "sender")
        for contact in contacts(headers.get(name, ""))
    ]
    for inner in _candidates(content, readable(headers.get("subject", "")), _terms(reporter)):
        if mail := _without(reporter, inner):
            return Forward(mail, _terms(reporter + _addressees(inner)))
        # Whatever lies deeper was quoted by this unknown sender, and may be anybody's.
        if not inner.sender:
            break
    return None


def _candidates(content: Content, subject: str, terms: tuple[str, ...]) -> Iterator[Mail]:
    """The mails inside, outermost first: a reporter may forward their own answer to the scam."""
    if (enclosed := enclosed_mail(content)) is not None:
        yield read_message(enclosed)
        content = content_of(enclosed)
    lines = split_lines(_unsigned(content.text, terms))
    for _ in range(_MAX_LAYERS):
        pasted, lines = _next_layer(lines)
        if pasted is None:
            return
        headers = {name: _as_header(name, value) for name, value in pasted.items()}
        headers.setdefault("subject", FORWARD_PREFIX.sub("", subject, count=1))
        body = textwrap.dedent("\n".join(lines))
        yield with_content(from_headers(headers), replace(content, text=body))


def _next_layer(lines: list[str]) -> tuple[dict[str, str] | None, list[str]]:
    """The headers of the first mail that is pasted into these lines, and the lines of its body."""
    bare = [unmarked(line) for line in lines]
    for index, line in enumerate(lines):
        if pasted := pasted_headers(bare, index):
            headers, end = pasted.fields, pasted.end
        elif (length := attribution(bare, index)) and not _headers_follow(bare, index + length):
            headers, end = {"from": _author(" ".join(bare[index : index + length]))}, index + length
        else:
            continue
        if not (is_marked(line) or marked_next(lines, end)):
            return headers, lines[end:]
        # What is not marked is the reporter's, even below the scam.
        return headers, [unmarked(line) for line in lines[end:] if is_marked(line) or not line]
    return None, []


def _headers_follow(lines: list[str], start: int) -> bool:
    return next((announces(line) for line in lines[start : start + 3] if line.strip()), False)


def _author(attribution_line: str) -> str:
    found = addresses_in(attribution_line)
    return found[-1] if found else ""


def _as_header(name: str, value: str) -> str:
    """A pasted value, without the "<mailto:...>" and "on behalf of" that clients add to it."""
    value = one_line(value[:MAX_FIELD_CHARS])
    if name not in ("from", "reply-to", "to"):
        return value
    # The name is the sender's to choose, and may itself look like an address.
    bracketed = re.findall(r"[<\[] ?(?:mailto:)?([^<>\[\]\s]+@[^<>\[\]\s]+)", value[:500])
    found = addresses_in(" ".join(bracketed)) or addresses_in(value)
    display = re.split(r"[<\[]", IN_TEXT.sub("", value))[0].strip(" \"'*").replace('"', "")
    return f'"{display}" <{found[0]}>' if found else ""


def _unsigned(text: str, terms: tuple[str, ...]) -> str:
    """Some clients put the reporter's signature below the forwarded mail."""
    marks = list(_SIGNATURE.finditer(text, max(0, len(text) - 1_000)))
    if marks and any(term.lower() in text[marks[-1].end() :].lower() for term in terms):
        return text[: marks[-1].start()]
    return text


def _without(reporter: list[Contact], mail: Mail) -> Mail | None:
    own = [contact.address for contact in reporter]

    def other(address: str | None) -> str | None:
        return address if address and not listed(address, own) else None

    if not other(mail.recipient):
        mail = replace(mail, recipient=mail.sender, recipient_source="from")
    if not other(mail.recipient) or mail.recipient_source == "body":
        return None
    # A receiving server gives its own ID to a mail that has none.
    local_id = any(domain_of(address) in (mail.message_id or "").lower() for address in own)
    return replace(
        mail,
        sender=other(mail.sender),
        sender_name=mail.sender_name if other(mail.sender) else "",
        other_address=other(mail.other_address),
        to=(),
        references=(),
        headers={k: v for k, v in mail.headers.items() if k not in _ABOUT_THE_REPORTER},
        message_id=None if local_id else mail.message_id,
    )


def _addressees(mail: Mail) -> list[Contact]:
    """The scam may have reached the reporter under another name or address."""
    theirs = [address for address in (mail.sender, mail.recipient) if address]
    found = contacts(mail.headers.get("to", ""))
    return [each for each in found if not listed(each.address, theirs)] if len(found) == 1 else []


def _terms(people: list[Contact]) -> tuple[str, ...]:
    terms: list[str] = []
    for name, address in people:
        terms += [address, name, *_NAME_PART.findall(IN_TEXT.sub("", name))]
    return tuple(dict.fromkeys(filter(None, terms)))
