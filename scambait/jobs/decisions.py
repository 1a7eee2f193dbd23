"""A person's action on one row: find it, check its state, and record who did what."""

import getpass
import os
from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from scambait.jobs import threads
from scambait.jobs.briefing import Refusal
from scambait.jobs.runtime import Runtime
from scambait.mail.message import Mail
from scambait.store.states import DraftKind
from scambait.store.tables import Decision, Draft, StoredIndicator, StoredMail, Thread
from scambait.triage.features import wording

Row = TypeVar("Row", Draft, StoredIndicator, StoredMail, Thread)
_NOUNS = {Draft: "draft", StoredIndicator: "indicator", StoredMail: "mail", Thread: "thread"}
_LARGEST_ID = 2**63 - 1

JUDGED_SCAM = "engage"
JUDGED_HONEST = "honest"


def operator() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return f"uid {os.getuid()}"


def find(session: Session, kind: type[Row], row_id: int) -> Row:
    row = session.get(kind, row_id) if 0 < row_id <= _LARGEST_ID else None
    if row is None:
        raise Refusal(f"there is no {_NOUNS[kind]} {row_id}")
    return row


def require_state(row: Draft | StoredMail, states: Sequence[str]) -> None:
    if row.state not in states:
        raise Refusal(f"{_NOUNS[type(row)]} {row.id} is {row.state}, not {' or '.join(states)}")


def require_next_to_answer(thread: Thread, mail: StoredMail, kind: str = DraftKind.REPLY) -> None:
    require_body(mail)
    if newer := threads.newer_mail(mail):
        raise Refusal(f"mail {newer.id} came later in the thread; answer or ignore that one")
    if threads.has_had(thread, mail.id, kind):
        raise Refusal(f"mail {mail.id} has had a {kind}")


def require_body(mail: StoredMail) -> None:
    if mail.erased_at:
        raise Refusal(f"the body of mail {mail.id} has been erased")


def record(
    session: Session, runtime: Runtime, action: str, about: Draft | StoredMail | str
) -> None:
    decision = Decision(at=runtime.now(), by=operator(), action=action)
    if isinstance(about, Draft):
        decision.draft_id, decision.detail = about.id, about.body
    elif isinstance(about, StoredMail):
        decision.mail_id = about.id
    else:
        decision.detail = about
    session.add(decision)


def labelled_mail(session: Session) -> list[tuple[str, bool]]:
    """For the detector: each mail that a person judged, and whether they last called it a scam."""
    rows = session.execute(
        select(StoredMail.subject, StoredMail.text, Decision.action)
        .join(Decision, Decision.mail_id == StoredMail.id)
        .where(Decision.action.in_((JUDGED_SCAM, JUDGED_HONEST)), StoredMail.proves.is_(None))
        .where(StoredMail.erased_at.is_(None))
        .order_by(Decision.id)
    )
    return list(
        {
            wording(Mail(subject, text=text)): action == JUDGED_SCAM
            for subject, text, action in rows
        }.items()
    )
