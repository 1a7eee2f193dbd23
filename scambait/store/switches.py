"""The state of the service as a whole."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from scambait.store.tables import Health, Setting

PAUSED = "paused"
RESTORED = "restored"
"""The value of PAUSED in a backup."""
LAST_GOOD_LIBRARY = "last_good_library"


def imap_part(mailbox: str) -> str:
    return f"imap {mailbox}"


def setting(session: Session, name: str) -> Any:
    row = session.get(Setting, name)
    return row and row.value


def put_setting(session: Session, name: str, value: Any) -> None:
    session.merge(Setting(name=name, value=value))


def note_health(session: Session, part: str, now: datetime, error: str | None) -> None:
    row = session.get(Health, part) or Health(part=part)
    row.error = error
    if error is None:
        row.worked_at = now
    session.add(row)
