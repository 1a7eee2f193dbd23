"""The Poly-encoder of Humeau et al. (2020), on the product's frozen sentence encoder.

Learnt codes each attend over the context's words. A candidate is one vector, which can be cached.
It attends over the codes' results, and its score is its product with what it finds.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from scambait.edge.encoder import Encoder, Marked
from scambait.edge.errors import ModelError
from scambait.research.dailydialog.corpus import CONTEXT_TURNS, plain
from scambait.research.storage import write_whole

_CODES = 8
_HIDDEN = 512
_SHARPNESS = 16.0
_BATCH = 64
_WORD = re.compile(r"[\w']+|\S|^$")


class _Projection(nn.Module):
    """Starts as the encoder's own last layer, which ends each word vector, and so knows topics."""

    def __init__(self, width: int, out: int) -> None:
        super().__init__()
        last = nn.Linear(_HIDDEN, out)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.change = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, _HIDDEN), nn.GELU(), nn.Dropout(0.3), last
        )
        self._out = out

    def forward(self, vectors: Tensor) -> Tensor:
        own = nn.functional.normalize(vectors[..., -self._out :], dim=-1)
        return nn.functional.normalize(own + self.change(vectors) / self._out**0.5, dim=-1)


class PolyEncoder(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._encoder = encoder
        width, out = encoder.span_width, encoder.embed([""]).shape[1]
        self.codes = nn.Parameter(torch.randn(_CODES, width) * 0.02)
        # Turns are encoded one by one, so each code is told how far back a word was said.
        # Some start on the last turn alone, and some on the whole context.
        self.recency = nn.Parameter(
            -torch.linspace(0, 4, _CODES)[:, None] * torch.arange(CONTEXT_TURNS)
        )
        self.context = _Projection(width, out)
        self.candidate = _Projection(width, out)

    @classmethod
    def load(cls, encoder: Encoder, path: Path) -> Self:
        model = cls(encoder)
        try:
            model.load_state_dict(load_file(path))
        except (OSError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the Poly-encoder in {path}: {error}") from error
        return model.eval()

    def save(self, path: Path) -> None:
        write_whole(path, save(self.state_dict()))

    @torch.no_grad()
    def score(self, context: Sequence[str], candidates: Sequence[str]) -> list[float]:
        """How well each text would follow `context`, whose turns come oldest first."""
        turns = self.read([plain(turn) for turn in context[-CONTEXT_TURNS:]])
        offered = self.candidate(summaries(self.read([plain(text) for text in candidates])))
        return scores(self.context(self.attend(turns, [len(turns)])), offered)[0].tolist()

    def read(self, texts: Sequence[str]) -> list[Tensor]:
        """Each text's word vectors. They serve for it as a candidate and in every context."""
        distinct, words = sorted(dict.fromkeys(texts), key=len), {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            marked = [Marked(text, [m.span() for m in _WORD.finditer(text)]) for text in batch]
            for text, vectors in zip(batch, self._encoder.embed_spans(marked), strict=True):
                words[text] = vectors.half()
        return [words[text] for text in texts]

    def attend(self, turns: Sequence[Tensor], before: Sequence[int]) -> Tensor:
        """What each code finds in the context of each turn in `before`."""
        words = torch.cat(list(turns)).float()
        said_in = torch.arange(len(turns)).repeat_interleave(torch.tensor([len(t) for t in turns]))
        back = torch.tensor(before)[:, None] - 1 - said_in
        near = back.clamp(0, CONTEXT_TURNS - 1)
        logits = self.codes @ words.T + self.recency[:, near].transpose(0, 1)
        return logits.masked_fill((back != near)[:, None], -torch.inf).softmax(2) @ words


def summaries(texts: Sequence[Tensor]) -> Tensor:
    return torch.stack([words.float().mean(0) for words in texts])


def scores(contexts: Tensor, candidates: Tensor) -> Tensor:
    """From (contexts, codes, width) and (candidates, width), (contexts, candidates)."""
    products = contexts @ (_SHARPNESS * candidates).T
    return (products.softmax(1) * products).sum(1)
