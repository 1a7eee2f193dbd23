"""The sender's rows: the queue of approved drafts, and how each attempt ended."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select, update

from scambait.jobs.backoff import doubled
from scambait.jobs.runtime import Runtime
from scambait.store.states import DraftState
from scambait.store.tables import Correspondent, Draft, Thread

log = logging.getLogger(__name__)

UNKNOWN_ADVICE = "see whether it arrived, then use `drafts resolve`"
_FIRST_DEFERRAL = timedelta(minutes=5)
_LONGEST_DEFERRAL = timedelta(hours=6)


@dataclass(frozen=True)
class Ending:
    draft_id: int
    state: DraftState
    note: str | None
    named_id: str | None
    """The Message-ID in the server's answer."""


def queue(runtime: Runtime, *, only_due: bool) -> list[tuple[int, str, str | None]]:
    """Each approved draft's id, mailbox and note. Live threads come before first contacts."""
    approved = (
        select(Draft.id, Thread.mailbox, Draft.note)
        .join(Draft.thread)
        .outerjoin(Correspondent, Correspondent.address == Draft.address)
        .where(Draft.state == DraftState.APPROVED)
        .order_by(Correspondent.answered_at.is_(None), Draft.send_at, Draft.id)
    )
    if only_due:
        approved = approved.where(Draft.send_at <= runtime.now())
    with runtime.store.read() as session:
        return [(draft_id, mailbox, note) for draft_id, mailbox, note in session.execute(approved)]


def annotate(runtime: Runtime, notes: dict[int, str]) -> None:
    """Say why drafts wait, unless a person has acted on them meanwhile."""
    if not notes:
        return
    with runtime.store.write() as session:
        waiting = update(Draft).where(Draft.state == DraftState.APPROVED)
        for draft_id, note in notes.items():
            session.execute(waiting.where(Draft.id == draft_id).values(note=note))


def recover(runtime: Runtime) -> None:
    """Mend what a crash, or a clock that was set back, has left. No send may be under way."""
    with runtime.store.write() as session:
        for draft in session.scalars(select(Draft).where(Draft.state == DraftState.SENDING)):
            draft.state = DraftState.UNKNOWN
            draft.note = f"sending was interrupted; {UNKNOWN_ADVICE}"
            log.warning("draft %d: %s", draft.id, draft.note)
        now = runtime.now()
        ahead = select(Draft).where(Draft.state == DraftState.APPROVED, Draft.approved_at > now)
        for draft in session.scalars(ahead):
            assert draft.approved_at and draft.send_at
            draft.approved_at, draft.send_at = now, now + (draft.send_at - draft.approved_at)


def record(runtime: Runtime, ending: Ending) -> None:
    state = ending.state
    with runtime.store.write() as session:
        draft = session.get_one(Draft, ending.draft_id)
        draft.state, draft.note = state, ending.note
        if ending.named_id and ending.named_id != draft.message_id:
            draft.provider_id = ending.named_id
        if state == DraftState.APPROVED:
            delay = doubled(_FIRST_DEFERRAL, draft.deferrals, _LONGEST_DEFERRAL)
            draft.send_at, draft.deferrals = runtime.now() + delay, draft.deferrals + 1
        if state in (DraftState.APPROVED, DraftState.FAILED):
            draft.sent_at, draft.unfiled = None, False
    level = logging.INFO if state == DraftState.SENT else logging.WARNING
    log.log(level, "draft %d to %s: %s", draft.id, draft.recipient, ending.note or state)
