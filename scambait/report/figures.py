"""The headline figures. The page defines each one, so change it with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from scambait.intel.exports import Finding
from scambait.report.conversations import Conversation
from scambait.report.reviews import Review


@dataclass(frozen=True)
class Rate:
    count: int
    of: int

    @property
    def share(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def percent(self) -> str:
        """Rounding never turns some into none, or most into all."""
        if not self.of:
            return "–"
        if self.count in (0, self.of):
            return f"{self.count / self.of:.0%}"
        return f"{min(max(self.count / self.of, 0.01), 0.99):.0%}"


@dataclass(frozen=True)
class Headline:
    threads: int
    replies: Rate
    answers: Rate
    approvals: Rate
    edited: int
    median_turns: float | None
    most_turns: int
    days: float
    median_days: float | None
    indicators: int
    unconfirmed: int

    def record(self) -> dict[str, float | None]:
        """These keys are public."""
        return {
            "threads": self.threads,
            "threads_written_to": self.replies.of,
            "threads_answered": self.replies.count,
            "reply_rate": _rounded(self.replies.share),
            "mails_sent": self.answers.of,
            "mails_answered": self.answers.count,
            "answer_rate": _rounded(self.answers.share),
            "drafts_reviewed": self.approvals.of,
            "drafts_approved": self.approvals.count,
            "approval_rate": _rounded(self.approvals.share),
            "median_turns": self.median_turns,
            "most_turns": self.most_turns,
            "days_kept_busy": _rounded(self.days),
            "median_days_kept_busy": _rounded(self.median_days),
            "indicators": self.indicators,
            "indicators_unconfirmed": self.unconfirmed,
        }


def headline(
    conversations: Sequence[Conversation], reviews: Sequence[Review], indicators: Sequence[Finding]
) -> Headline:
    answered = [each for each in conversations if each.turns]
    turns, days = [each.turns for each in answered], [each.days for each in answered]
    approved = [review for review in reviews if review.approved]
    return Headline(
        threads=len(conversations),
        replies=Rate(len(answered), sum(bool(each.sent) for each in conversations)),
        answers=Rate(sum(turns), sum(len(each.sent) for each in conversations)),
        approvals=Rate(len(approved), len(reviews)),
        edited=sum(review.edited for review in approved),
        median_turns=median(turns) if turns else None,
        most_turns=max(turns, default=0),
        days=sum(days),
        median_days=median(days) if days else None,
        indicators=len(indicators),
        unconfirmed=sum(each.unconfirmed for each in indicators),
    )


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 4)
