"""What people made of the drafts that they reviewed."""

from dataclasses import dataclass

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from scambait.report.conversations import purpose
from scambait.store.states import AUTO, DraftKind, DraftState
from scambait.store.tables import Decision, Draft

_VERDICTS = {"approve": True, "reject": False, "redraft": False}
_TAKEN_BACK = ("unapprove", "edit", "candidate", "readdress")


@dataclass(frozen=True)
class Review:
    purpose: str
    approved: bool
    edited: bool


def load_reviews(session: Session) -> list[Review]:
    """The last verdict on each draft. One that is pending again has none."""
    decisions = (
        select(Draft.id, Draft.kind, Draft.intent, Decision.action)
        .join(Decision, Decision.draft_id == Draft.id)
        .where(Decision.action.in_([*_VERDICTS, *_TAKEN_BACK]), Decision.by != AUTO)
        .where(Draft.state != DraftState.PENDING, Draft.kind != DraftKind.BY_HAND)
        # To redraft one that had failed or been cancelled is no judgement of its text.
        .where(or_(Decision.action != "redraft", Draft.state == DraftState.SUPERSEDED))
        .order_by(Decision.id)
    )
    reviews: dict[int, Review] = {}
    edited: set[int] = set()
    for draft, kind, intent, action in session.execute(decisions):
        if action == "edit":
            edited.add(draft)
        if action in _VERDICTS:
            reviews[draft] = Review(purpose(kind, intent), _VERDICTS[action], draft in edited)
        else:
            reviews.pop(draft, None)
    return list(reviews.values())
