"""Store raw mail, from IMAP or from files, before anything else is done with it."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.config.mailbox import Mailbox
from scambait.jobs.backoff import Backoff
from scambait.jobs.filing import file_sent
from scambait.jobs.runtime import Runtime
from scambait.mail.digest import digest
from scambait.mail.files import FileMail
from scambait.mail.imap import Fetched, Imap, MissingFolder, Place, connect_imap
from scambait.mail.servers import ServerError
from scambait.store.states import MailState
from scambait.store.tables import Cursor, RawMail, StoredMail

log = logging.getLogger(__name__)


class Poller:
    def __init__(self, runtime: Runtime, mailbox: Mailbox) -> None:
        self._runtime = runtime
        self._mailbox = mailbox
        self.backoff = Backoff(runtime, f"imap {mailbox.address}")

    def poll(self) -> None:
        if self.backoff.waiting:
            return
        errors: list[ServerError] = []
        try:
            with connect_imap(self._mailbox.imap_server) as imap:
                for folder in self._mailbox.folders or imap.default_folders():
                    try:
                        self._read(imap, folder)
                    except MissingFolder as error:
                        errors.append(error)
                file_sent(self._runtime, self._mailbox.address, imap)
        except ServerError as error:
            errors.append(error)
        if errors:
            self.backoff.failed(errors[-1])
        else:
            self.backoff.worked()

    def _read(self, imap: Imap, folder: str) -> None:
        address = self._mailbox.address
        with self._runtime.store.read() as session:
            cursor = session.get(Cursor, (address, folder))
            place = Place(cursor.uidvalidity, cursor.uid) if cursor else None
        stored = 0
        for fetched in imap.new_mail(folder, place):
            with self._runtime.store.write() as session:
                stored += _add(session, *self._rows(fetched, folder)) is not None
                session.merge(Cursor(mailbox=address, folder=folder, **vars(fetched.place)))
            if self._runtime.stopping.is_set():
                break
        if stored:
            log.info("%s: %d new in %s", address, stored, folder)

    def _rows(self, fetched: Fetched, folder: str) -> tuple[StoredMail, RawMail]:
        mail = StoredMail(
            mailbox=self._mailbox.address,
            folder=folder,
            stored_at=self._runtime.now(),
            received_at=fetched.received_at or self._runtime.now(),
        )
        if fetched.error:
            where = f"UID {fetched.place.uid} of {folder} in {mail.mailbox}"
            mail.state = MailState.ERROR
            mail.error = f"the server would not hand over {where}: {fetched.error}"
            fetched = replace(fetched, raw=f"Subject: {where}\n\n".encode(), headers_only=False)
        return mail, RawMail(data=fetched.raw, headers_only=fetched.headers_only)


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
