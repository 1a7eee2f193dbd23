"""What a mail shows its reader: the body, and what is attached to it."""

import re
from dataclasses import dataclass, field
from email.message import Message

from scambait.mail import limits, mime
from scambait.mail.limits import Refused
from scambait.mail.markup import Page, render
from scambait.mail.plain import clean

NEARLY_EMPTY_WORDS = 40

_LOOKS_LIKE_HTML = re.compile(r"\s*<(?:!doctype html|html|body|div|p)[\s>]", re.IGNORECASE)


@dataclass
class Content:
    text: str = ""
    links: list[str] = field(default_factory=list)
    has_images: bool = False
    attached: list[Message] = field(default_factory=list)
    bytes_read: int = 0
    tags_read: int = 0


def content_of(part: Message) -> Content:
    content = Content()
    content.text = _body(part, content)
    return content


def nearly_empty(text: str) -> bool:
    return len(text.split(maxsplit=NEARLY_EMPTY_WORDS)) < NEARLY_EMPTY_WORDS


def enclosed_mail(content: Content) -> Message | None:
    """The first mail that is attached to this one."""
    for part in content.attached:
        if part.get_content_type() in ("message/rfc822", "message/global") and part.is_multipart():
            inner = mime.children(part)[0]
            # Against the standard, some clients encode the mail that they attach.
            if "base64" in str(part.get("content-transfer-encoding", "")).lower():
                inner["Content-Transfer-Encoding"] = "base64"
                return mime.parse(mime.bytes_of(inner))
            return inner
        if mime.file_name(part).lower().endswith(".eml"):
            return mime.parse(mime.bytes_of(part))
    return None


def _body(part: Message, content: Content) -> str:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        if part.get_content_subtype() == "alternative":
            return _best_alternative(mime.children(part), content)
        text = ""
        for child in mime.children(part):
            if piece := _body(child, content):
                text = _within_limit(f"{text}\n\n{piece}" if text else piece)
        return text
    if not _is_body(part):
        content.attached.append(part)
        content.has_images |= part.get_content_maintype() == "image"
        return ""
    page = _page(part, content)
    content.links += page.links
    content.has_images |= page.has_images
    return page.text


def _page(part: Message, content: Content) -> Page:
    content.bytes_read += len(mime.bytes_of(part))
    if content.bytes_read > limits.MAX_BODY_BYTES:
        raise Refused("text_too_long")
    text = mime.text_of(part)
    if part.get_content_type() == "text/html" or _LOOKS_LIKE_HTML.match(text):
        page = render(text, limits.MAX_HTML_TAGS - content.tags_read)
        content.tags_read += text.count("<")
    else:
        page = Page(text)
    page.text = clean(_within_limit(page.text))
    if str(part.get_param("delsp")).lower() == "yes":
        # Such flowed text is broken inside words (RFC 3676); other flowed text reads well as it is.
        page.text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?!>)", r"\1", page.text)
    return page


def _best_alternative(parts: list[Message], content: Content) -> str:
    """The plain version, unless it is a stub such as "view this mail in HTML"."""
    best = ""
    for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
        if nearly_empty(best):
            text = _body(part, content)
            best = text if len(text.split()) > 1.5 * len(best.split()) else best
        else:
            content.attached += [leaf for leaf in mime.leaves(part) if not _is_body(leaf)]
    return best


def _is_body(part: Message) -> bool:
    if part.get_content_disposition() == "attachment":
        return False
    # A multipart that arrives here has lost its boundary, and is best read as it stands.
    return part.get_content_maintype() == "multipart" or part.get_content_type() in (
        "text/plain",
        "text/html",
        "text/enriched",
    )


def _within_limit(text: str) -> str:
    if len(text) > limits.MAX_TEXT_CHARS:
        raise Refused("text_too_long")
    return text
