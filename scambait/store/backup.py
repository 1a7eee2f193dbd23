"""A consistent copy of the database, made while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scambait.store.database import DATABASE_NAME, Store, StoreError
from scambait.store.switches import PAUSED, put_setting


def back_up(store: Store, path: Path) -> None:
    """The copy is paused: once restored, it would not know what was sent after it was made."""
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
            put_setting(session, PAUSED, True)
        partial.rename(path)
