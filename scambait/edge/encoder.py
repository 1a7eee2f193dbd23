"""The small frozen sentence encoder under the frame tagger, exemplar choice and ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from transformers import AutoModel

from scambait.edge.hub import load_pretrained

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_MAX_TOKENS = 256
_BATCH = 32
# The last layer is tuned for whole sentences; the earlier ones keep more of each word.
_WORD_LAYERS = (2, 4, 6)

Span = tuple[int, int]


@dataclass(frozen=True)
class Marked:
    text: str
    spans: Sequence[Span]


def mean_over_spans(vectors: Tensor, pieces: Tensor, spans: Sequence[Span]) -> Tensor:
    """`pieces` holds the first and last character of each token that has a vector."""
    ends = torch.tensor(spans).reshape(-1, 2)
    inside = ((pieces[:, 0] < ends[:, 1:]) & (pieces[:, 1] > ends[:, :1])).float()
    return inside @ vectors / inside.sum(1, keepdim=True).clamp(min=1)


class Encoder:
    def __init__(self, name: str = DEFAULT_ENCODER) -> None:
        self.name = name
        self._model, self._tokenizer = load_pretrained(AutoModel, name)
        self.span_width: int = self._model.config.hidden_size * len(_WORD_LAYERS)

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> Tensor:
        """One unit vector for each text."""
        vectors = []
        for start in range(0, len(texts), _BATCH):
            _, mask, states = self._run(texts[start : start + _BATCH])
            vectors.append((states[-1] * mask[..., None]).sum(1))
        return torch.nn.functional.normalize(torch.cat(vectors), dim=-1)

    @torch.no_grad()
    def embed_spans(self, batch: Sequence[Marked]) -> list[Tensor]:
        """For each text, one vector in context for each of its character spans."""
        offsets, _, states = self._run([marked.text for marked in batch])
        words = torch.cat([states[layer] for layer in _WORD_LAYERS], dim=-1)
        return list(map(mean_over_spans, words, offsets, [marked.spans for marked in batch]))

    def _run(self, texts: Sequence[str]) -> tuple[Tensor, Tensor, tuple[Tensor, ...]]:
        inputs = self._tokenizer(
            list(texts),
            padding=True,
            truncation=True,
            max_length=_MAX_TOKENS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = inputs.pop("offset_mapping")
        states = self._model(**inputs, output_hidden_states=True).hidden_states
        return offsets, inputs["attention_mask"], states
