"""Order candidates by what a blind judge would probably say of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path
from typing import Self

from scambait.dialogue.features import Evidence
from scambait.edge.errors import ModelError

SHIPPED_RANKER = Path(__file__).parent / "weights" / "ranker.json"
# A sendable reply that says nothing of the mail is worth this share of one that does.
_WORTH_OF_GENERIC = 0.6

Weights = dict[str, float]


@dataclass(frozen=True)
class Ranker:
    """Two logistic regressions on a candidate's features."""

    sendable: Weights
    specific: Weights

    @classmethod
    def load(cls, path: Path = SHIPPED_RANKER) -> Self:
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"cannot load the ranker in {path}: {error}") from error

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(vars(self), indent=1) + "\n", encoding="utf-8")

    def rank(self, candidates: Sequence[Evidence]) -> list[Evidence]:
        return sorted(candidates, key=self._worth, reverse=True)

    def confidence(self, candidate: Evidence) -> float:
        return round(_chance(self.sendable, candidate), 3)

    def _worth(self, candidate: Evidence) -> float:
        specific = _chance(self.specific, candidate)
        return _chance(self.sendable, candidate) * (specific + _WORTH_OF_GENERIC * (1 - specific))


def _chance(weights: Weights, candidate: Evidence) -> float:
    features = {"intercept": 1.0, **candidate.features}
    logit = sum(weight * features[name] for name, weight in weights.items())
    return 1 / (1 + exp(min(-logit, 50)))
