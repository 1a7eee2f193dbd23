"""Fit the exemplar ranker to marked exemplars."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

from scambait.dialogue.asks import find_asks
from scambait.dialogue.fit import Fit, pairing, similarities
from scambait.dialogue.intents import Exemplar
from scambait.dialogue.retrieval import Embedder

_HIDDEN = 16
_RIDGE = 30.0


@dataclass(frozen=True)
class Marked:
    mail: str
    excerpt: str
    first: bool
    marks: Sequence[tuple[Exemplar, int]]
    """0 for wrong, 1 for passable, 2 for best."""
    conversation: str = ""


def train_fit(mails: Sequence[Marked], embedder: Embedder) -> Fit:
    """The linear term learns only what the similarities leave, as they carry over to any text."""
    near, paired, marks = [], [], []
    for mail in mails:
        query = embedder.query(mail.excerpt, find_asks(mail.mail), first=mail.first)
        for exemplar, mark in mail.marks:
            offer = embedder.offer(exemplar)
            near.append(similarities(query, offer))
            paired.append(pairing(query, offer))
            marks.append(mark)
    network = MLPRegressor(
        hidden_layer_sizes=(_HIDDEN,), learning_rate_init=0.01, alpha=0.01, random_state=0
    ).fit(near, marks)
    linear = Ridge(_RIDGE).fit(numpy.array(paired), numpy.array(marks) - network.predict(near))
    return Fit(network.coefs_[0], network.intercepts_[0], network.coefs_[1][:, 0], linear.coef_)
