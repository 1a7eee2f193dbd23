"""The state of the service at a glance."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import SQLColumnExpression, func, select
from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.jobs.runtime import Runtime
from scambait.store.switches import PAUSED, imap_part, setting
from scambait.store.tables import Draft, Health, StoredMail, Thread
from scambait.store.waiting import waiting_on

_UNREAD_PATIENCE = timedelta(hours=1)
_OVERDUE = "it is overdue for a poll; see whether the service is running"


@dataclass(frozen=True)
class Part:
    part: str
    worked_at: datetime | None
    error: str | None


@dataclass(frozen=True)
class Overview:
    paused: bool
    mail: dict[str, int]
    drafts: dict[str, int]
    waiting_on: dict[str, int]
    """Threads."""
    parts: list[Part]

    @property
    def healthy(self) -> bool:
        return not any(part.error for part in self.parts)


def is_unread(health: Health | None, config: Config, now: datetime) -> bool:
    """A mailbox that was never polled has only imported mail, so it does not count."""
    patience = _UNREAD_PATIENCE + timedelta(seconds=config.pacing.poll_seconds)
    return bool(health and health.worked_at and now - health.worked_at > patience)


def overview(runtime: Runtime) -> Overview:
    with runtime.store.read() as session:
        return Overview(
            paused=bool(setting(session, PAUSED)),
            mail=_counts(session, StoredMail.state),
            drafts=_counts(session, Draft.state),
            waiting_on=_counts(
                session, select(waiting_on().label("who")).select_from(Thread).subquery().c.who
            ),
            parts=parts(session, runtime),
        )


def parts(session: Session, runtime: Runtime) -> list[Part]:
    config = runtime.config
    polled = [imap_part(address) for address in config.own_addresses]
    found = {name: Part(name, None, None) for name in polled}
    for row in session.scalars(select(Health)):
        if row.part.partition(" ")[2] in ("", *config.own_addresses):
            overdue = row.part in polled and is_unread(row, config, runtime.now())
            error = row.error or (_OVERDUE if overdue else None)
            found[row.part] = Part(row.part, row.worked_at, error)
    return [found[name] for name in sorted(found)]


def _counts(session: Session, value: SQLColumnExpression[str]) -> dict[str, int]:
    return dict(session.execute(select(value, func.count()).group_by(value)).all())
