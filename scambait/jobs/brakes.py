"""Pause all sending, or block an address."""

from sqlalchemy import select

from scambait.jobs import threads
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import record
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical, usable
from scambait.store import ledger
from scambait.store.states import UNSENT, DraftState, MailState
from scambait.store.switches import PAUSED, put_setting
from scambait.store.tables import Draft, StoredMail


def set_paused(runtime: Runtime, paused: bool) -> None:
    with runtime.store.write() as session:
        put_setting(session, PAUSED, paused)
        record(session, runtime, "pause" if paused else "resume", "")


def block_entry(typed: str) -> str | None:
    """The canonical form of an address or an `@domain`; None for anything else."""
    typed = typed.strip().removeprefix("<").removesuffix(">")
    if typed.startswith("@"):
        return canonical(f"any{typed}").removeprefix("any") if usable(f"any{typed}") else None
    return canonical(typed) if usable(typed) else None


def block(runtime: Runtime, entry: str) -> int:
    """Return the number of drafts that the block cancelled."""
    with runtime.store.write() as session:
        ledger.correspondent(session, entry).blocked_at = runtime.now()
        record(session, runtime, "block", entry)
        unsent = session.scalars(select(Draft).where(Draft.state.in_(UNSENT))).all()
        cancelled = [draft for draft in unsent if ledger.is_blocked(session, draft.address)]
        for draft in cancelled:
            threads.give_up(draft, DraftState.CANCELLED, "the recipient is blocked")
        waiting = StoredMail.state.in_((MailState.HELD, MailState.ENGAGED))
        for mail in session.scalars(select(StoredMail).where(waiting)).all():
            if mail.recipient and ledger.is_blocked(session, canonical(mail.recipient)):
                mail.state, mail.reasons = MailState.IGNORED, ["blocked", *mail.reasons]
    return len(cancelled)


def unblock(runtime: Runtime, entry: str) -> None:
    with runtime.store.write() as session:
        row = ledger.correspondent(session, entry)
        if row.blocked_at is None:
            raise Refusal(f"{entry} is not on the block list")
        row.blocked_at = None
        record(session, runtime, "unblock", entry)
