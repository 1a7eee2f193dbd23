"""Finds the address that a body tells its reader to write to."""

import re

from scambait.mail.addresses import IN_TEXT, canonical, usable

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
    if "@" not in text:
        return None
    excluded = {canonical(address) for address in ours}
    invited = []
    for match in list(IN_TEXT.finditer(text))[-_MAX_ADDRESSES:]:
        lead_in = text[max(0, match.start() - _LEAD_IN_CHARS) : match.start()]
        address = usable(match[0])
        if not address or canonical(address) in excluded or _NOT_AN_INVITATION.search(lead_in):
            continue
        if _WRITE_TO.search(lead_in):
            invited.append(address)
    others = [each for each in invited if canonical(each) != canonical(recipient or "")]
    return others[-1] if others else None
