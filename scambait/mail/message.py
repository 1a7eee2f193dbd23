"""A mail as the rest of the program sees it: plain, cleaned values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from scambait.mail.excerpt import excerpt

RecipientSource = Literal["reply-to", "from", "body"]


@dataclass(frozen=True)
class Bounce:
    # True when the address is gone; a full mailbox, a delay or a spam block is soft.
    hard: bool
    addresses: tuple[str, ...] = ()
    message_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mail:
    subject: str = ""
    sender: str | None = None
    sender_name: str = ""
    # The one address that a reply would go to.
    recipient: str | None = None
    recipient_source: RecipientSource | None = None
    # Where the body says to write, when that is not the recipient.
    other_address: str | None = None
    to: tuple[str, ...] = ()
    message_id: str | None = None
    references: tuple[str, ...] = ()
    date: datetime | None = None
    text: str = ""
    quoted: str = ""
    language: str = "en"
    attachments: tuple[str, ...] = ()
    has_images: bool = False
    # Link targets, including those that HTML hides behind a label. Never fetched.
    links: tuple[str, ...] = ()
    content_types: frozenset[str] = frozenset()
    # The first value of each header, undecoded, under its lower-case name.
    headers: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    refusal: str | None = None
    bounce: Bounce | None = None

    @cached_property
    def excerpt(self) -> str:
        return excerpt(self.text)
