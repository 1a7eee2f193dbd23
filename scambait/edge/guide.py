"""Decoding leans towards the exemplar's words, which the model itself never reads.

Frames alone lose meaning: "confused" comes back as "frightened". The guide treats a reply as an
edit of the exemplar. It tracks how far along the exemplar the reply probably is, and raises the
logits of the words that come next there. The model still decides where to leave the exemplar
and what to say about the mail.
"""

from collections.abc import Iterable, Sequence
from math import exp

import torch
from torch import Tensor

_SKIP = 0.2
"""The odds of passing over one of the exemplar's tokens."""
_BASE_PULL = 1.5


def token_pulls(replies: Iterable[Sequence[int]], vocabulary_size: int) -> Tensor:
    """The rarer a word is in replies, the less the model can guess it, and the harder it pulls."""
    tokens = torch.tensor([token for reply in replies for token in reply])
    counts = torch.bincount(tokens, minlength=vocabulary_size) + 0.3
    return _BASE_PULL - (counts / counts.sum()).log()


class Guide:
    def __init__(self, exemplar: Sequence[int], pulls: Tensor, skips: Tensor | None = None) -> None:
        """`exemplar` includes the end token. `skips` gives each token its own odds."""
        self.tokens, self._slots = torch.tensor(exemplar).unique(return_inverse=True)
        self._odds = pulls[list(exemplar)].exp()
        costs = (torch.full((len(exemplar),), _SKIP) if skips is None else skips).log()
        distance = costs.cumsum(0) - costs
        self._reach = (distance - distance[:, None]).clamp(max=0).exp().triu()
        self._belief = (torch.arange(len(exemplar)) == 0).float()

    @property
    def place(self) -> int:
        """How many of the exemplar's tokens are most likely behind us."""
        return int(self._belief.argmax())

    def bias(self, strength: float = 0.0) -> Tensor:
        """What to add to the logits of `tokens`. `strength` is added to every pull."""
        odds = torch.zeros(len(self.tokens)).index_add(0, self._slots, self._matches())
        return (odds * exp(strength)).log1p()

    def advance(self, token: int) -> None:
        matched = self._matches() * (self.tokens[self._slots] == token)
        self._belief[1:] += matched[:-1]
        self._belief /= self._belief.sum()

    def _matches(self) -> Tensor:
        return self._belief @ self._reach * self._odds
