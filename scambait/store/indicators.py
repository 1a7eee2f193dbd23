"""Which mail is a scammer's, what was sighted in it, and which threads that links."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import and_, delete, func, or_, select, update
from sqlalchemy.orm import Session

from scambait.store.states import GONE_OUT, TAKEN_UP, MailState
from scambait.store.tables import (
    Correspondent,
    Decision,
    Draft,
    Sighting,
    StoredIndicator,
    StoredMail,
    Thread,
)

CONFIRMED = "confirm indicator"
UNCONFIRMED = "unconfirm indicator"

_FOLLOWS_AN_ANSWERED_REPLY = (
    select(Draft.id)
    .join(Thread, Thread.id == Draft.thread_id)
    .join(Correspondent, Correspondent.address == Thread.address)
    .where(
        Draft.thread_id == StoredMail.thread_id,
        Draft.mail_id < StoredMail.id,
        Draft.state.in_(GONE_OUT),
        Correspondent.answered_at.is_not(None),
    )
    .correlate(StoredMail)
    .exists()
)
# Asked at every reading too, so that a mail which is ignored later takes its sightings with it.
_IS_A_SCAMMERS = and_(
    StoredMail.thread_id.is_not(None),
    StoredMail.copy_of.is_(None),
    StoredMail.erased_at.is_(None),
    or_(
        StoredMail.state.in_(TAKEN_UP),
        and_(StoredMail.state == MailState.HELD, _FOLLOWS_AN_ANSWERED_REPLY),
    ),
)
# Most links in scams are to news, or footers' advertisements, on more sites than a list could hold.
_LINKS_THREADS = and_(
    StoredIndicator.type != "bic",
    or_(StoredIndicator.type != "url", StoredIndicator.confirmed_at.is_not(None)),
)


@dataclass(frozen=True)
class Sighted:
    indicator: StoredIndicator
    first_seen: datetime
    last_seen: datetime
    first_mail: int
    threads: list[int]


def unscanned(session: Session) -> Sequence[int]:
    ids = select(StoredMail.id).where(~StoredMail.scanned, _IS_A_SCAMMERS)
    return session.scalars(ids.order_by(StoredMail.id)).all()


def add_sightings(session: Session, mail: StoredMail, found: Iterable[tuple[str, str]]) -> None:
    """`found` holds each type and value once."""
    for kind, value in found:
        known = session.scalar(select(StoredIndicator).filter_by(type=kind, value=value))
        indicator = known or StoredIndicator(type=kind, value=value)
        session.add(Sighting(indicator=indicator, mail_id=mail.id))
    mail.scanned = True


def drop_sightings(session: Session, mail: StoredMail) -> None:
    """With them go the indicators that no other mail gave."""
    sighted = select(StoredIndicator).join(Sighting).where(Sighting.mail_id == mail.id)
    indicators = session.scalars(sighted).all()
    session.execute(delete(Sighting).filter_by(mail_id=mail.id))
    for indicator in indicators:
        if not session.scalar(select(Sighting.mail_id).filter_by(indicator_id=indicator.id)):
            about = update(Decision).where(
                Decision.action.in_((CONFIRMED, UNCONFIRMED)), Decision.detail == named(indicator)
            )
            session.execute(about.values(detail=""))
            session.execute(delete(StoredIndicator).filter_by(id=indicator.id))


def named(indicator: StoredIndicator) -> str:
    return f"{indicator.type} {indicator.value}"


def sighted(session: Session) -> Iterator[Sighted]:
    """Every indicator that a scammer's mail still vouches for."""
    at = func.coalesce(StoredMail.received_at, StoredMail.stored_at)
    rows = session.execute(
        select(StoredIndicator, at, StoredMail.id, StoredMail.thread_id)
        .join(StoredIndicator.sightings)
        .join(Sighting.mail)
        .where(_IS_A_SCAMMERS)
        .order_by(StoredIndicator.id, at, StoredMail.id)
    )
    for indicator, group in groupby(rows, key=lambda row: row[0]):
        _, times, mails, threads = zip(*group, strict=True)
        yield Sighted(indicator, times[0], times[-1], mails[0], sorted(set(threads)))


def linked_threads(session: Session, thread_id: int) -> list[int]:
    """The other threads that share an indicator with this one."""
    seen = select(Sighting.indicator_id).join(Sighting.mail).where(_IS_A_SCAMMERS)
    own = seen.join(Sighting.indicator).where(StoredMail.thread_id == thread_id, _LINKS_THREADS)
    others = seen.with_only_columns(StoredMail.thread_id).where(
        Sighting.indicator_id.in_(own.correlate(None)), StoredMail.thread_id != thread_id
    )
    return sorted(filter(None, session.scalars(others.distinct())))


def origin(session: Session) -> str:
    """Tells this database from any other, and never changes: not even erasing takes a digest."""
    return session.scalar(select(StoredMail.digest).order_by(StoredMail.id).limit(1)) or ""
