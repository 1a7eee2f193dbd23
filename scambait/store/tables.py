"""The schema. Every change here needs a new migration in alembic/versions."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    MetaData,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from scambait.store.states import DraftKind, DraftState, MailState


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite drops a time's offset, so times are stored in UTC without one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {datetime: UtcDateTime, list[str]: JSON}
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class Cursor(Base):
    __tablename__ = "cursors"

    mailbox: Mapped[str] = mapped_column(primary_key=True)
    folder: Mapped[str] = mapped_column(primary_key=True)
    uidvalidity: Mapped[int] = mapped_column(BigInteger)
    uid: Mapped[int] = mapped_column(BigInteger)
    failures: Mapped[int]  # at fetching the next mail


class Thread(Base):
    __tablename__ = "threads"

    id: Mapped[int] = mapped_column(primary_key=True)
    mailbox: Mapped[str]
    recipient: Mapped[str]
    address: Mapped[str] = mapped_column(index=True)  # the recipient's canonical form
    subject: Mapped[str]
    opened_at: Mapped[datetime]
    closed_because: Mapped[str | None]
    private_terms: Mapped[list[str]] = mapped_column(default=list)  # who reported the scam

    mails: Mapped[list["StoredMail"]] = relationship(
        back_populates="thread", order_by="StoredMail.id"
    )
    drafts: Mapped[list["Draft"]] = relationship(back_populates="thread", order_by="Draft.id")


class StoredMail(Base):
    __tablename__ = "mails"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    mailbox: Mapped[str]
    folder: Mapped[str | None]  # none for imported mail
    stored_at: Mapped[datetime]
    received_at: Mapped[datetime | None]
    state: Mapped[str] = mapped_column(index=True, default=MailState.NEW)
    error: Mapped[str | None]

    # Triage fills in the rest. For a report, it describes the mail inside.
    judged_at: Mapped[datetime | None]
    verdict: Mapped[str | None]
    reasons: Mapped[list[str]] = mapped_column(default=list)
    scam_score: Mapped[float | None]
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    proves: Mapped[str | None]  # the address of the reply of ours that it cites or quotes
    insisted: Mapped[bool] = mapped_column(default=False)  # a person allowed one more mail
    holds: Mapped[list[str]] = mapped_column(default=list)  # passed on to its drafts
    private_terms: Mapped[list[str]] = mapped_column(default=list)
    sender: Mapped[str | None]
    recipient: Mapped[str | None]
    address: Mapped[str | None] = mapped_column(index=True)  # the recipient's canonical form
    other_address: Mapped[str | None]
    subject: Mapped[str] = mapped_column(default="")
    language: Mapped[str | None]
    message_id: Mapped[str | None]
    cites: Mapped[list[str]] = mapped_column(default=list)
    attachments: Mapped[list[str]] = mapped_column(default=list)
    text: Mapped[str] = mapped_column(default="", deferred=True)
    fingerprint: Mapped[str | None] = mapped_column(index=True)  # of the text's words
    signed: Mapped[str | None]  # the sender's name, where we are sure of it

    # A linked thread begins with a copy of the mail that named its address.
    copy_of: Mapped[int | None] = mapped_column(ForeignKey("mails.id"), index=True)
    crashes: Mapped[int] = mapped_column(default=0, server_default="0")  # of the model, on it
    scanned: Mapped[bool] = mapped_column(default=False, server_default=false())  # for indicators
    erased_at: Mapped[datetime | None]

    thread: Mapped[Thread | None] = relationship(back_populates="mails")
    # None for a copy, after erasing, or if the server would not hand it over.
    raw: Mapped["RawMail | None"] = relationship()


class RawMail(Base):
    """Apart from `mails`, so that listing and counting never page through bodies."""

    __tablename__ = "raw_mails"

    mail_id: Mapped[int] = mapped_column(ForeignKey("mails.id"), primary_key=True)
    headers_only: Mapped[bool]
    data: Mapped[bytes]


class Draft(Base):
    __tablename__ = "drafts"

    id: Mapped[int] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"), index=True)
    mail_id: Mapped[int] = mapped_column(ForeignKey("mails.id"), index=True)
    state: Mapped[str] = mapped_column(index=True, default=DraftState.PENDING)
    kind: Mapped[str] = mapped_column(default=DraftKind.REPLY, server_default=DraftKind.REPLY)
    created_at: Mapped[datetime]
    recipient: Mapped[str]
    address: Mapped[str] = mapped_column(index=True)  # the recipient's canonical form
    subject: Mapped[str]
    body: Mapped[str]
    written: Mapped[str]  # the body as first drafted
    runners_up: Mapped[list[str]]
    intent: Mapped[str]
    why: Mapped[str]
    exemplar: Mapped[str]
    frames: Mapped[list[str]]
    source: Mapped[str]
    confidence: Mapped[float | None]
    holds: Mapped[list[str]]
    note: Mapped[str | None]  # why it waits, failed or was given up

    approved_by: Mapped[str | None]
    approved_at: Mapped[datetime | None]
    send_at: Mapped[datetime | None]
    deferrals: Mapped[int] = mapped_column(default=0)
    message_id: Mapped[str | None] = mapped_column(unique=True)
    provider_id: Mapped[str | None] = mapped_column(index=True)  # a Message-ID in place of ours
    sent_at: Mapped[datetime | None] = mapped_column(index=True)
    first_contact: Mapped[bool] = mapped_column(default=False)  # as it was when sent
    unfiled: Mapped[bool] = mapped_column(default=False, index=True)  # Sent lacks a copy so far
    outgoing: Mapped[bytes | None] = mapped_column(deferred=True)

    thread: Mapped[Thread] = relationship(back_populates="drafts")
    mail: Mapped[StoredMail] = relationship()


class SentCopy(Base):
    """A mail from the Sent folder that has yet to be matched with a thread."""

    __tablename__ = "sent_copies"

    id: Mapped[int] = mapped_column(primary_key=True)
    mailbox: Mapped[str]
    message_id: Mapped[str]
    sent_at: Mapped[datetime]
    data: Mapped[bytes]


class Memory(Base):
    """A reply that a person approved or edited, which later drafts may take as their exemplar."""

    __tablename__ = "memories"
    # An id is never used again, since a running model process knows rows by it.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), unique=True)
    intent: Mapped[str]
    message: Mapped[str]  # the excerpt that it answered
    reply: Mapped[str]
    particulars: Mapped[list[str]]  # its words that belong to that thread or persona
    vector: Mapped[bytes | None]  # the message's, in float16; the model process fills it in
    encoder: Mapped[str | None]  # what made the vector


class StoredIndicator(Base):
    __tablename__ = "indicators"
    __table_args__ = (UniqueConstraint("type", "value"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    value: Mapped[str]
    confirmed_at: Mapped[datetime | None]
    confirmed_by: Mapped[str | None]

    sightings: Mapped[list["Sighting"]] = relationship(
        back_populates="indicator", order_by="Sighting.mail_id"
    )


class Sighting(Base):
    __tablename__ = "sightings"

    indicator_id: Mapped[int] = mapped_column(ForeignKey("indicators.id"), primary_key=True)
    mail_id: Mapped[int] = mapped_column(ForeignKey("mails.id"), primary_key=True, index=True)

    indicator: Mapped[StoredIndicator] = relationship(back_populates="sightings")
    mail: Mapped[StoredMail] = relationship()


class Correspondent(Base):
    __tablename__ = "correspondents"

    address: Mapped[str] = mapped_column(primary_key=True)  # canonical; "@domain" for a block
    answered_at: Mapped[datetime | None]
    blocked_at: Mapped[datetime | None]
    dead_at: Mapped[datetime | None]


class Decision(Base):
    """What a person did, and when."""

    __tablename__ = "decisions"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    by: Mapped[str]
    action: Mapped[str]
    mail_id: Mapped[int | None] = mapped_column(ForeignKey("mails.id"))
    draft_id: Mapped[int | None] = mapped_column(ForeignKey("drafts.id"), index=True)
    detail: Mapped[str] = mapped_column(default="")


class Health(Base):
    """How a part of the service last fared: a server, the model or the library."""

    __tablename__ = "health"

    part: Mapped[str] = mapped_column(primary_key=True)
    worked_at: Mapped[datetime | None]
    error: Mapped[str | None]


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(JSON)
