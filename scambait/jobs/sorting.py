"""Triage stored mail: read it, place it in a thread, and record the verdict."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.jobs import threads
from scambait.jobs.opening import Opened, load_detector, open_mail
from scambait.jobs.runtime import Runtime
from scambait.jobs.sent_folder import match_copies
from scambait.mail.addresses import canonical
from scambait.mail.language import release_model
from scambait.mail.message import Mail
from scambait.mail.signature import signed_name
from scambait.store import ledger
from scambait.store.database import StoreError
from scambait.store.states import MailState
from scambait.store.tables import StoredMail
from scambait.triage.case import Situation
from scambait.triage.rules import judge

log = logging.getLogger(__name__)


class Sorter:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._detector = load_detector(runtime.config)

    def sort_new(self) -> None:
        with self._runtime.store.read() as session:
            new = select(StoredMail.id).where(StoredMail.state == MailState.NEW)
            ids = session.scalars(new.order_by(StoredMail.id)).all()
        for mail_id in ids:
            if not self._runtime.goes_on():
                return
            if mail := self.sort(mail_id):
                log.info("mail %d: %s (%s)", mail.id, mail.state, ", ".join(mail.reasons))
        match_copies(self._runtime)
        release_model()  # an idle daemon has no use for it

    def sort(self, mail_id: int) -> StoredMail | None:
        """None if the mail was set aside."""
        config, store = self._runtime.config, self._runtime.store
        try:
            with store.read() as session:
                row = session.get_one(StoredMail, mail_id)
                raw, mailbox = row.raw, config.mailbox(row.mailbox)
            assert raw
            # An imported file can carry any Authentication-Results.
            authserv_id = mailbox.authserv_id if mailbox and row.folder else None
            opened = open_mail(
                config, raw.data, headers_only=raw.headers_only, authserv_id=authserv_id
            )
            match_copies(self._runtime, only=opened.mail.references)
            with store.write() as session:
                row = session.get_one(StoredMail, mail_id)
                if row.state == MailState.NEW:
                    self._record(session, row, opened)
                return row
        except StoreError:
            raise
        except Exception as error:
            self._runtime.set_aside(mail_id, MailState.NEW, error)
            return None

    def _record(self, session: Session, row: StoredMail, opened: Opened) -> None:
        now, mail = self._runtime.now(), opened.mail
        standing = threads.find_standing(session, row.mailbox, mail)
        row.received_at = row.received_at or min(mail.date or now, now)
        too_old = now - row.received_at > timedelta(days=self._runtime.config.limits.backlog_days)
        _describe(row, mail)
        situation = _situation(session, row, opened, standing)
        judgement = judge(mail, replace(situation, too_old=too_old), self._detector)

        row.judged_at, row.verdict, row.error = now, judgement.verdict, None
        row.reasons, row.scam_score = list(judgement.reasons), judgement.scam_score
        row.holds = [*opened.holds, *_holds(row, mail)]
        row.private_terms = list(opened.private_terms)
        row.thread = standing.thread
        row.proves = standing.cited.address if standing.cited else None

        if judgement.verdict == "engage":
            threads.engage(session, row, now)
        elif judgement.verdict == "hold":
            row.state = MailState.HELD
            threads.supersede_before(row)
        else:
            row.state = MailState.IGNORED
        for ending in ("stop_request", "repeating"):
            if standing.thread and ending in judgement.reasons:
                threads.close(standing.thread, ending)
        for draft in threads.bounced(session, mail):
            ledger.correspondent(session, draft.address).dead_at = now
            threads.close(draft.thread, "bounce")


def _situation(
    session: Session, row: StoredMail, opened: Opened, standing: threads.Standing
) -> Situation:
    mail, thread, cited = opened.mail, standing.thread, standing.cited
    address = canonical(mail.recipient or "")
    involved = [canonical(each) for each in (mail.recipient, mail.sender) if each]
    talking = (
        thread and threads.our_replies(thread) and ledger.has_answered(session, thread.address)
    )
    return replace(
        opened.situation,
        blocked=any(ledger.is_blocked(session, each) for each in involved),
        dead=ledger.is_dead(session, address),
        follow_up=bool(cited or talking),
        first_answer=bool(cited and not ledger.has_answered(session, cited.address)),
        thread_closed=bool(thread and thread.closed_because),
        unproven=not (cited and cited.address == address)
        and ledger.has_had_its_one_mail(session, address),
        answered_elsewhere=not thread
        and threads.answered_elsewhere(session, row, opened.situation.own_addresses),
        repeating=bool(thread and threads.keeps_repeating(thread, row)),
    )


def _describe(row: StoredMail, mail: Mail) -> None:
    row.sender, row.recipient, row.other_address = mail.sender, mail.recipient, mail.other_address
    row.address = mail.recipient and canonical(mail.recipient)
    row.subject, row.text, row.language = mail.subject, mail.text, mail.language
    row.message_id, row.cites = mail.message_id, list(mail.references)
    row.attachments = list(mail.attachments)
    row.fingerprint, row.signed = threads.fingerprint(mail.text), signed_name(mail)


def _holds(row: StoredMail, mail: Mail) -> Iterator[str]:
    if row.folder is None:
        yield "imported"
    if mail.recipient_source == "body":
        yield "address_in_body"
    if mail.recipient_source == "from" and mail.other_address:
        yield "write_elsewhere"
