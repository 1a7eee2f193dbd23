"""Header values from mail that follows no standard."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from scambait.mail.addresses import usable
from scambait.mail.limits import MAX_SUBJECT_CHARS
from scambait.mail.plain import decode, one_line

_ENCODED_WORDS = re.compile(r"(?:=\?[\w*.:-]{1,40}\?[bBqQ]\?[ ->@-~]*\?=(?: (?==\?))?)+")
_ADDRESS_TOKEN = re.compile(r'"(?:[^"\\]|\\.){0,300}"|\([^()]*\)|<[^<>]*>|[^"(<,;]+|.')
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,400}>")


class Contact(NamedTuple):
    name: str
    address: str


def fields(message: Message) -> dict[str, str]:
    """The first value of each header, unfolded, under its lower-case name."""
    found: dict[str, str] = {}
    for name, value in message.raw_items():
        found.setdefault(name.lower(), unfolded(value))
    return found


def unfolded(value: str) -> str:
    # Nearly every header is plain already, and a mail has dozens.
    if value.isascii() and (plain := " ".join(value.split())).isprintable():
        return plain
    if not value.isascii():
        value = decode(value.encode("utf-8", "surrogateescape"))
    # Dropping a control character could join two halves into somebody else's address.
    return one_line(re.sub(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]", "\ufffd", value))


def readable(value: str) -> str:
    """A subject or a name, with its encoded words decoded."""
    text = one_line(_ENCODED_WORDS.sub(_decoded, value))
    # A word that was encoded twice would be decoded again when copied into a reply.
    return text.replace("=?", "= ?")[:MAX_SUBJECT_CHARS].strip()


def contacts(value: str) -> list[Contact]:
    """The usable addresses of an address header.

    `email.utils.getaddresses` answers differently from one patch release to the next, and recurses
    on nested comments. Names are decoded only after splitting, so that none becomes an address.
    """
    groups: list[list[str]] = [[]]
    for token in _ADDRESS_TOKEN.findall(value):
        if token in (",", ";"):
            groups.append([])
        else:
            groups[-1].append(token)
    return [contact for tokens in groups if (contact := _contact(tokens))]


def message_ids(value: str) -> list[str]:
    return [found for found in _MESSAGE_ID.findall(value) if "=?" not in found]


def own_message_id(value: str) -> str | None:
    found = message_ids(value) or ("@" in value and message_ids(f"<{value}>"))
    return found[0] if found else None


def moment(value: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(value)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None


def _contact(tokens: list[str]) -> Contact | None:
    angled = [token for token in tokens if token[0] == "<" and token[-1] == ">"]
    if angled:
        address = usable(angled[-1][1:-1].removeprefix("mailto:"))
        name = "".join(token for token in tokens if token not in angled)
    else:
        bare = "".join(token for token in tokens if token[0] != "(")
        # What comes before a colon is the name of a group.
        address = usable(bare.rpartition(":")[2])
        name = "".join(token[1:-1] for token in tokens if token[0] == "(")
    return Contact(readable(re.sub(r'["\\]', "", name)), address) if address else None


def _decoded(match: re.Match[str]) -> str:
    try:
        pieces = decode_header(match[0])
    except HeaderParseError:
        return match[0]
    return "".join(
        piece if isinstance(piece, str) else decode(piece, charset and charset.partition("*")[0])
        for piece, charset in pieces
    )
