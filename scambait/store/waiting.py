"""Who is waiting on whom."""

from sqlalchemy import ColumnElement, case, func, select

from scambait.store.states import DraftState, MailState
from scambait.store.tables import Draft, StoredMail, Thread


def waiting_on() -> ColumnElement[str]:
    """For a query of threads: `reviewer`, `daemon`, `scammer` or `nobody`."""
    is_last = Draft.id.in_(select(func.max(Draft.id)).group_by(Draft.thread_id))

    def has_draft(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
        return Thread.id.in_(select(Draft.thread_id).where(*conditions))

    def has_mail(*states: MailState) -> ColumnElement[bool]:
        return Thread.id.in_(select(StoredMail.thread_id).where(StoredMail.state.in_(states)))

    return case(
        (Thread.closed_because.is_not(None), "nobody"),
        (has_draft(Draft.state.in_((DraftState.PENDING, DraftState.UNKNOWN))), "reviewer"),
        (has_draft(Draft.state.in_((DraftState.APPROVED, DraftState.SENDING))), "daemon"),
        (has_mail(MailState.ENGAGED), "daemon"),
        (has_mail(MailState.HELD, MailState.ERROR), "reviewer"),
        (has_draft(Draft.state == DraftState.FAILED, is_last), "reviewer"),
        (has_draft(Draft.state == DraftState.SENT), "scammer"),
        else_="nobody",
    )
