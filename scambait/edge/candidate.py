"""One reply as it grows, token by token."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from scambait.edge.detour import Detour
from scambait.edge.guide import Guide

_NUCLEUS_SEARCH = 64  # sorting the whole vocabulary for each token would be slow


@dataclass(frozen=True)
class Sampling:
    candidates: int = 12
    temperature: float = 0.9
    nucleus: float = 0.9
    guided: bool = True
    """False decodes from the frames alone, as the paper does."""
    free_share: float = 0.125
    """These candidates may rewrite any part of the exemplar. The others take one detour."""
    openings: int = 0
    """How many of the candidates are an opening sentence instead."""
    topics: Sequence[tuple[str, str]] = (("", ""),)
    """Phrases of the mail, each with its kind. The openings are given these in turn."""
    opening_temperature: float = 0.7


@dataclass
class Candidate:
    guide: Guide | None
    detour: Detour | None = None
    tokens: list[int] = field(default_factory=list)
    guided: list[float] = field(default_factory=list)
    """Each token's log-probability under the plain guide, as in training."""
    unguided: list[float] = field(default_factory=list)
    text: str = ""
    finished: bool = False
    is_opening: bool = False
    topic: str = ""
    """That of an opening. An adapted exemplar's is in the prompt."""
    kind: str = ""

    @property
    def fixed(self) -> list[int]:
        return self.detour.fixed if self.detour else []

    def steered(self, log_chances: Tensor) -> Tensor:
        steer = self.detour or self.guide
        return log_chances.index_add(0, steer.tokens, steer.bias()) if steer else log_chances

    def draw(self, log_chances: Tensor, sampling: Sampling, rng: torch.Generator) -> int:
        """The next token, by nucleus sampling."""
        if self.fixed:
            return self.fixed[0]
        best, tokens = self.steered(log_chances).topk(_NUCLEUS_SEARCH)
        temperature = sampling.opening_temperature if self.is_opening else sampling.temperature
        chances = (best / temperature).softmax(0)
        chances[chances.cumsum(0) - chances > sampling.nucleus] = 0
        return int(tokens[torch.multinomial(chances, 1, generator=rng)])

    def finish_as(self, exemplar: "Candidate") -> None:
        """Take the rest, with its scores, from the exemplar. Far from a detour they are alike."""
        rest = slice(-len(self.fixed), None)
        self.tokens += exemplar.tokens[rest]
        self.guided += exemplar.guided[rest]
        self.unguided += exemplar.unguided[rest]
        self.fixed.clear()

    def add(self, token: int, log_chances: Tensor) -> None:
        score = float(log_chances[token])
        self.tokens.append(token)
        self.unguided.append(score)
        if self.guide:
            bias, favoured = self.guide.bias(), self.guide.tokens
            gained = (log_chances[favoured].exp() * bias.expm1()).sum().log1p()
            score += float(bias[favoured == token].sum() - gained)
            self.guide.advance(token)
        self.guided.append(score)
        if self.detour:
            self.detour.advance(token)
