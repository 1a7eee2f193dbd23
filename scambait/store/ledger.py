"""Whom we have written to, who has answered, and whom we must leave alone.

Every address here is canonical, and the ledger spans all mailboxes.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from scambait.store.states import GONE_OUT
from scambait.store.tables import Correspondent, Draft


def correspondent(session: Session, address: str) -> Correspondent:
    """The address's row, made if it has none."""
    row = session.get(Correspondent, address)
    if row is None:
        row = Correspondent(address=address)
        session.add(row)
    return row


def has_answered(session: Session, address: str) -> bool:
    row = session.get(Correspondent, address)
    return bool(row and row.answered_at)


def is_dead(session: Session, address: str) -> bool:
    row = session.get(Correspondent, address)
    return bool(row and row.dead_at)


def is_blocked(session: Session, address: str) -> bool:
    labels = address.rpartition("@")[2].split(".")
    entries = [address, *("@" + ".".join(labels[start:]) for start in range(len(labels)))]
    blocks = select(Correspondent.address).where(
        Correspondent.address.in_(entries), Correspondent.blocked_at.is_not(None)
    )
    return session.scalar(blocks) is not None


def sent_to(session: Session, address: str) -> list[Draft]:
    mails = select(Draft).where(Draft.address == address, Draft.state.in_(GONE_OUT))
    return list(session.scalars(mails.order_by(Draft.id)))


def has_had_its_one_mail(session: Session, address: str) -> bool:
    return not has_answered(session, address) and bool(sent_to(session, address))


def count_sent(session: Session, since: datetime, *conditions: ColumnElement[bool]) -> int:
    count = select(func.count()).where(
        Draft.state.in_(GONE_OUT), Draft.sent_at > since, *conditions
    )
    return session.execute(count).scalar_one()
