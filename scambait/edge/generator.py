"""Sample replies from EDGE."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor
from transformers import DynamicCache

from scambait.edge.adapter import SHIPPED_ADAPTER, Adapter
from scambait.edge.branches import TRUNK, branch_mask, embed
from scambait.edge.candidate import Candidate
from scambait.edge.guide import Guide
from scambait.edge.merging import Precision, load_merged
from scambait.edge.prompt import Prompts

_EXTRA_TOKENS = 24
"""How much longer than its exemplar a reply may grow."""
_MAX_TOKENS = 160
_NUCLEUS_SEARCH = 64  # sorting the whole vocabulary would cost a tenth of each step


@dataclass(frozen=True)
class Sampling:
    candidates: int = 8
    temperature: float = 0.8
    nucleus: float = 0.9
    strengths: tuple[float, ...] = (0.0, 0.7)
    """Candidates take turns at these guide strengths. Empty: decode from the frames alone."""


@dataclass
class _Branch:
    number: int
    guide: Guide | None
    tokens: list[int] = field(default_factory=list)
    guided: list[float] = field(default_factory=list)
    unguided: list[float] = field(default_factory=list)


class Generator:
    def __init__(
        self, folder: Path | None = None, base: str | None = None, precision: Precision = "int8"
    ) -> None:
        adapter = Adapter.load(folder or SHIPPED_ADAPTER)
        self.model, tokenizer = load_merged(adapter, base or adapter.base, precision)
        self.prompts = Prompts(tokenizer, len(adapter.pulls), adapter.vocabulary)
        self._frames, self._pulls = adapter.frames, adapter.pulls

    def embed(self, ids: Sequence[int]) -> Tensor:
        words = self.model.get_input_embeddings()
        return embed(torch.tensor(ids), words, self._frames, len(self._pulls))

    def guides(self, exemplar: str, sampling: Sampling) -> list[Guide | None]:
        words, strengths = self.prompts.reply(exemplar), sampling.strengths
        return [
            Guide(words, self._pulls, strengths[number % len(strengths)]) if strengths else None
            for number in range(sampling.candidates)
        ]

    def max_tokens(self, exemplar: str) -> int:
        return min(len(self.prompts.reply(exemplar)) + _EXTRA_TOKENS, _MAX_TOKENS)

    @torch.inference_mode()
    def sample(
        self, prompt: list[int], exemplar: str, sampling: Sampling, seed: int
    ) -> list[Candidate]:
        """Only `prompt` reaches the model. `exemplar` guides the choice among its outputs.

        The prompt is encoded once. The candidates then grow as branches of the same sequence,
        and one that has ended costs nothing more.
        """
        rng = torch.Generator().manual_seed(seed)
        cache = DynamicCache()
        owners = [TRUNK] * len(prompt)
        logits = self._forward(prompt, range(len(prompt)), owners, cache, keep=1)
        branches = [_Branch(*pair) for pair in enumerate(self.guides(exemplar, sampling))]
        growing = branches
        logits = logits.expand(len(branches), -1)
        for step in range(self.max_tokens(exemplar)):
            _extend(growing, logits, sampling, rng)
            growing = [branch for branch in growing if branch.tokens[-1] != self.prompts.end]
            if not growing:
                break
            owners += [branch.number for branch in growing]
            ids = [branch.tokens[-1] for branch in growing]
            logits = self._forward(ids, [len(prompt) + step] * len(ids), owners, cache, len(ids))
        return [
            Candidate(
                text=self.prompts.text(branch.tokens),
                finished=branch.tokens[-1] == self.prompts.end,
                guided=tuple(branch.guided),
                unguided=tuple(branch.unguided),
            )
            for branch in branches
        ]

    def _forward(
        self,
        ids: Sequence[int],
        positions: Sequence[int],
        owners: list[int],
        cache: DynamicCache,
        keep: int,
    ) -> Tensor:
        logits: Tensor = self.model(
            inputs_embeds=self.embed(ids),
            attention_mask=branch_mask(torch.tensor(owners), len(ids)),
            position_ids=torch.tensor([list(positions)]),
            cache=cache,
            use_cache=True,
            logits_to_keep=keep,
        ).logits
        return logits[0]


def _extend(
    branches: list[_Branch], logits: Tensor, sampling: Sampling, rng: torch.Generator
) -> None:
    """Add one token to each branch by nucleus sampling."""
    unguided = logits.log_softmax(1)
    guided = unguided.clone()
    for row, branch in zip(guided, branches, strict=True):
        if branch.guide:
            row[branch.guide.tokens] += branch.guide.bias()
    guided = guided.log_softmax(1)
    best, tokens = guided.topk(_NUCLEUS_SEARCH)
    chances = (best / sampling.temperature).softmax(1)
    chances[chances.cumsum(1) - chances > sampling.nucleus] = 0
    chosen = tokens.gather(1, torch.multinomial(chances, 1, generator=rng)).flatten().tolist()
    for row, (branch, token) in enumerate(zip(branches, chosen, strict=True)):
        branch.tokens.append(token)
        branch.guided.append(guided[row, token].item())
        branch.unguided.append(unguided[row, token].item())
        if branch.guide:
            branch.guide.advance(token)
