"""Find the phrases of a mail that a reply can name, such as its fee or the paper that it asks for.

A small language model that picks the detail for itself mixes up the story. Marking a stretch of
the mail is an easier task, and far cheaper to learn from thousands of mails.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from scambait.edge.encoder import Encoder, Marked, Span
from scambait.edge.errors import ModelError

SHIPPED_FINDER = Path(__file__).parent / "weights" / "topics.safetensors"

Kind = Literal["fee", "way", "request", "party", "offer", "step"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_WORDS = 6

_WORD = re.compile(r"\w+(?:[-'’&]\w+|(?<=\d)[.,]\d\w*)*|\S")
_SHAPES = [re.compile(shape) for shape in (r"[A-Z][a-z]", r"[A-Z]{2}", r"\d", r"\W", r"\w{12}")]
_WIDTH = 192
_LEAST_CHANCE = 0.02
_PROBE = "Pay the delivery fee."


@dataclass(frozen=True)
class Phrase:
    text: str
    kinds: dict[Kind, float]
    """The chance that it is a topic of each kind."""
    central: float
    """The chance that it is the mail's main one."""


def word_spans(text: str) -> list[Span]:
    return [word.span() for word in _WORD.finditer(text)]


def word_vectors(encoder: Encoder, texts: Sequence[str]) -> list[Tensor]:
    """`texts` are as the reply model reads them, with any earlier turns before the mail."""
    marked = [Marked(text, word_spans(text)) for text in texts]
    return [
        torch.cat([vectors, _shapes(one)], dim=1)
        for one, vectors in zip(marked, encoder.embed_spans(marked), strict=True)
    ]


def _shapes(marked: Marked) -> Tensor:
    """What an uncased encoder does not tell."""
    newest = marked.text.rfind("Mail: ")
    rows = [
        [start > newest, *(bool(shape.match(marked.text, start, end)) for shape in _SHAPES)]
        for start, end in marked.spans
    ]
    return torch.tensor(rows).float()


class TopicHead(nn.Module):
    probe: Tensor

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.register_buffer("probe", encoder.embed([_PROBE])[0])
        width = encoder.span_width + 1 + len(_SHAPES)
        self.narrow = nn.Sequential(nn.Dropout(0.15), nn.Linear(width, _WIDTH), nn.GELU())
        self.reader = nn.LSTM(_WIDTH, _WIDTH // 2, 2, bidirectional=True, batch_first=True)
        self.ends = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * _WIDTH, 2 * _WIDTH))
        self.lengths = nn.Parameter(torch.zeros(MAX_WORDS, _WIDTH))
        self.scores = nn.Linear(_WIDTH, len(KINDS) + 2)
        self.scores.bias.data[:-2] = self.scores.bias.data[-1] = -6  # few stretches are topics

    def forward(self, words: Tensor) -> Tensor:
        """By mail, first word and length: logits for each kind, for none, and for being central."""
        narrow = self.narrow(words)
        first, last = self.ends(torch.cat([narrow, self.reader(narrow)[0]], -1)).chunk(2, -1)
        lasts = torch.stack([last.roll(-extra, 1) for extra in range(MAX_WORDS)], dim=2)
        scores: Tensor = self.scores((first[:, :, None] + lasts + self.lengths).relu())
        return scores


class TopicFinder:
    def __init__(self, encoder: Encoder, head: TopicHead) -> None:
        self._encoder = encoder
        self._head = head.eval()

    @classmethod
    def load(cls, encoder: Encoder, path: Path = SHIPPED_FINDER) -> Self | None:
        """None if it was trained on another encoder, whose vectors mean other things."""
        head = TopicHead(encoder)
        try:
            weights = load_file(path)
            probe = weights["probe"].float()
            if probe.shape != head.probe.shape or probe @ head.probe < 0.99:
                return None
            head.load_state_dict(weights)
        except (OSError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the topic finder in {path}: {error}") from error
        return cls(encoder, head)

    def save(self, path: Path) -> None:
        save_file({name: value.half() for name, value in self._head.state_dict().items()}, path)

    @torch.no_grad()
    def phrases(self, text: str) -> list[Phrase]:
        """The likeliest first, each once."""
        spans = word_spans(text)
        scores = self._head(word_vectors(self._encoder, [text])[0][None])[0]
        kinds, central = scores[..., :-1].softmax(-1)[..., :-1], scores[..., -1].sigmoid()
        chances, found = kinds.sum(-1), dict[str, Phrase]()
        likely = (chances > _LEAST_CHANCE).nonzero().tolist()
        for first, extra in sorted(likely, key=lambda at: -float(chances[at[0], at[1]])):
            if first + extra < len(spans):
                words = text[spans[first][0] : spans[first + extra][1]]
                by_kind = dict(zip(KINDS, kinds[first, extra].tolist(), strict=True))
                found.setdefault(
                    words.lower(), Phrase(words, by_kind, float(central[first, extra]))
                )
        return list(found.values())
