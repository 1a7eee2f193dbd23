"""Open the database and run transactions on it. All that is particular to SQLite is here."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from scambait.resources import packaged
from scambait.store.backup import copy_database
from scambait.store.sharing import create, state_mode

log = logging.getLogger(__name__)

DATABASE_NAME = "scambait.sqlite3"
REVISION = "0002"
"""The newest migration. Knowing it spares every command the import of Alembic."""
_BUSY_SECONDS = 30


class StoreError(Exception):
    """The database cannot be used: it is unreadable, locked, full, or from a newer release."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            create(self.path, state_mode(folder))  # SQLite gives its WAL files the same mode
        except OSError as error:
            raise StoreError(f"cannot use {folder} for the state: {error.strerror}") from error
        with self._translated():
            _migrate(self.path)
        self._engine = _engine(
            self.path, "foreign_keys = ON", "journal_mode = WAL", "secure_delete = ON"
        )

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._translated(), Session(self._engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One writer at a time. Never hold this over the network or the model."""
        engine = self._engine.execution_options(writes=True)
        with (
            self._translated(),
            Session(engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    def back_up(self, path: Path) -> None:
        if path.exists():
            raise StoreError(f"{path} exists already, and is left as it is")
        _copy(self.path, path, 0o600)

    def scrub(self) -> None:
        """Leave nothing of deleted rows in the file or its log. Others cannot write meanwhile."""
        try:
            with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as connection:
                # `secure_delete` does not reach what earlier releases left in free space.
                connection.execute("VACUUM")
                busy = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error as error:
            raise StoreError(f"{self.path}: {error}") from error
        if busy:
            raise StoreError(f"{self.path}: another process is still reading the old rows")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StoreError(f"{self.path}: {error.orig}") from error


def _engine(path: Path, *pragmas: str, **options: Any) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        hide_parameters=True,  # they hold mail text, and errors are logged
        **options,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # In WAL mode a read that turns into a write fails at once, whatever the timeout.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _migrate(path: Path) -> None:
    # With foreign keys on, a migration that rebuilds a table would delete its child rows.
    engine = _engine(path, "foreign_keys = OFF", poolclass=NullPool)
    with engine.connect() as connection:
        if _revision(connection) == REVISION:
            return

    from alembic import command, config, script

    settings = config.Config()
    settings.set_main_option("script_location", str(packaged("alembic")).replace("%", "%%"))
    known = {
        step.revision for step in script.ScriptDirectory.from_config(settings).walk_revisions()
    }
    with engine.execution_options(writes=True).begin() as connection:
        found = _revision(connection)
        if found not in (None, *known):
            raise StoreError(f"{path} is from a newer release of scambait; upgrade to open it")
        if found not in (None, REVISION):
            backup = path.with_name(f"{path.name}.revision-{found}")
            _copy(path, backup, state_mode(path.parent))
            log.info("upgrading the database; its backup is %s", backup)
        settings.attributes["connection"] = connection
        command.upgrade(settings, "head")


def _copy(source: Path, path: Path, mode: int) -> None:
    try:
        copy_database(source, path, mode)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"cannot write {path}: {cause}") from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
