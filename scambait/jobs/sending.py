"""Send approved drafts through the gate, each at most once."""

import logging

from sqlalchemy.orm import Session

from scambait.config.mailbox import Mailbox
from scambait.jobs import outbox, threads
from scambait.jobs.approval import recall
from scambait.jobs.backoff import Backoff
from scambait.jobs.gate import Attempt, objection
from scambait.jobs.runtime import Runtime
from scambait.mail.compose import Outgoing, compose, new_message_id
from scambait.mail.servers import ServerError
from scambait.mail.smtp import Deferred, Rejected, Smtp, Uncertain, connect_smtp
from scambait.store.database import StoreError
from scambait.store.states import DraftKind, DraftState
from scambait.store.tables import Draft

log = logging.getLogger(__name__)

_NO_MAILBOX = "its mailbox is no longer in the config"


class Sender:
    """Only the process that holds the daemon's lock may make one."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._begun = False
        self._unrecorded: outbox.Ending | None = None
        self._holdups: dict[str, str] = {}
        self.backoffs = {
            address: Backoff(runtime, f"smtp {address}") for address in runtime.config.own_addresses
        }

    def send_approved(self) -> None:
        """The first pass puts every approved draft before the gate, as the config may be new.

        Later ones look only at what is due, and leave a mailbox at the first draft that holds up
        its queue: a flood can keep a thousand drafts waiting for days.
        """
        self._record()
        outbox.recover(self._runtime)
        thorough, self._begun, self._holdups = not self._begun, True, {}
        notes = {}
        for draft_id, address, note in outbox.queue(self._runtime, only_due=not thorough):
            if not self._runtime.goes_on():
                return
            if thorough or not (address in self._holdups or self._is_resting(address)):
                self._try(draft_id, address)
            elif self._holdups.get(address, note) != note:
                notes[draft_id] = self._holdups[address]
        outbox.annotate(self._runtime, notes)

    def _is_resting(self, address: str) -> bool:
        return address in self.backoffs and self.backoffs[address].waiting

    def _try(self, draft_id: int, address: str) -> None:
        mailbox = self._runtime.config.mailbox(address)
        if mailbox is None:
            self._holdups[address] = _NO_MAILBOX
            outbox.annotate(self._runtime, {draft_id: _NO_MAILBOX})
            return
        try:
            with self._runtime.store.write() as session:
                passed = self._pass_gate(session, draft_id, mailbox)
            if passed and not self._is_resting(mailbox.address):
                self._connect_and_send(draft_id, mailbox)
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

    def _connect_and_send(self, draft_id: int, mailbox: Mailbox) -> None:
        backoff, began = self.backoffs[mailbox.address], self._runtime.now()
        try:
            with connect_smtp(mailbox.smtp_server) as smtp:
                self._send(smtp, draft_id, mailbox)
        except ServerError as error:
            backoff.failed(error)
        except Uncertain:
            pass  # The draft reports it. No draft may be left whose sending would clear an error.
        else:
            backoff.worked()
            return
        backoff.make_up_for(self._runtime.now() - began)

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
            self._finish(draft_id, DraftState.UNKNOWN, f"{error}; {outbox.UNKNOWN_ADVICE}")
            raise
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
        if check.holds_up_queue:
            self._holdups[draft.thread.mailbox] = check.sentence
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
        self._unrecorded = outbox.Ending(draft_id, state, note, named_id)
        self._record()

    def _record(self) -> None:
        """If the disk is full, the server's answer is kept for the next pass."""
        if self._unrecorded:
            outbox.record(self._runtime, self._unrecorded)
            self._unrecorded = None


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
