"""Find the phrases of a mail that a reply can name, such as its fee or the paper that it asks for.

A small language model that picks the detail for itself mixes up the story. Marking a stretch of
the mail is an easier task, and far cheaper to learn from thousands of mails.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from scambait.dialogue.word_reader import WordReader, word_spans
from scambait.edge.errors import ModelError

SHIPPED_FINDER = Path(__file__).parent / "weights" / "topics.safetensors"

Kind = Literal["fee", "way", "request", "party", "offer", "step", "trouble", "news"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_WORDS = 6

_WIDTH = 192
_LEAST_CHANCE = 0.02
_OVERCONFIDENCE = 1.5
"""Logits divided by this fit the labels of dev mails best."""


@dataclass(frozen=True)
class Phrase:
    text: str
    kinds: dict[Kind, float]
    """The chance that it is a topic of each kind."""
    central: float
    """The chance that it is the mail's main one."""

    @property
    def kind(self) -> Kind:
        return max(self.kinds, key=self.kinds.__getitem__)


class TopicHead(nn.Module):
    probe: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, reader: WordReader) -> None:
        super().__init__()
        self.register_buffer("probe", reader.probe())
        self.register_buffer("mean", torch.zeros(reader.width))
        self.register_buffer("spread", torch.ones(reader.width))
        self.narrow = nn.Sequential(nn.Dropout(0.15), nn.Linear(reader.width, _WIDTH), nn.GELU())
        self.reader = nn.LSTM(_WIDTH, _WIDTH // 2, 2, bidirectional=True, batch_first=True)
        self.ends = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * _WIDTH, 2 * _WIDTH))
        self.lengths = nn.Parameter(torch.zeros(MAX_WORDS, _WIDTH))
        self.scores = nn.Linear(_WIDTH, len(KINDS) + 2)
        self.scores.bias.data[:-2] = self.scores.bias.data[-1] = -6  # few stretches are topics

    def forward(self, words: Tensor) -> Tensor:
        """By mail, first word and length: logits for each kind, for none, and for being central."""
        narrow = self.narrow((words - self.mean) / self.spread)
        first, last = self.ends(torch.cat([narrow, self.reader(narrow)[0]], -1)).chunk(2, -1)
        lasts = torch.stack([last.roll(-extra, 1) for extra in range(MAX_WORDS)], dim=2)
        scores: Tensor = self.scores((first[:, :, None] + lasts + self.lengths).relu())
        return scores


class TopicFinder:
    def __init__(self, reader: WordReader, heads: Sequence[TopicHead]) -> None:
        self._reader = reader
        self._heads = nn.ModuleList(heads).eval()

    @classmethod
    def load(cls, reader: WordReader, path: Path = SHIPPED_FINDER) -> Self:
        try:
            weights = load_file(path)
            if not reader.gave(weights["0.probe"]):
                raise ModelError(f"the topic finder in {path} is for another topic_encoder")
            heads = [TopicHead(reader) for name in weights if name.endswith(".probe")]
            nn.ModuleList(heads).load_state_dict(weights)
        except (OSError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the topic finder in {path}: {error}") from error
        return cls(reader, heads)

    def save(self, path: Path) -> None:
        save_file({name: value.half() for name, value in self._heads.state_dict().items()}, path)

    @torch.no_grad()
    def phrases(self, text: str) -> list[Phrase]:
        """The likeliest first, each once."""
        spans = word_spans(text)
        words = self._reader.read(text)[None]
        scores = torch.cat([head(words) for head in self._heads]).mean(0) / _OVERCONFIDENCE
        kinds, central = scores[..., :-1].softmax(-1)[..., :-1], scores[..., -1].sigmoid()
        chances, found = kinds.sum(-1), dict[str, Phrase]()
        likely = (chances > _LEAST_CHANCE).nonzero().tolist()
        for first, extra in sorted(likely, key=lambda at: -float(chances[at[0], at[1]])):
            if first + extra < len(spans):
                named = text[spans[first][0] : spans[first + extra][1]]
                by_kind = dict(zip(KINDS, kinds[first, extra].tolist(), strict=True))
                found.setdefault(
                    named.lower(), Phrase(named, by_kind, float(central[first, extra]))
                )
        return list(found.values())
