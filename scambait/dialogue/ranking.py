"""Order candidates by what a blind judge would probably say of them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import exp
from pathlib import Path
from typing import Self

from scambait.dialogue.features import Evidence
from scambait.dialogue.words import words
from scambait.edge.errors import ModelError

SHIPPED_RANKER = Path(__file__).parent / "weights" / "ranker.json"
# A sendable reply that says nothing of the mail is worth this share of one that does.
_WORTH_OF_GENERIC = 0.5
# And one that begins as a recent reply did. Mail after mail of "I see that" gives a robot away.
_WORTH_OF_HABIT = 0.8
_HABIT_WORDS = 3
_HABIT_REPLIES = 8
# Nor does a person open every mail with its subject, so an adapted exemplar wins a near tie.
_WORTH_OF_OPENING = 0.95

Weights = dict[str, float]


@dataclass(frozen=True)
class Ranker:
    """Two logistic regressions for adapted exemplars, and two for each kind of opening."""

    sendable: Weights
    specific: Weights
    openings: dict[str, Weights] | None = None
    acknowledgements: dict[str, Weights] | None = None

    @classmethod
    def load(cls, path: Path = SHIPPED_RANKER) -> Self:
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"cannot load the ranker in {path}: {error}") from error

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    def rank(self, candidates: Sequence[Evidence], said: Sequence[str] = ()) -> list[Evidence]:
        habits = [words(reply)[:_HABIT_WORDS] for reply in said[-_HABIT_REPLIES:]]

        def worth(candidate: Evidence) -> float:
            specific = self._chance("specific", candidate)
            return (
                self._chance("sendable", candidate)
                * (specific + _WORTH_OF_GENERIC * (1 - specific))
                * (_WORTH_OF_OPENING if candidate.opening else 1)
                * _WORTH_OF_HABIT ** habits.count(words(candidate.text)[:_HABIT_WORDS])
            )

        return sorted(candidates, key=worth, reverse=True)

    def confidence(self, candidate: Evidence) -> float:
        return round(self._chance("sendable", candidate), 3)

    def _chance(self, score: str, candidate: Evidence) -> float:
        own = self.acknowledgements if candidate.move else self.openings
        weights = (own if candidate.opening and own else vars(self))[score]
        features = {"intercept": 1.0, **candidate.features}
        logit = sum(weight * features.get(name, 0) for name, weight in weights.items())
        return 1 / (1 + exp(min(-logit, 50)))
