"""What a person can do with a draft."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy.orm import Session

from scambait.dialogue.guards import failed_guards
from scambait.jobs import briefing, threads
from scambait.jobs.approval import grant, recall
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find, operator, record, require_next_to_answer, require_state
from scambait.jobs.draft_queue import Task
from scambait.jobs.drafting import Drafter
from scambait.jobs.gate import Attempt, objection
from scambait.jobs.holds import GUARD_CODES
from scambait.jobs.remembering import forget, remember
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.mail.plain import clean, tidy
from scambait.store.states import GIVEN_UP, UNSENT, DraftKind, DraftState
from scambait.store.tables import Draft

MAX_BODY_CHARS = 10_000


@contextmanager
def _acting(
    runtime: Runtime, draft_id: int, action: str, states: Sequence[str]
) -> Iterator[tuple[Session, Draft]]:
    with runtime.store.write() as session:
        draft = find(session, Draft, draft_id)
        require_state(draft, states)
        yield session, draft
        record(session, runtime, action, draft)


def approve(runtime: Runtime, draft_id: int, seen: tuple[str, str] | None = None) -> Draft:
    """`seen` is the recipient and body that the reviewer read, in case another has edited since."""
    with _acting(runtime, draft_id, "approve", UNSENT) as (session, draft):
        if seen and seen != (draft.recipient, draft.body):
            raise Refusal(f"draft {draft.id} was changed while you read it")
        grant(runtime, draft, operator())
        # The gate has the last word when sending. Asking it now tells the reviewer in time.
        mailbox = briefing.mailbox_of(runtime.config, draft.thread)
        check = objection(Attempt(session, runtime.config, mailbox, draft, runtime.now()))
        if check and check.outcome != "wait":
            raise Refusal(f"draft {draft.id} cannot be sent: {check.sentence}")
        remember(session, runtime.config, draft)
    return draft


def unapprove(runtime: Runtime, draft_id: int) -> Draft:
    with _acting(runtime, draft_id, "unapprove", [DraftState.APPROVED]) as (session, draft):
        recall(draft)
        forget(session, draft)
    return draft


def reject(runtime: Runtime, draft_id: int) -> Draft:
    with _acting(runtime, draft_id, "reject", [*UNSENT, DraftState.FAILED]) as (
        session,
        draft,
    ):
        threads.give_up(draft, DraftState.REJECTED, f"rejected by {operator()}")
        forget(session, draft)
    return draft


def edit(runtime: Runtime, draft_id: int, body: str) -> Draft:
    body = tidy(clean(body))
    if not 0 < len(body) <= MAX_BODY_CHARS:
        raise Refusal(f"a body has 1 to {MAX_BODY_CHARS:,} characters; the draft is unchanged")
    with _acting(runtime, draft_id, "edit", UNSENT) as (session, draft):
        _set_body(runtime, draft, body)
        remember(session, runtime.config, draft)
    return draft


def take_candidate(runtime: Runtime, draft_id: int, number: int) -> Draft:
    """The present body takes the runner-up's place, so the choice can be undone."""
    with _acting(runtime, draft_id, "candidate", UNSENT) as (_, draft):
        others = list(draft.runners_up)
        if not 1 <= number <= len(others):
            raise Refusal(f"draft {draft.id} has {len(others)} other candidates")
        body, others[number - 1] = others[number - 1], draft.body
        draft.runners_up = others
        _set_body(runtime, draft, body)
    return draft


def other_addresses(draft: Draft) -> list[str]:
    known = (draft.mail.recipient, draft.mail.other_address, draft.thread.recipient)
    return list(dict.fromkeys(a for a in known if a and canonical(a) != draft.address))


def readdress(runtime: Runtime, draft_id: int, recipient: str) -> Draft:
    """Only to an address that the mail or its thread names: we never write first."""
    with _acting(runtime, draft_id, "readdress", UNSENT) as (_, draft):
        offered = {canonical(address): address for address in other_addresses(draft)}
        if canonical(recipient) not in offered:
            choices = ", ".join(offered.values()) or "none"
            raise Refusal(f"the other addresses for draft {draft.id} are: {choices}")
        draft.address = canonical(recipient)
        draft.recipient = offered[draft.address]
        recall(draft)
    return draft


def redraft(runtime: Runtime, drafter: Drafter, draft_id: int, intent: str | None) -> Draft:
    with _acting(runtime, draft_id, "redraft", [*UNSENT, *GIVEN_UP]) as (session, draft):
        _require_answerable(draft)
        forget(session, draft)
        if draft.state == DraftState.APPROVED:
            recall(draft)  # or it could leave while the model writes
    if new := drafter.draft(Task(draft.mail_id, DraftKind(draft.kind)), intent, anew=True):
        return new
    raise Refusal(f"mail {draft.mail_id} was answered in the meantime")


def retry(runtime: Runtime, draft_id: int) -> Draft:
    """A failed or waiting draft is due at once. One that was given up goes back to review."""
    with _acting(runtime, draft_id, "retry", [DraftState.APPROVED, *GIVEN_UP]) as (_, draft):
        _require_answerable(draft)
        for other in draft.thread.drafts:
            if other is not draft and other.state in UNSENT:
                threads.give_up(other, DraftState.SUPERSEDED, f"draft {draft.id} was tried again")
        if draft.state in (DraftState.APPROVED, DraftState.FAILED):
            draft.state, draft.note, draft.send_at = DraftState.APPROVED, None, runtime.now()
        else:
            recall(draft)
    return draft


def resolve(runtime: Runtime, draft_id: int, *, sent: bool) -> Draft:
    action = "resolve sent" if sent else "resolve not sent"
    with _acting(runtime, draft_id, action, [DraftState.UNKNOWN]) as (_, draft):
        if sent:
            draft.state, draft.note = DraftState.SENT, None
        else:
            draft.sent_at, draft.unfiled = None, False
            recall(draft)
    return draft


def _set_body(runtime: Runtime, draft: Draft, body: str) -> None:
    sources = briefing.sources_for(runtime.config, draft.thread, draft.mail)
    kept = [code for code in draft.holds if code not in GUARD_CODES and code != "low_confidence"]
    draft.holds = kept + failed_guards(body, replace(sources, exemplar=draft.exemplar))
    draft.body, draft.confidence = body, None
    recall(draft)


def _require_answerable(draft: Draft) -> None:
    if draft.thread.closed_because:
        raise Refusal(f"thread {draft.thread_id} is closed; use `threads reopen` first")
    require_next_to_answer(draft.thread, draft.mail, draft.kind)
