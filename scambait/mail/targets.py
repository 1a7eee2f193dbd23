"""Where the links in a sender's own HTML lead."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from urllib.parse import unquote

from scambait.mail import limits, mime
from scambait.mail.markup import render
from scambait.mail.quotes import split_quotes

_ANCHOR = re.compile(
    r"""<a\s[^<>]{0,500}?\bhref\s{0,5}=\s{0,5}["']?\s{0,5}([^"'\s<>]{1,2000}+)[^<>]{0,1000}>""",
    re.IGNORECASE,
)
_MARKED = re.compile("\ue000([^\ue000]*)\ue001")


def link_targets(message: Message) -> Iterator[str]:
    """Unlike `Mail.links`: also where a plain version was read instead, and none from a quote."""
    for part in mime.leaves(message):
        html = mime.text_of(part) if part.get_content_type() == "text/html" else ""
        # Each target is put into the text, to be kept or dropped with the words around it.
        marked = _ANCHOR.sub("\\g<0>\ue000\\1\ue001", html[: limits.MAX_BODY_BYTES])
        with suppress(limits.Refused):
            own, _ = split_quotes(render(marked).text[: limits.MAX_TEXT_CHARS])
            for target in _MARKED.findall(own):
                is_contact = target.lower().startswith(("mailto:", "tel:"))
                yield unquote(target.partition("?")[0]) if is_contact else target
