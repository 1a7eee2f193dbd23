"""How well an exemplar suits a mail: a small feed-forward ranker on similarities."""

import json
from dataclasses import dataclass
from math import log
from pathlib import Path
from typing import Self

import numpy

from scambait.dialogue.neighbours import Vector
from scambait.edge.errors import ModelError

SHIPPED_RETRIEVER = Path(__file__).parent / "weights" / "retriever.json"
# No `answers` line in training was nearer than this, and a remembered mail can be the very same.
_NEAREST_SEEN = 0.8


@dataclass(frozen=True)
class Offer:
    text: str
    reply: Vector
    message: Vector | None
    asks: frozenset[str]
    """The message's."""


@dataclass(frozen=True)
class Query:
    whole: Vector
    sentences: Vector
    asks: frozenset[str]
    first: bool

    def nearness(self, offer: Offer) -> float:
        if offer.message is None:
            return 0.0
        return float(max(self.whole @ offer.message, (self.sentences @ offer.message).max()))


def similarities(query: Query, offer: Offer) -> list[float]:
    whole = 0.0 if offer.message is None else float(query.whole @ offer.message)
    return [
        float(offer.message is None),
        min(whole, _NEAREST_SEEN),
        min(query.nearness(offer), _NEAREST_SEEN),
        float(query.whole @ offer.reply),
        float((query.sentences @ offer.reply).max()),
        float(bool(offer.asks & query.asks)),
        float(bool(offer.asks - query.asks)),
        float(query.first),
        log(len(query.sentences)),
    ]


def pairing(query: Query, offer: Offer) -> Vector:
    """What the reply is like, alone and beside this mail."""
    return numpy.concatenate([offer.reply, offer.reply * query.whole * len(offer.reply) ** 0.5])


@dataclass(frozen=True)
class Fit:
    """One hidden layer on the similarities, plus a linear term on the vectors themselves."""

    hidden: Vector
    hidden_bias: Vector
    output: Vector
    linear: Vector

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            tables = json.loads(path.read_bytes())
            return cls(**{name: numpy.array(tables[name], "float32") for name in tables})
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"cannot load the retriever in {path}: {error}") from error

    def save(self, path: Path) -> None:
        tables = {name: table.astype(float).round(4).tolist() for name, table in vars(self).items()}
        path.write_text(json.dumps(tables) + "\n", encoding="utf-8")

    def score(self, query: Query, offer: Offer) -> float:
        """Up to a constant: 0 for a wrong exemplar, 1 for a passable one, 2 for the best."""
        hidden = numpy.array(similarities(query, offer)) @ self.hidden + self.hidden_bias
        return float(hidden.clip(min=0) @ self.output + pairing(query, offer) @ self.linear)
