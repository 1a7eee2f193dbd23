"""Write a draft for each engaged mail."""

import logging
from collections.abc import Callable
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.dialogue.brief import Brief, ModelSettings, Writes, Written
from scambait.dialogue.library import LibraryError, find_intent
from scambait.dialogue.planner import Plan, plan
from scambait.edge.errors import ModelError
from scambait.jobs import briefing, threads
from scambait.jobs.approval import grant
from scambait.jobs.backoff import Backoff
from scambait.jobs.holds import draft_holds
from scambait.jobs.intent_library import LiveLibrary
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.mail.excerpt import excerpt
from scambait.store import ledger
from scambait.store.database import StoreError
from scambait.store.states import AUTO, UNSENT, DraftState, MailState
from scambait.store.tables import Draft, StoredMail, Thread

log = logging.getLogger(__name__)


def load_writer(settings: ModelSettings) -> Writes:
    log.info("loading the model (the first use downloads about 800 MB)")
    from scambait.dialogue.writer import Writer  # torch takes seconds to import

    return Writer(settings)


class Drafter:
    def __init__(
        self, runtime: Runtime, load: Callable[[ModelSettings], Writes] = load_writer
    ) -> None:
        self._runtime = runtime
        self._load = load
        self.library = LiveLibrary(runtime)
        self.backoff = Backoff(runtime, "model")

    @cached_property
    def _writer(self) -> Writes:
        writer = self._load(self._runtime.config.model.settings)
        self.backoff.worked()
        return writer

    def draft_engaged(self) -> bool:
        """False if mail is left waiting for the model or the library."""
        try:
            self.library.current()
            while not self._runtime.stopping.is_set() and (mail_id := self._next()):
                if self.backoff.waiting:
                    return False
                self._draft_or_set_aside(mail_id)
        except ModelError as error:
            self.backoff.failed(error)
            return False
        except LibraryError:  # the library has logged its fault
            return False
        return True

    def draft(self, mail_id: int, intent: str | None = None, *, anew: bool = False) -> Draft | None:
        """None if the thread moved on while the model wrote.

        With `anew`, a person asks for another draft in place of any unsent one.
        """
        chosen, brief, asks = self._prepare(mail_id, intent)
        written = self._writer.write(brief, self._runtime.rng)
        with self._runtime.store.write() as session:
            mail = session.get_one(StoredMail, mail_id)
            thread = session.get_one(Thread, mail.thread_id)
            unanswered = threads.last_answered(thread) < mail.id
            still_wanted = unanswered if anew else mail.state == MailState.ENGAGED
            if not still_wanted:
                return None
            for old in thread.drafts:
                if old.state in UNSENT and old.mail_id <= mail.id:
                    threads.give_up(old, DraftState.SUPERSEDED, "it was drafted anew")
            mail.state = MailState.DRAFTED
            draft = self._new_draft(thread, mail, chosen, written)
            draft.holds = list(draft_holds(session, self._runtime.config, mail, asks, written))
            thread.drafts.append(draft)
            if thread.closed_because:
                threads.close(thread, thread.closed_because)
            elif not (anew or draft.holds) and self._is_automatic(session, draft):
                grant(self._runtime, draft, AUTO)
        return draft

    def _prepare(self, mail_id: int, intent: str | None) -> tuple[Plan, Brief, list[str]]:
        library = self.library.current()
        with self._runtime.store.read() as session:
            mail = session.get_one(StoredMail, mail_id)
            thread = session.get_one(Thread, mail.thread_id)
            asks = briefing.open_asks(thread, mail)
            if intent:
                chosen = Plan(find_intent(library, intent), "chosen by a person")
            else:
                earlier = [reply.intent for reply in threads.our_replies(thread)]
                chosen = plan(library, asks, earlier, self._runtime.rng)
            brief = Brief(
                context=excerpt(mail.text, with_sums=True),
                intent=chosen.intent.name,
                exemplars=chosen.intent.exemplars,
                sources=briefing.sources_for(self._runtime.config, thread, mail),
                used_exemplars=[draft.exemplar for draft in thread.drafts],
            )
        return chosen, brief, asks

    def _is_automatic(self, session: Session, draft: Draft) -> bool:
        config = self._runtime.config
        first_contact = not ledger.has_answered(session, draft.address)
        mailbox = briefing.mailbox_of(config, draft.thread)
        return config.sends_by_itself(mailbox, first_contact=first_contact)

    def _next(self) -> int | None:
        """Live threads come before first contacts."""
        engaged = select(StoredMail.id).where(StoredMail.state == MailState.ENGAGED)
        with self._runtime.store.read() as session:
            return session.scalar(
                engaged.order_by(StoredMail.proves.is_(None), StoredMail.id).limit(1)
            )

    def _draft_or_set_aside(self, mail_id: int) -> None:
        try:
            if draft := self.draft(mail_id):
                holds = f", held for {', '.join(draft.holds)}" if draft.holds else ""
                log.info("draft %d for mail %d: %s%s", draft.id, mail_id, draft.state, holds)
        except (ModelError, LibraryError, StoreError):
            raise
        except Exception as error:
            self._runtime.set_aside(mail_id, MailState.ENGAGED, error)

    def _new_draft(self, thread: Thread, mail: StoredMail, chosen: Plan, written: Written) -> Draft:
        assert mail.recipient
        return Draft(
            mail_id=mail.id,
            state=DraftState.PENDING,
            created_at=self._runtime.now(),
            recipient=mail.recipient,
            address=canonical(mail.recipient),
            subject=briefing.safe_subject(self._runtime.config, thread, mail),
            body=written.text,
            written=written.text,
            runners_up=written.runners_up,
            intent=chosen.intent.name,
            why=chosen.why,
            exemplar=written.exemplar,
            frames=written.frames,
            source=written.source,
            confidence=written.confidence,
        )
