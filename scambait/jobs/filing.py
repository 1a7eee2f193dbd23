"""Keep the Sent folder and our own record in step."""

import logging

from sqlalchemy import and_, or_, select
from sqlalchemy.orm import undefer

from scambait.config.mailbox import Mailbox
from scambait.jobs.runtime import Runtime
from scambait.mail.imap import Imap
from scambait.store.states import DraftState
from scambait.store.tables import Draft, Thread

log = logging.getLogger(__name__)


def unfiled_drafts(runtime: Runtime, mailbox: str) -> list[Draft]:
    lacks_copy = and_(Draft.state == DraftState.SENT, Draft.unfiled)
    drafts = select(Draft).join(Draft.thread).options(undefer(Draft.outgoing))
    wanted = or_(lacks_copy, Draft.state == DraftState.UNKNOWN)
    with runtime.store.read() as session:
        return list(session.scalars(drafts.where(Thread.mailbox == mailbox, wanted)))


def file_sent(runtime: Runtime, mailbox: Mailbox, imap: Imap) -> None:
    """File what we sent. A copy that the provider filed settles a draft whose fate was unknown."""
    for draft in unfiled_drafts(runtime, mailbox.address):
        assert draft.message_id and draft.outgoing
        if not imap.is_in_sent(draft.message_id):
            if draft.state == DraftState.UNKNOWN:
                continue
            if mailbox.save_sent:
                imap.file_in_sent(draft.outgoing, draft.sent_at)
        with runtime.store.write() as session:
            row = session.get_one(Draft, draft.id)
            row.unfiled = False
            if row.state == DraftState.UNKNOWN:
                row.state, row.note = DraftState.SENT, None
                log.info("draft %d was sent: its copy is in the Sent folder", row.id)
