"""Sample replies from EDGE."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import torch
from torch import Tensor
from transformers import DynamicCache

from scambait.edge.adapter import SHIPPED_ADAPTER, Adapter
from scambait.edge.branches import TRUNK, branch_mask, embed
from scambait.edge.candidate import Candidate, Sampling
from scambait.edge.detour import Detour, exit_weights
from scambait.edge.guide import Guide
from scambait.edge.merging import Precision, load_merged
from scambait.edge.prompt import Prompts

_EXTRA_TOKENS = 24
"""How much longer than its exemplar a reply may grow."""
_OPENING_TOKENS = 28
_SCORED_AFTER_DETOUR = 3


@dataclass(frozen=True)
class Sampled:
    candidates: list[Candidate]
    exemplar: Candidate
    """Scored as if the model had written it, to measure the candidates against."""


class Generator:
    def __init__(
        self, folder: Path | None = None, base: str | None = None, precision: Precision = "int8"
    ) -> None:
        adapter = Adapter.load(folder or SHIPPED_ADAPTER)
        self.model, tokenizer = load_merged(adapter, base or adapter.base, precision)
        self.prompts = Prompts(tokenizer, len(adapter.pulls), adapter.vocabulary)
        self._frames, self._pulls, self._rates = adapter.frames, adapter.pulls, adapter.edit_rates

    def embed(self, ids: Sequence[int]) -> Tensor:
        words = self.model.get_input_embeddings()
        return embed(torch.tensor(ids), words, self._frames, len(self._pulls))

    @torch.inference_mode()
    def sample(self, prompt: list[int], exemplar: str, sampling: Sampling, seed: int) -> Sampled:
        """The model is conditioned on `prompt`. `exemplar` steers the choice among its outputs.

        Work that candidates share is done once: the prompt, and any beginning that equals the
        exemplar's. They then grow as branches of one sequence, and a finished one costs nothing.
        """
        rng, words = torch.Generator().manual_seed(seed), self.prompts.reply(exemplar)
        shared = words if sampling.guided else [self.prompts.end]
        tree = _Tree(self)
        trunk = tree.feed_trunk(prompt + shared[:-1], keep=len(shared))
        scored = Candidate(Guide(shared, self._pulls), text=exemplar, finished=True)
        for token, row in zip(shared, trunk, strict=True):
            scored.add(token, row)
        candidates = self.start(scored, sampling, rng)
        for number, candidate in enumerate(candidates):
            if candidate.is_opening:
                tree.fork(number, self.prompts.control_start(prompt))
                continue
            for token, row in zip(shared, trunk, strict=True):
                candidate.add(candidate.draw(row, sampling, rng), row)
                if candidate.tokens[-1] != token:
                    break
            tree.fork(number, len(prompt) + len(candidate.tokens) - 1)
        while growing := {
            number: tokens
            for number, candidate in enumerate(candidates)
            if (tokens := self._unfed(candidate, words))
        }:
            back = [candidates[number] for number in growing if candidates[number].fixed]
            rows = tree.feed(growing)
            # An opening's first step feeds its topic too, and only the last row is a prediction.
            first = {number: row for number, row in rows if not candidates[number].tokens}
            for number, row in [*(pair for pair in rows if pair[0] not in first), *first.items()]:
                candidates[number].add(candidates[number].draw(row, sampling, rng), row)
            for candidate in back:
                if candidate.fixed:
                    candidate.finish_as(scored)
        for candidate in candidates:
            candidate.text = self.prompts.text(candidate.tokens)
            candidate.finished = candidate.tokens[-1] == self.prompts.end
        return Sampled(candidates, scored)

    def _unfed(self, candidate: Candidate, exemplar: Sequence[int]) -> list[int]:
        if not candidate.tokens:
            return self.prompts.opening(None, candidate.topic, candidate.kind)
        limit = _OPENING_TOKENS if candidate.is_opening else self.max_tokens(exemplar)
        if candidate.tokens[-1] == self.prompts.end or len(candidate.tokens) >= limit:
            return []
        return [candidate.tokens[-1], *candidate.fixed[:-1][: _SCORED_AFTER_DETOUR - 1]]

    def max_tokens(self, exemplar: Sequence[int]) -> int:
        return len(exemplar) + _EXTRA_TOKENS

    def start(self, scored: Candidate, sampling: Sampling, rng: torch.Generator) -> list[Candidate]:
        if not sampling.guided:
            return [Candidate(None) for _ in range(sampling.candidates)]
        count = sampling.candidates - sampling.openings
        words, free = scored.tokens, int(count * sampling.free_share)
        weights = exit_weights(words, scored.guided, self._rates)
        exits = torch.multinomial(weights, sampling.candidates, replacement=True, generator=rng)
        detours = [
            Detour(words, int(place), self._pulls, self._rates) for place in exits[free:count]
        ]
        topics = islice(cycle(sampling.topics), sampling.openings)
        return [
            *(Candidate(Guide(words, self._pulls), detour) for detour in [None] * free + detours),
            *(Candidate(None, is_opening=True, topic=topic, kind=kind) for topic, kind in topics),
        ]


class _Tree:
    """The model's cache, holding a trunk and the branches that leave it."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._cache = DynamicCache()
        self._owners: list[int] = []
        self._forks: dict[int, int] = {}
        self._lengths: dict[int, int] = {}

    def feed_trunk(self, ids: list[int], keep: int) -> Tensor:
        self._owners += [TRUNK] * len(ids)
        return self._forward(ids, list(range(len(ids))), None, keep)

    def fork(self, branch: int, after: int) -> None:
        self._forks[branch] = self._lengths[branch] = after

    def feed(self, tokens: dict[int, list[int]]) -> list[tuple[int, Tensor]]:
        """Extend branches, and return the log-probabilities that follow each new token."""
        owners = [branch for branch, ids in tokens.items() for _ in ids]
        positions = []
        for branch in owners:
            positions.append(self._lengths[branch])
            self._lengths[branch] += 1
        self._owners += owners
        forks = torch.tensor([self._forks[branch] for branch in owners])
        ids = [token for ids in tokens.values() for token in ids]
        return list(zip(owners, self._forward(ids, positions, forks, len(ids)), strict=True))

    def _forward(
        self, ids: list[int], positions: list[int], forks: Tensor | None, keep: int
    ) -> Tensor:
        logits: Tensor = self._generator.model(
            inputs_embeds=self._generator.embed(ids),
            attention_mask=branch_mask(torch.tensor(self._owners), len(ids), forks),
            position_ids=torch.tensor([positions]),
            cache=self._cache,
            use_cache=True,
            logits_to_keep=keep,
        ).logits
        return logits[0].log_softmax(1)
