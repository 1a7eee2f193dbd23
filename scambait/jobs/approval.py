"""Approve a draft, or take the approval back."""

from scambait.jobs.briefing import mailbox_of
from scambait.jobs.pacing import send_time
from scambait.jobs.runtime import Runtime
from scambait.store.states import DraftState
from scambait.store.tables import Draft


def grant(runtime: Runtime, draft: Draft, by: str) -> None:
    config, now = runtime.config, runtime.now()
    zone = config.persona_of(mailbox_of(config, draft.thread)).zone
    draft.state, draft.note = DraftState.APPROVED, None
    draft.approved_by, draft.approved_at = by, now
    draft.send_at, draft.deferrals = send_time(now, config.pacing, zone, runtime.rng), 0


def recall(draft: Draft, note: str | None = None) -> None:
    draft.state, draft.note = DraftState.PENDING, note
    draft.approved_by = draft.approved_at = draft.send_at = None
