"""Finds the address that a body tells its reader to write to."""

import re
from collections.abc import Iterator
from itertools import islice

from scambait.mail.addresses import IN_TEXT, MAX_ADDRESS_CHARS, canonical, usable

_LEAD_IN_CHARS = 120
_MAX_ADDRESSES = 50
_WRITE_TO = re.compile(
    r"\b(?:contact|repl(?:y|ies)|respon(?:d|se)|write|reach|get back|send|forward|e-? ?mail|mail me"
    r"|via|through|kontakt|antwort|écri|correo)",
    re.IGNORECASE,
)
_NOT_AN_INVITATION = re.compile(
    r"unsubscribe|removed? from|opt[- ]out|sent to|intended for|your e-? ?mail(?: address| id)?\W*$"
    r"|(?:do not|don't|never) (?:contact|write|reply)[^.,;]*$",
    re.IGNORECASE,
)


def invited_address(text: str, recipient: str | None, ours: tuple[str, ...]) -> str | None:
    """The last address, other than the recipient or ours, that the text invites mail to."""
    excluded = {canonical(address) for address in ours}
    invited = []
    for match in _last_addresses(text):
        lead_in = text[max(0, match.start() - _LEAD_IN_CHARS) : match.start()]
        address = usable(match[0])
        if not address or canonical(address) in excluded or _NOT_AN_INVITATION.search(lead_in):
            continue
        if _WRITE_TO.search(lead_in):
            invited.append(address)
    others = [each for each in invited if canonical(each) != canonical(recipient or "")]
    return others[0] if others else None


def _last_addresses(text: str) -> Iterator[re.Match[str]]:
    """From the end backwards. Searching only around each "@" is much the faster."""
    at = len(text)
    for _ in range(_MAX_ADDRESSES):
        if (at := text.rfind("@", 0, at)) < 0:
            return
        near = IN_TEXT.finditer(text, max(0, at - 64), at + MAX_ADDRESS_CHARS)
        yield from islice((match for match in near if match.end() > at), 1)
