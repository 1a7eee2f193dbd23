"""Send approved drafts through the gate, each at most once."""

import logging
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.config.mailbox import Mailbox
from scambait.jobs import threads
from scambait.jobs.approval import recall
from scambait.jobs.backoff import Backoff, doubled
from scambait.jobs.gate import Attempt, objection
from scambait.jobs.runtime import Runtime
from scambait.mail.compose import Outgoing, compose, new_message_id
from scambait.mail.servers import ServerError
from scambait.mail.smtp import Deferred, Rejected, Smtp, Uncertain, connect_smtp
from scambait.store.database import StoreError
from scambait.store.states import DraftKind, DraftState
from scambait.store.tables import Correspondent, Draft, Thread

log = logging.getLogger(__name__)

_FIRST_DEFERRAL = timedelta(minutes=5)
_LONGEST_DEFERRAL = timedelta(hours=6)
_UNKNOWN_ADVICE = "see whether it arrived, then use `drafts resolve`"


class Sender:
    """Only the process that holds the daemon's lock may make one."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._begun = False
        self.backoffs = {
            address: Backoff(runtime, f"smtp {address}") for address in runtime.config.own_addresses
        }

    def send_approved(self) -> None:
        """The first pass puts every approved draft before the gate, as the config may be new.

        Later ones look only at what is due.
        """
        self._mark_interrupted()
        now = self._runtime.now()
        queue = (
            select(Draft.id, Thread.mailbox)
            .join(Draft.thread)
            .outerjoin(Correspondent, Correspondent.address == Draft.address)
            .where(Draft.state == DraftState.APPROVED)
            .order_by(Correspondent.answered_at.is_(None), Draft.send_at, Draft.id)
        )
        with self._runtime.store.read() as session:
            rows = session.execute(
                queue.where(Draft.send_at <= now) if self._begun else queue
            ).all()
        self._begun = True
        for draft_id, address in rows:
            if not self._runtime.goes_on():
                return
            try:
                self._try(draft_id, self._runtime.config.mailbox(address))
            except StoreError:
                raise
            except Exception as error:
                self._set_aside(draft_id, error)

    def _set_aside(self, draft_id: int, error: Exception) -> None:
        log.error("draft %d is set aside: %s", draft_id, type(error).__name__)
        with self._runtime.store.write() as session:
            draft = session.get_one(Draft, draft_id)
            if draft.state == DraftState.APPROVED:
                threads.give_up(draft, DraftState.FAILED, repr(error))

    def _mark_interrupted(self) -> None:
        """No send is under way here, so a draft that says `sending` was cut off."""
        with self._runtime.store.write() as session:
            for draft in session.scalars(select(Draft).where(Draft.state == DraftState.SENDING)):
                draft.state = DraftState.UNKNOWN
                draft.note = f"sending was interrupted; {_UNKNOWN_ADVICE}"
                log.warning("draft %d: %s", draft.id, draft.note)

    def _try(self, draft_id: int, mailbox: Mailbox | None) -> None:
        with self._runtime.store.write() as session:
            if mailbox is None:
                session.get_one(Draft, draft_id).note = "its mailbox is no longer in the config"
                return
            backoff = self.backoffs[mailbox.address]
            if not self._pass_gate(session, draft_id, mailbox) or backoff.waiting:
                return
        try:
            with connect_smtp(mailbox.smtp_server) as smtp:
                self._send(smtp, draft_id, mailbox)
        except ServerError as error:
            backoff.failed(error)
        else:
            backoff.worked()

    def _send(self, smtp: Smtp, draft_id: int, mailbox: Mailbox) -> None:
        # Logging in took time, so the gate is asked again.
        with self._runtime.store.write() as session:
            if not (attempt := self._pass_gate(session, draft_id, mailbox)):
                return
            draft, raw = attempt.draft, _begin(attempt)
        try:
            named_id = smtp.send(mailbox.address, draft.recipient, raw)
        except ServerError as error:
            self._finish(draft_id, DraftState.APPROVED, str(error))
            raise
        except Deferred as error:
            self._finish(draft_id, DraftState.APPROVED, f"the server deferred it: {error}")
        except Rejected as error:
            self._finish(draft_id, DraftState.FAILED, f"the server refused it: {error}")
        except Uncertain as error:
            self._finish(draft_id, DraftState.UNKNOWN, f"{error}; {_UNKNOWN_ADVICE}")
        else:
            self._finish(draft_id, DraftState.SENT, None, named_id)

    def _pass_gate(self, session: Session, draft_id: int, mailbox: Mailbox) -> Attempt | None:
        draft = session.get_one(Draft, draft_id)
        if draft.state != DraftState.APPROVED:
            return None
        attempt = Attempt(session, self._runtime.config, mailbox, draft, self._runtime.now())
        check = objection(attempt)
        if check is None:
            return attempt
        if check.code == "not_due" or draft.note == check.sentence:
            return None
        match check.outcome:
            case "wait":
                draft.note = check.sentence
            case "recall":
                recall(draft, check.sentence)
            case "supersede":
                threads.give_up(draft, DraftState.SUPERSEDED, check.sentence)
            case "cancel":
                threads.give_up(draft, DraftState.CANCELLED, check.sentence)
            case "close":
                threads.close(draft.thread, check.code)
        log.info("draft %d is %s, not sent: %s", draft.id, draft.state, check.sentence)
        return None

    def _finish(
        self, draft_id: int, state: DraftState, note: str | None, named_id: str | None = None
    ) -> None:
        with self._runtime.store.write() as session:
            draft = session.get_one(Draft, draft_id)
            draft.state, draft.note = state, note
            if named_id and named_id != draft.message_id:
                draft.provider_id = named_id
            if state == DraftState.APPROVED:
                delay = doubled(_FIRST_DEFERRAL, draft.deferrals, _LONGEST_DEFERRAL)
                draft.send_at, draft.deferrals = self._runtime.now() + delay, draft.deferrals + 1
            if state in (DraftState.APPROVED, DraftState.FAILED):
                draft.sent_at, draft.unfiled = None, False
        level = logging.INFO if state == DraftState.SENT else logging.WARNING
        log.log(level, "draft %d to %s: %s", draft_id, draft.recipient, note or state)


def _begin(attempt: Attempt) -> bytes:
    """Record the mail as gone before the server hears of it."""
    draft, mailbox = attempt.draft, attempt.mailbox
    persona = attempt.config.persona_of(mailbox)
    draft.message_id = draft.message_id or new_message_id(mailbox.address)
    cited = [*draft.mail.cites, draft.mail.message_id]
    if draft.kind == DraftKind.NUDGE:
        ours = threads.our_replies(draft.thread)[-1]
        cited.append(ours.provider_id or ours.message_id)
    draft.outgoing = compose(
        Outgoing(
            sender=mailbox.address,
            sender_name=persona.name,
            recipient=draft.recipient,
            subject=draft.subject,
            text=attempt.letter,
            date=attempt.now.astimezone(persona.zone),
            message_id=draft.message_id,
            in_reply_to=cited[-1],
            references=[each for each in cited if each],
            auto_submitted=attempt.config.auto_submitted,
        )
    )
    draft.first_contact, draft.unfiled = attempt.first_contact, mailbox.save_sent
    draft.state, draft.sent_at = DraftState.SENDING, attempt.now
    draft.thread.recipient, draft.thread.address = draft.recipient, draft.address
    return draft.outgoing
