"""Mail to hand over as evidence: a transcript, or an mbox."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime
from html import unescape
from urllib.parse import unquote

from scambait.mail import mime
from scambait.mail.headers import readable
from scambait.mail.limits import Refused
from scambait.mail.plain import one_line

_REMOVED = "[removed]"
_REBUILT = "Rebuilt from the text; these are not the original bytes."


@dataclass(frozen=True, kw_only=True)
class Exhibit:
    ours: bool
    at: datetime
    sender: str
    reply_to: str | None = None
    to: str | None
    subject: str
    message_id: str | None
    attachments: tuple[str, ...] = ()
    text: str
    raw: bytes | None
    note: str | None = None

    def without(self, terms: Sequence[str]) -> "Exhibit":
        """The original bytes are kept only if they surely hold none of the terms."""
        if not terms:
            return self
        # Longest first, or a name would be taken out of an address and leave its domain.
        spelled = (r"\s+".join(map(re.escape, t.split())) for t in sorted(terms, key=len)[::-1])
        pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(spelled)})(?![^\W\d_])", re.IGNORECASE)

        def hide(text: str | None) -> str:
            # A link may carry an address in escaped form.
            words = re.split(r"(\s+)", text or "")
            hidden = (_REMOVED if "%" in w and pattern.search(unquote(w)) else w for w in words)
            return pattern.sub(_REMOVED, "".join(hidden))

        clear = self.raw and not pattern.search(self.text) and not _may_hold(self.raw, pattern)
        return replace(
            self,
            sender=hide(self.sender),
            reply_to=hide(self.reply_to),
            subject=hide(self.subject),
            message_id=hide(self.message_id),
            attachments=tuple(map(hide, self.attachments)),
            text=hide(self.text),
            raw=self.raw if clear else None,
        )

    @property
    def headers(self) -> dict[str, str]:
        named = {
            "From": self.sender,
            "Reply-To": self.reply_to,
            "To": self.to,
            "Date": format_datetime(self.at.astimezone(UTC)),
            "Subject": self.subject,
            "Message-ID": self.message_id,
        }
        return {name: one_line(value) for name, value in named.items() if value}


def as_transcript(exhibits: Iterable[Exhibit]) -> str:
    """Bodies are indented, so that none can pass for the start of another mail."""
    turns = []
    for number, exhibit in enumerate(exhibits, start=1):
        more = {"Attachments": ", ".join(exhibit.attachments), "Note": exhibit.note}
        head = [f"{name}: {value}" for name, value in (exhibit.headers | more).items() if value]
        title = f"=== {number}. {'Sent' if exhibit.ours else 'Received'} ==="
        turns.append("\n".join([title, *head, "", textwrap.indent(exhibit.text, "    "), ""]))
    return "\n".join(turns)


def as_mbox(exhibits: Iterable[Exhibit]) -> bytes:
    """The mboxrd kind, whose escaping can be undone, unlike that of `mailbox.mbox`."""
    out = bytearray()
    for exhibit in exhibits:
        raw = re.sub(rb"(?m)^(?=>*From )", b">", exhibit.raw or _rebuilt(exhibit))
        out += f"From MAILER-DAEMON {exhibit.at.astimezone(UTC).ctime()}\n".encode()
        out += raw + (b"\n" if raw.endswith(b"\n") else b"\n\n")
    return bytes(out)


def _rebuilt(exhibit: Exhibit) -> bytes:
    message = EmailMessage(policy.default.clone(refold_source="none"))
    for name, value in exhibit.headers.items():
        if name == "Subject":
            # The email package would decode what looks like an encoded word, line breaks included.
            message[name] = value.replace("=?", "= ?")
        else:
            message.set_raw(name, value.encode("ascii", "replace").decode())
    message["Comments"] = f"{_REBUILT} {exhibit.note or ''}".strip()
    message.set_content(exhibit.text)
    return message.as_bytes()


def _may_hold(raw: bytes, pattern: re.Pattern[str]) -> bool:
    try:
        message = mime.parse(raw)
    except Refused:
        return True
    parts = list(mime.leaves(message))
    # A forged certificate may show the name in a picture.
    if any(part.get_content_type() not in ("text/plain", "text/html") for part in parts):
        return True
    texts = [readable(value) for part in (message, *parts) for _, value in part.raw_items()]
    texts += [raw.decode(errors="replace"), *map(mime.text_of, parts)]
    return any(pattern.search(unquote(unescape(text))) for text in texts)
