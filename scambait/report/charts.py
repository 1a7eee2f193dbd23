"""The series that the page draws."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from scambait.report.conversations import Conversation
from scambait.report.figures import Rate
from scambait.report.reviews import Review

MAX_PERIODS = 12
# Each column's lower bound, and its label.
_TURNS = {1: "1", 2: "2", 3: "3", 4: "4–5", 6: "6–9", 10: "10–19", 20: "20+"}
_DAYS = {0: "<1", 1: "1–2", 2: "2–4", 4: "4–7", 7: "7–14", 14: "14–30", 30: "30+"}


@dataclass(frozen=True)
class Charts:
    period: str
    replies: dict[str, Rate]
    turns: dict[str, int]
    days: dict[str, int]
    approvals: dict[str, Rate]
    answers: dict[str, Rate]


def charts(conversations: Sequence[Conversation], reviews: Sequence[Review]) -> Charts:
    answered = [each for each in conversations if each.turns]
    period, replies = _reply_rates([each for each in conversations if each.sent])
    return Charts(
        period=period,
        replies=replies,
        turns=_histogram((each.turns for each in answered), _TURNS),
        days=_histogram((each.days for each in answered), _DAYS),
        approvals=_rates(
            (review.purpose for review in reviews if review.approved),
            (review.purpose for review in reviews),
        ),
        answers=_rates(
            (ours.purpose for each in answered for ours in each.answered),
            (ours.purpose for each in conversations for ours in each.sent),
        ),
    )


def _reply_rates(written_to: Sequence[Conversation]) -> tuple[str, dict[str, Rate]]:
    """By the week of our first mail, or by its month once the weeks are too many."""
    days = [each.sent[0].at.date() for each in written_to]
    period, label = "week", "%d %b %Y"
    starts = [day - timedelta(days=day.weekday()) for day in days]
    if len(set(starts)) > MAX_PERIODS:
        period, label = "month", "%b %Y"
        starts = [day.replace(day=1) for day in days]
    begun: Counter[date] = Counter(starts)
    answered = Counter(start for start, each in zip(starts, written_to, strict=True) if each.turns)
    latest = sorted(begun)[-MAX_PERIODS:]
    return period, {start.strftime(label): Rate(answered[start], begun[start]) for start in latest}


def _histogram(values: Iterable[float], columns: Mapping[int, str]) -> dict[str, int]:
    bounds = list(columns)
    counts = Counter(bisect_right(bounds, value) - 1 for value in values)
    return {label: counts[place] for place, label in enumerate(columns.values())}


def _rates(hits: Iterable[str], tries: Iterable[str]) -> dict[str, Rate]:
    """The highest first, and intents before the bracketed rows that are not intents."""
    counts = Counter(hits)
    rates = {name: Rate(counts[name], total) for name, total in Counter(tries).items()}
    order = sorted(rates, key=lambda name: (name[:1] == "(", -counts[name] / rates[name].of, name))
    return {name: rates[name] for name in order}
