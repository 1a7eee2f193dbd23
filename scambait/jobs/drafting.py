"""Write one draft, and store it."""

import logging
from collections.abc import Callable
from functools import cached_property

from sqlalchemy.orm import Session

from scambait.dialogue.brief import ModelSettings, Writes, Written
from scambait.dialogue.library import LibraryError
from scambait.edge.errors import ModelError
from scambait.jobs import briefing, threads
from scambait.jobs.approval import grant
from scambait.jobs.draft_queue import Task
from scambait.jobs.holds import draft_holds
from scambait.jobs.intent_library import LiveLibrary
from scambait.jobs.planning import Assignment, assign
from scambait.jobs.recalling import StoredMemory
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.store import ledger
from scambait.store.database import StoreError
from scambait.store.states import AUTO, UNSENT, DraftKind, DraftState, MailState
from scambait.store.tables import Draft, StoredMail, Thread

log = logging.getLogger(__name__)


def load_writer(settings: ModelSettings) -> Writes:
    log.info("loading the model (the first use downloads about 1.3 GB)")
    from scambait.dialogue.writer import Writer  # torch takes seconds to import

    return Writer(settings)


class Drafter:
    def __init__(
        self, runtime: Runtime, load: Callable[[ModelSettings], Writes] = load_writer
    ) -> None:
        self._runtime = runtime
        self._load = load
        self._memory = StoredMemory(runtime.store)
        self.library = LiveLibrary(runtime)

    @cached_property
    def _writer(self) -> Writes:
        return self._load(self._runtime.config.model.settings)

    def prepare(self) -> Writes:
        return self._writer

    def do(self, task: Task) -> None:
        """A mail that this fails on is set aside, unless the fault is not the mail's."""
        try:
            if draft := self.draft(task):
                holds = f", held for {', '.join(draft.holds)}" if draft.holds else ""
                log.info("draft %d for mail %d: %s%s", draft.id, task.mail_id, draft.state, holds)
        except (ModelError, LibraryError, StoreError):
            raise
        except Exception as error:
            self._runtime.set_aside(task.mail_id, MailState.ENGAGED, error)

    def rest(self, *, for_good: bool = False) -> None:
        """In this process, the model stays loaded."""

    def draft(self, task: Task, intent: str | None = None, *, anew: bool = False) -> Draft | None:
        """None if the thread moved on while the model wrote.

        With `anew`, a person asks for another draft in place of any unsent one.
        """
        runtime, library = self._runtime, self.library.current()
        with runtime.store.read() as session:
            mail = session.get_one(StoredMail, task.mail_id)
            job = assign(runtime, library, self._memory, mail, task.kind, intent)
        written = self._writer.write(job.brief, runtime.rng)
        with runtime.store.write() as session:
            mail = session.get_one(StoredMail, task.mail_id)
            thread = session.get_one(Thread, mail.thread_id)
            if not _still_wanted(thread, mail, task.kind, anew):
                return None
            for old in thread.drafts:
                if old.state in UNSENT and old.mail_id <= mail.id:
                    threads.give_up(old, DraftState.SUPERSEDED, "it was drafted anew")
            mail.state = MailState.DRAFTED
            draft = self._new_draft(thread, mail, task.kind, job, written)
            draft.holds = list(draft_holds(session, runtime.config, mail, job.brief.asks, written))
            thread.drafts.append(draft)
            if thread.closed_because:
                threads.close(thread, thread.closed_because)
            elif not (anew or draft.holds) and self._is_automatic(session, draft):
                grant(runtime, draft, AUTO)
        return draft

    def _is_automatic(self, session: Session, draft: Draft) -> bool:
        config = self._runtime.config
        first_contact = not ledger.has_answered(session, draft.address)
        mailbox = briefing.mailbox_of(config, draft.thread)
        return config.sends_by_itself(mailbox, first_contact=first_contact)

    def _new_draft(
        self, thread: Thread, mail: StoredMail, kind: DraftKind, job: Assignment, written: Written
    ) -> Draft:
        recipient = thread.recipient if kind == DraftKind.NUDGE else mail.recipient
        assert recipient
        return Draft(
            mail_id=mail.id,
            kind=kind,
            state=DraftState.PENDING,
            created_at=self._runtime.now(),
            recipient=recipient,
            address=canonical(recipient),
            subject=briefing.safe_subject(self._runtime.config, thread, mail),
            body=written.text,
            written=written.text,
            runners_up=written.runners_up,
            intent=job.plan.intent.name,
            why=job.plan.why,
            exemplar=written.exemplar,
            frames=written.frames,
            source=written.source,
            confidence=written.confidence,
        )


def _still_wanted(thread: Thread, mail: StoredMail, kind: DraftKind, anew: bool) -> bool:
    if mail.erased_at:
        return False
    if kind == DraftKind.NUDGE:
        quiet = mail.state == MailState.DRAFTED and thread.mails[-1] is mail
        return quiet and not threads.has_had(thread, mail.id, kind)
    return not threads.has_had(thread, mail.id, kind) if anew else mail.state == MailState.ENGAGED
