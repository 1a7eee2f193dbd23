"""Work that nothing waits for."""

import logging
from datetime import timedelta

from sqlalchemy import select

from scambait.jobs.runtime import Runtime
from scambait.jobs.sightings import record_sightings
from scambait.store.erasing import erase_body
from scambait.store.states import MailState
from scambait.store.tables import StoredMail

log = logging.getLogger(__name__)

_BATCH = 100


def keep_up(runtime: Runtime) -> None:
    record_sightings(runtime)
    erase_old_ignored(runtime)


def erase_old_ignored(runtime: Runtime) -> None:
    """Ignored mail is mostly honest people's, and we have no use for it."""
    now = runtime.now()
    due = select(StoredMail).where(
        StoredMail.state == MailState.IGNORED,
        StoredMail.erased_at.is_(None),
        StoredMail.stored_at < now - timedelta(days=runtime.config.limits.keep_ignored_days),
    )
    while runtime.goes_on():
        with runtime.store.write() as session:
            mails = session.scalars(due.limit(_BATCH)).all()
            for mail in mails:
                erase_body(session, mail, now)
        if not mails:
            return
        log.info("erased the bodies of %d ignored mails", len(mails))
