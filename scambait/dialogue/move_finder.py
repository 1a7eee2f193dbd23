"""Find what the sender does in a mail, such as complain of our silence or ask us to phone.

Many follow-ups have no phrase for a reply to name, but nearly all make some move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from scambait.dialogue.word_reader import WordReader, word_spans
from scambait.edge.errors import ModelError
from scambait.edge.prompt import context_text

SHIPPED_MOVES = Path(__file__).parent / "weights" / "moves.safetensors"

_WIDTH = 192
_LEAST_LOG_ODDS = -1.0
_WORDS_BEFORE = 3
_WORDS_AFTER = 8


@dataclass(frozen=True)
class Move:
    name: str
    log_odds: float
    words: str
    """The stretch of the mail that shows it."""


class MoveHead(nn.Module):
    probe: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, reader: WordReader, moves: int) -> None:
        super().__init__()
        self.register_buffer("probe", reader.probe())
        self.register_buffer("mean", torch.zeros(reader.width))
        self.register_buffer("spread", torch.ones(reader.width))
        self.narrow = nn.Sequential(nn.Dropout(0.15), nn.Linear(reader.width, _WIDTH), nn.GELU())
        self.reader = nn.LSTM(_WIDTH, _WIDTH // 2, bidirectional=True, batch_first=True)
        self.drop = nn.Dropout(0.2)
        self.scores = nn.Linear(2 * _WIDTH, moves)
        self.scores.bias.data[:] = -6  # few words show any one move

    def forward(self, words: Tensor) -> Tensor:
        """By mail and word: a logit for each move."""
        narrow = self.narrow((words - self.mean) / self.spread)
        scores: Tensor = self.scores(self.drop(torch.cat([narrow, self.reader(narrow)[0]], -1)))
        return scores


class MoveFinder:
    def __init__(self, reader: WordReader, heads: Sequence[MoveHead], names: Sequence[str]) -> None:
        self._reader = reader
        self._heads = nn.ModuleList(heads).eval()
        self._names = names

    @classmethod
    def load(cls, reader: WordReader, path: Path = SHIPPED_MOVES) -> Self:
        try:
            weights = load_file(path)
            if not reader.gave(weights["0.probe"]):
                raise ModelError(f"the move finder in {path} is for another topic_encoder")
            with safe_open(path, "pt") as file:
                names = (file.metadata() or {})["moves"].split()
            heads = [MoveHead(reader, len(names)) for name in weights if name.endswith(".probe")]
            nn.ModuleList(heads).load_state_dict(weights)
        except (OSError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"cannot load the move finder in {path}: {error}") from error
        return cls(reader, heads, names)

    def save(self, path: Path) -> None:
        weights = {name: value.half() for name, value in self._heads.state_dict().items()}
        save_file(weights, path, {"moves": " ".join(self._names)})

    @torch.no_grad()
    def moves(self, mail: str) -> list[Move]:
        """The likeliest first. Earlier turns are not read: their moves have had their answer."""
        text = context_text(mail)
        spans, words = word_spans(text), self._reader.read(text)[None]
        scores, places = torch.cat([head(words) for head in self._heads]).mean(0).max(0)
        found = []
        for name, score, place in zip(self._names, scores.tolist(), places.tolist(), strict=True):
            if score >= _LEAST_LOG_ODDS:
                around = spans[max(0, place - _WORDS_BEFORE) : place + 1 + _WORDS_AFTER]
                found.append(Move(name, score, text[around[0][0] : around[-1][1]]))
        return sorted(found, key=lambda move: -move.log_odds)
