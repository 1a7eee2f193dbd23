"""The tree of a mail's parts, parsed under the limits."""

import re
from collections import Counter
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import Policy, compat32
from email.utils import collapse_rfc2231_value

from scambait.mail import limits
from scambait.mail.headers import readable, unfolded
from scambait.mail.limits import Refused
from scambait.mail.plain import decode

_HEADER_END = re.compile(rb"\n\r?\n|\r\r")
_CHUNK_BYTES = 65_536
# The library takes quadratic time over the parameters of a header.
_MAX_CONTENT_FIELD_CHARS = 1_500


class _Part(Message):
    """Parsed under the compat32 policy, because the modern one raises on ordinary broken mail."""

    def set_raw(self, name: str, value: str) -> None:
        content = name.lower().startswith("content-")
        longest = _MAX_CONTENT_FIELD_CHARS if content else limits.MAX_FIELD_CHARS
        super().set_raw(name, value[:longest])


class _CountedPart(_Part):
    """Counts as the parser goes, so that a hostile tree is refused before it is built."""

    def __init__(self, policy: Policy = compat32) -> None:
        super().__init__(policy)
        self.depth = 0
        self.totals: Counter[str] = Counter()

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _CountedPart)
        payload.depth, payload.totals = self.depth + 1, self.totals
        self.totals["parts"] += 1
        if payload.depth > limits.MAX_DEPTH:
            raise Refused("too_deep")
        if self.totals["parts"] > limits.MAX_PARTS:
            raise Refused("too_many_parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self.totals["headers"] += 1
        if self.totals["headers"] > limits.MAX_HEADERS:
            raise Refused("headers_too_long")
        super().set_raw(name, value)


def parse(raw: bytes) -> Message:
    if len(raw) > limits.MAX_MAIL_BYTES:
        raise Refused("too_large")
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > limits.MAX_LINES:
        raise Refused("too_many_lines")
    if len(raw) > limits.MAX_HEADER_BYTES and not _HEADER_END.search(
        raw, 0, limits.MAX_HEADER_BYTES
    ):
        raise Refused("headers_too_long")
    raw = _from_first_header(raw)
    parser = BytesFeedParser(_CountedPart)
    for start in range(0, len(raw), _CHUNK_BYTES):
        parser.feed(raw[start : start + _CHUNK_BYTES])
    return parser.close()


def parse_headers(raw: bytes) -> Message:
    head = _HEADER_END.split(_from_first_header(raw[: limits.MAX_HEADER_BYTES]), maxsplit=1)[0]
    return BytesHeaderParser(_Part).parsebytes(head + b"\n\n")


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def leaves(part: Message) -> Iterator[Message]:
    """The parts that hold content. An enclosed mail is one part."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from leaves(child)
    else:
        yield part


def bytes_of(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def text_of(part: Message) -> str:
    return decode(bytes_of(part), part.get_content_charset())


def file_name(part: Message) -> str:
    # `get_filename` would replace the letters of a name sent as raw 8-bit text.
    named = Message()
    for name, value in part.raw_items():
        if name.lower() in ("content-disposition", "content-type"):
            named[name] = unfolded(value)
    return readable(collapse_rfc2231_value(named.get_filename("")))


def _from_first_header(raw: bytes) -> bytes:
    # Editors add a byte-order mark to saved mail, and the parser then finds no headers at all.
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
