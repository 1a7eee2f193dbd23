"""A consistent copy of the database, made while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import update

from scambait.store.database import DATABASE_NAME, Store, StoreError
from scambait.store.states import UNSENT, DraftState
from scambait.store.switches import PAUSED, RESTORED, put_setting
from scambait.store.tables import Draft

_DOUBT = "restored from a backup: look in the Sent folder before approving"


def back_up(store: Store, path: Path) -> None:
    """The copy is paused and has no approvals, as it cannot know what is sent after it."""
    if path.exists():
        raise StoreError(f"{path} exists already, and is left as it is")
    with TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch) / DATABASE_NAME
        partial.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(store.path)) as source:
                source.execute("VACUUM INTO ?", (str(partial),))
        except sqlite3.Error as error:
            raise StoreError(f"cannot write {path}: {error}") from error
        with closing(Store(partial.parent)) as copy, copy.write() as session:
            put_setting(session, PAUSED, RESTORED)
            unsent = update(Draft).where(Draft.state.in_(UNSENT))
            cleared = {"approved_by": None, "approved_at": None, "send_at": None}
            session.execute(unsent.values(state=DraftState.PENDING, note=_DOUBT, **cleared))
        partial.rename(path)
