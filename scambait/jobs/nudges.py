"""Find the scammers who have answered before and gone quiet."""

from datetime import timedelta

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import aliased

from scambait.jobs.runtime import Runtime
from scambait.store.states import DraftKind, DraftState, MailState
from scambait.store.tables import Correspondent, Draft, StoredMail, Thread


def mails_to_nudge(runtime: Runtime, max_crashes: int) -> list[int]:
    """The last mail of each silent thread. A silence gets one draft, whatever becomes of it."""
    config = runtime.config
    if not config.pacing.nudge_days:
        return []
    due = runtime.now() - timedelta(days=config.pacing.nudge_days)
    other, later = aliased(Draft), aliased(StoredMail)
    followed = or_(other.id > Draft.id, other.mail_id > Draft.mail_id)
    silent = (
        select(Draft.mail_id)
        .join(Draft.thread)
        .join(Draft.mail)
        .join(Correspondent, Correspondent.address == Draft.address)
        .where(
            Draft.state == DraftState.SENT,
            Draft.kind != DraftKind.NUDGE,
            # After a long outage, old threads are left in peace.
            Draft.sent_at.between(due - timedelta(days=config.limits.backlog_days), due),
            Thread.closed_because.is_(None),
            Thread.mailbox.in_(config.own_addresses),
            Correspondent.answered_at.is_not(None),
            Correspondent.blocked_at.is_(None),
            StoredMail.state == MailState.DRAFTED,
            StoredMail.crashes < max_crashes,
            ~exists().where(other.thread_id == Thread.id, followed),
            ~exists().where(later.thread_id == Thread.id, later.id > Draft.mail_id),
        )
    )
    with runtime.store.read() as session:
        return list(session.scalars(silent.order_by(Draft.sent_at)))
