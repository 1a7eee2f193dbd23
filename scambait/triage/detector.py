"""Logistic regression over TF-IDF terms: how much a text reads like a scam that wants an answer."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from scambait.triage.features import normal, terms, tokens

SHIPPED = Path(__file__).with_name("weights") / "detector.json"
FORMAT = 1
# Added to a text's squared length, so that three words cannot count as much as a whole letter.
LENGTH_PRIOR = 100.0


@dataclass(frozen=True)
class Detector:
    # For each term, its inverse document frequency and its coefficient.
    weights: Mapping[str, tuple[float, float]] = field(repr=False)
    intercept: float
    hold_at: float
    engage_at: float

    @classmethod
    def load(cls, path: Path | None = None) -> "Detector":
        """Raises OSError for a missing file and ValueError for one that is not a detector."""
        path = path or SHIPPED
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError(f"format {stored['format']}, not {FORMAT}")
            weights = {term: (float(a), float(b)) for term, (a, b) in stored["weights"].items()}
            return cls(weights, *(float(stored[k]) for k in ("intercept", "hold_at", "engage_at")))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"{path} is not a detector's weights file: {error}") from error

    def save(self, path: Path) -> None:
        stored = {"format": FORMAT, **vars(self), "weights": dict(sorted(self.weights.items()))}
        path.parent.mkdir(parents=True, exist_ok=True)
        # A running daemon must never find half a file.
        partial = path.with_name(f"{path.name}.partial")
        text = json.dumps(stored, separators=(",", ":")).replace("],", "],\n")
        partial.write_text(f"{text}\n", encoding="ascii")
        partial.replace(path)

    def score(self, text: str) -> float:
        """From 0 to 1."""
        known = list(filter(None, map(self.weights.get, terms(tokens(normal(text).lower())))))
        length = math.sqrt(LENGTH_PRIOR + math.fsum(idf * idf for idf, _ in known))
        logit = self.intercept + math.fsum(idf * weight for idf, weight in known) / length
        return (1 + math.tanh(logit / 2)) / 2
