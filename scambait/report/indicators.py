"""What the scammers gave away, and where."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scambait.store.states import MailState
from scambait.store.tables import Sighting, StoredIndicator, StoredMail

_FINANCIAL = frozenset({"iban", "bank_account", "bic", "btc", "eth", "tron", "payment_handle"})


@dataclass(frozen=True)
class Seen:
    type: str
    value: str
    confirmed: bool
    first: datetime
    last: datetime
    mails: int
    threads: list[int]

    @property
    def financial(self) -> bool:
        return self.type in _FINANCIAL

    @property
    def unconfirmed(self) -> bool:
        return self.financial and not self.confirmed


def load_indicators(session: Session) -> list[Seen]:
    """Financial ones first, then those that link the most threads, then the latest."""
    sightings = (
        select(
            *(StoredIndicator.type, StoredIndicator.value, StoredIndicator.confirmed_at),
            StoredMail.thread_id,
            func.coalesce(StoredMail.received_at, StoredMail.stored_at).label("at"),
            func.coalesce(StoredMail.copy_of, StoredMail.id).label("original"),
        )
        .join(StoredIndicator.sightings)
        .join(Sighting.mail)
        .where(StoredMail.state != MailState.IGNORED)
        .order_by(StoredIndicator.id)
    )
    seen = []
    for (kind, value, confirmed_at), group in groupby(session.execute(sightings), lambda r: r[:3]):
        rows = list(group)
        times = [row.at for row in rows]
        mails = len({row.original for row in rows})
        threads = sorted({row.thread_id for row in rows if row.thread_id})
        seen.append(Seen(kind, value, bool(confirmed_at), min(times), max(times), mails, threads))
    return sorted(seen, key=lambda s: (s.financial, len(s.threads), s.last), reverse=True)
