"""Decoding leans towards the exemplar's words, which the model itself never reads.

Frames alone lose meaning: "confused" comes back as "frightened". The guide treats a reply as an
edit of the exemplar. It tracks how far along the exemplar the reply probably is, and raises the
logits of the words that come next there. The model still decides where to leave the exemplar
and what to say about the mail.
"""

from collections.abc import Iterable, Sequence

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
    def __init__(self, exemplar: Sequence[int], pulls: Tensor, strength: float = 0.0) -> None:
        """`exemplar` includes the end token. `strength` is added to every pull."""
        self.tokens, self._slots = torch.tensor(exemplar).unique(return_inverse=True)
        self._odds = (pulls[list(exemplar)] + strength).exp()
        places = torch.arange(len(exemplar))
        ahead = places - places[:, None]
        self._reach = torch.where(ahead >= 0, _SKIP ** ahead.clamp(min=0), 0.0)
        self._place = (places == 0).float()

    def bias(self) -> Tensor:
        """What to add to the logits of `tokens`."""
        return torch.zeros(len(self.tokens)).index_add(0, self._slots, self._matches()).log1p()

    def advance(self, token: int) -> None:
        matched = self._matches() * (self.tokens[self._slots] == token)
        self._place[1:] += matched[:-1]
        self._place /= self._place.sum()

    def _matches(self) -> Tensor:
        return self._place @ self._reach * self._odds
