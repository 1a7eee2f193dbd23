"""Store raw mail, from IMAP or from files, before anything else is done with it."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.config.mailbox import Mailbox
from scambait.jobs.backoff import Backoff
from scambait.jobs.filing import file_sent
from scambait.jobs.runtime import Runtime
from scambait.jobs.sent_folder import keep_copy
from scambait.mail.digest import digest
from scambait.mail.files import FileMail
from scambait.mail.imap import Fetched, FolderError, Imap, Place, Unfetchable, connect_imap
from scambait.mail.servers import ServerError
from scambait.store.states import MailState
from scambait.store.switches import imap_part
from scambait.store.tables import Cursor, RawMail, StoredMail

log = logging.getLogger(__name__)

_TRIES_AT_ONE_MAIL = 5
_Keep = Callable[[Session, str, Fetched], bool]
"""Stores what was fetched from a folder, and says whether it was new."""


class Poller:
    def __init__(self, runtime: Runtime, mailbox: Mailbox) -> None:
        self._runtime = runtime
        self._mailbox = mailbox
        self._backoff = Backoff(runtime, imap_part(mailbox.address))

    def poll(self) -> bool:
        """False if anything failed."""
        if self._backoff.waiting:
            return False
        faults: list[FolderError] = []
        try:
            with connect_imap(self._mailbox.imap_server) as imap:
                folders = self._mailbox.folders or imap.default_folders()
                reads = [partial(self._read, imap, each, self._keep_mail) for each in folders]
                if (sent := imap.sent_folder()) and sent not in folders:
                    reads.append(partial(self._read, imap, sent, self._keep_copy))
                for step in (*reads, partial(file_sent, self._runtime, self._mailbox, imap)):
                    try:
                        step()
                    except FolderError as fault:
                        faults.append(fault)
        except ServerError as error:
            self._backoff.failed(error)
            return False
        self._backoff.worked()
        # One bad folder is reported, but is no reason to poll the others less often.
        for each in faults:
            self._backoff.report(each)
        return not faults

    def _read(self, imap: Imap, folder: str, keep: _Keep) -> None:
        with self._runtime.store.read() as session:
            cursor = session.get(Cursor, (self._mailbox.address, folder))
            place = Place(cursor.uidvalidity, cursor.uid) if cursor else None
        stored = 0
        try:
            for fetched in imap.new_mail(folder, place):
                with self._runtime.store.write() as session:
                    stored += keep(session, folder, fetched)
                    session.merge(self._cursor(folder, fetched.place))
                if not self._runtime.goes_on():
                    break
        except Unfetchable as error:
            self._count_failure(folder, error)
            raise
        if stored:
            log.info("%s: %d new in %s", self._mailbox.address, stored, folder)

    def _keep_mail(self, session: Session, folder: str, fetched: Fetched) -> bool:
        raw = RawMail(data=fetched.raw, headers_only=fetched.headers_only)
        return _add(session, self._new_row(folder, fetched.received_at), raw) is not None

    def _keep_copy(self, session: Session, folder: str, fetched: Fetched) -> bool:
        sent_at = fetched.received_at or self._runtime.now()
        return keep_copy(session, self._mailbox.address, fetched.raw, sent_at)

    def _count_failure(self, folder: str, error: Unfetchable) -> None:
        """A passing fault must not lose a mail, and a lasting one must not stall the folder."""
        with self._runtime.store.write() as session:
            cursor = session.get(Cursor, (self._mailbox.address, folder))
            failures = (cursor.failures if cursor else 0) + 1
            if failures < _TRIES_AT_ONE_MAIL:
                before = replace(error.place, uid=error.place.uid - 1)
                session.merge(self._cursor(folder, before, failures))
                return
            stub = self._new_row(folder, None)
            stub.digest, stub.state, stub.error = uuid4().hex, MailState.ERROR, str(error)
            session.add(stub)
            session.merge(self._cursor(folder, error.place))

    def _cursor(self, folder: str, place: Place, failures: int = 0) -> Cursor:
        return Cursor(
            mailbox=self._mailbox.address, folder=folder, failures=failures, **vars(place)
        )

    def _new_row(self, folder: str, received_at: datetime | None) -> StoredMail:
        now, address = self._runtime.now(), self._mailbox.address
        return StoredMail(
            mailbox=address, folder=folder, stored_at=now, received_at=received_at or now
        )


def import_mails(runtime: Runtime, mailbox: Mailbox, mails: Iterable[FileMail]) -> list[int]:
    """Store some mail in one transaction, and return the ids of what was not known yet."""
    with runtime.store.write() as session:
        added = [
            _add(
                session,
                StoredMail(mailbox=mailbox.address, stored_at=runtime.now()),
                RawMail(data=mail.raw, headers_only=mail.headers_only),
            )
            for mail in mails
        ]
    return [mail.id for mail in added if mail]


def _add(session: Session, mail: StoredMail, raw: RawMail) -> StoredMail | None:
    mail.digest = digest(raw.data)
    if session.scalar(select(StoredMail.id).where(StoredMail.digest == mail.digest)):
        return None
    mail.raw = raw
    session.add(mail)
    return mail
