"""A stricter guide: the reply leaves the exemplar once, and otherwise keeps its words.

Under the plain guide, a small model also "corrects" wording that it merely did not expect, and
an exemplar in an unusual voice comes back broken. Here the model chooses where to leave, what to
write there and where to come back, and the rest is safe.
"""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

import torch
from torch import Tensor

from scambait.edge.guide import Guide

_BEFORE, _AFTER, _DROPPED = range(3)
# A token that training hardly saw is taken as seen this often, and as seldom edited.
_PRIOR_COUNT = 6
_PRIOR_RATES = torch.tensor([0.03, 0.05, 0.02])
_MATCHES_TO_RETURN = 2
"""One match proves nothing: it may be the comma in a sum."""
_PULL_AFTER_MATCH = 2.0
_FREE_TOKENS = 6
_PULL_PER_EXTRA_TOKEN = 0.4


def edit_rates(
    pairs: Iterable[tuple[Sequence[int], Sequence[int]]], vocabulary_size: int
) -> Tensor:
    """For each token of the exemplars in (exemplar, reply) pairs: how often an edit began at it,
    began after it, and removed it."""
    seen, edits = torch.zeros(vocabulary_size, 1), torch.zeros(vocabulary_size, 3)
    for exemplar, reply in pairs:
        seen.index_add_(0, torch.tensor(exemplar), torch.ones(len(exemplar), 1))
        for kind, start, end, *_ in SequenceMatcher(None, exemplar, reply, False).get_opcodes():
            if kind != "equal":
                edits[exemplar[start], _BEFORE] += 1
                edits[exemplar[start - 1], _AFTER] += 1  # the end token stands for the start too
                edits[list(exemplar[start:end]), _DROPPED] += 1
    return (edits + _PRIOR_COUNT * _PRIOR_RATES) / (seen + _PRIOR_COUNT)


def exit_weights(exemplar: Sequence[int], staying: Sequence[float], rates: Tensor) -> Tensor:
    """Where to leave: where the model wants to, and where replies in training did.

    `staying` is the model's log-probability of each of the exemplar's tokens.
    """
    tokens = torch.tensor(exemplar)
    habit = rates[tokens, _BEFORE] * rates[tokens.roll(1), _AFTER]
    leaving = -torch.tensor(staying).expm1()
    return (habit * leaving.clamp(min=1e-6)) ** 0.75


class Detour:
    def __init__(
        self, exemplar: Sequence[int], leaves_at: int, pulls: Tensor, rates: Tensor
    ) -> None:
        self.fixed = list(exemplar[:leaves_at])
        """The tokens that come next, whatever the model says."""
        self._rest = list(exemplar[leaves_at:])
        self._guide = Guide(self._rest, pulls, skips=rates[self._rest, _DROPPED])
        self.tokens = self._guide.tokens
        self._written = self._matches = 0

    def bias(self) -> Tensor:
        if not self._written:
            barred = (self.tokens == self._rest[0]) | (self.tokens == self._rest[-1])
            return torch.zeros(len(self.tokens)).masked_fill(barred, -torch.inf)
        impatience = _PULL_PER_EXTRA_TOKEN * max(0, self._written - _FREE_TOKENS)
        return self._guide.bias(impatience + _PULL_AFTER_MATCH * self._matches)

    def advance(self, token: int) -> None:
        if self.fixed:
            self.fixed.pop(0)
            return
        self._written += 1
        if self._written > 1:
            self._guide.advance(token)
            place = self._guide.place
            self._matches = self._matches + 1 if place and self._rest[place - 1] == token else 0
            if self._matches == _MATCHES_TO_RETURN:
                self.fixed = self._rest[place:]
