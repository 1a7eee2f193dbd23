"""Fit the ranker to judged candidates."""

from collections import Counter
from collections.abc import Sequence

import numpy
from pydantic import BaseModel, Field
from sklearn.linear_model import LogisticRegression

from scambait.dialogue.critic import VERDICTS
from scambait.dialogue.ranking import Ranker, Weights
from scambait.edge.errors import DataError

# Chosen, with the worth of a generic reply, by cross-validation on the dev conversations.
_INVERSE_REGULARISATION = 0.05
_RAREST_SHARE = 0.01
_LEAST_SPREAD = 0.35
"""Scaled up further, a rare feature would escape the regularisation."""
_STRONG_SIGNS = (
    *VERDICTS,
    *("clashes", "in_exemplar", "topic_in_exemplar", "near_exemplar"),
    *("topic_earlier", "only_ours", "move_doubt", "move_log_odds", "behind_move"),
)
_WEAKNESS = 5.0
"""Where there is a critic, the many weak signs are regularised more, or they would drown it."""


class Judged(BaseModel):
    features: dict[str, float] | None = None
    """None for the bare exemplar, which the judges see too."""
    opening: str = ""
    move: str = ""
    intent: bool
    specific: bool
    sendable: bool
    weight: float = Field(default=1, gt=0)
    """Higher for a judge who saw no other candidate, as a scammer does, and so is stricter."""


def train_ranker(judged: Sequence[Judged]) -> Ranker:
    adapted = _fit_both([row for row in judged if row.features and not row.opening])
    openings = [row for row in judged if row.features and row.opening and not row.move]
    stock = [row for row in judged if row.features and row.move]
    return Ranker(
        **adapted,
        openings=_fit_both(openings) if openings else None,
        acknowledgements=_fit_both(stock) if stock else None,
    )


def _fit_both(rows: Sequence[Judged]) -> dict[str, Weights]:
    sendable = [row for row in rows if row.sendable]
    return {
        "sendable": _fit(rows, [row.sendable and row.intent for row in rows]),
        "specific": _fit(sendable, [row.specific for row in sendable]),
    }


def _fit(rows: Sequence[Judged], labels: list[bool]) -> Weights:
    if len(set(labels)) < 2:
        raise DataError("the ranker needs both good and bad candidates to learn from")
    features = [row.features or {} for row in rows]
    seen = Counter(name for row in features for name in row)
    names = [name for name, count in seen.items() if count >= _RAREST_SHARE * len(rows)]
    table = numpy.array([[row.get(name, 0) for name in names] for row in features])
    mean, spread = table.mean(0), table.std(0).clip(min=_LEAST_SPREAD)
    if seen.keys() & VERDICTS:
        spread[[name not in _STRONG_SIGNS for name in names]] *= _WEAKNESS
    model = LogisticRegression(C=_INVERSE_REGULARISATION)
    model.fit((table - mean) / spread, labels, [row.weight for row in rows])
    weights = model.coef_[0] / spread
    values = [model.intercept_[0] - weights @ mean, *weights]
    return {n: round(float(v), 4) for n, v in zip(["intercept", *names], values, strict=True)}
