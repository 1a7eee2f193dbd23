"""HRED, and Exemplar-HRED, which has one more encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, pad

from scambait.research.multiwoz.corpus import Turn
from scambait.research.multiwoz.gru import Gru
from scambait.research.multiwoz.vocabulary import END, PAD, UNKNOWN, Vocabulary

_INPUT_TOKENS = 32
_REPLY_TOKENS = 50


@dataclass(frozen=True)
class Shape:
    embedding: int = 96
    encoder: int = 128
    decoder: int = 192
    dropout: float = 0.1


@dataclass(frozen=True)
class Examples:
    previous: Tensor
    user: Tensor
    exemplar: Tensor
    reply: Tensor

    @classmethod
    def of(cls, turns: Sequence[Turn], exemplars: Sequence[str], words: Vocabulary) -> "Examples":
        inputs = ([turn.previous for turn in turns], [turn.user for turn in turns], exemplars)
        previous, user, exemplar = (words.encode(texts, _INPUT_TOKENS) for texts in inputs)
        return cls(previous, user, exemplar, words.encode([t.reply for t in turns], _REPLY_TOKENS))

    def __len__(self) -> int:
        return len(self.reply)

    def __getitem__(self, rows: Tensor) -> "Examples":
        return Examples(self.previous[rows], self.user[rows], self.exemplar[rows], self.reply[rows])


class Hred(nn.Module):
    def __init__(self, words: int, shape: Shape, with_exemplar: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, shape.embedding)
        nn.init.normal_(self.embedding.weight, std=shape.embedding**-0.5)
        self.word_bias = nn.Parameter(torch.zeros(words))
        self.utterance_encoder = Gru(shape.embedding, shape.encoder)
        self.context_encoder = Gru(shape.encoder, shape.decoder)
        self.decoder = Gru(shape.embedding, shape.decoder)
        self.context_gates = nn.Linear(shape.decoder, 3 * shape.decoder, bias=False)
        self.output = nn.Linear(shape.decoder, shape.embedding)
        self.normalise = nn.LayerNorm(shape.encoder)
        self.dropout = nn.Dropout(shape.dropout)
        # Made last, so that under one seed both models start with the same other weights.
        self.exemplar_encoder = Gru(shape.embedding, shape.encoder) if with_exemplar else None

    def loss(self, batch: Examples) -> Tensor:
        """Summed over the replies' tokens."""
        batch = batch[_longest_first(batch.reply)]
        context = self._context(batch)
        real = batch.reply.T != PAD
        before = pad(batch.reply, (1, -1), value=END).T[real]
        steering = self.context_gates(context).index_select(0, real.nonzero()[:, 1])
        states = self.decoder.run(self._gates(self.decoder, before) + steering, real, context)
        return cross_entropy(self._logits(states), batch.reply.T[real], reduction="sum")

    @torch.no_grad()
    def greedy(self, batch: Examples) -> Tensor:
        state = self._context(batch)
        steering = self.context_gates(state)
        replies = torch.full((len(batch), _REPLY_TOKENS), PAD)
        rows, words = torch.arange(len(batch)), torch.full((len(batch),), END)
        for place in range(_REPLY_TOKENS):
            state = self.decoder.step(self._gates(self.decoder, words) + steering[rows], state)
            logits = self._logits(state)
            logits[:, [PAD, UNKNOWN]] = -torch.inf
            replies[rows, place] = words = logits.argmax(1)
            going = words != END
            rows, words, state = rows[going], words[going], state[going]
        return replies

    def _context(self, batch: Examples) -> Tensor:
        utterances = self._encode(self.utterance_encoder, torch.cat([batch.previous, batch.user]))
        vectors = list(utterances.chunk(2))
        if self.exemplar_encoder is not None:
            vectors.insert(0, self._encode(self.exemplar_encoder, batch.exemplar))
        state = utterances.new_zeros(len(batch), self.context_encoder.hidden_size)
        for vector in vectors:
            state = self.context_encoder(self.dropout(self.normalise(vector)), state)
        return state

    def _encode(self, encoder: Gru, texts: Tensor) -> Tensor:
        """Each unit's highest value, since the last state takes long to learn to hold a text."""
        order = _longest_first(texts)
        tokens = texts[order].T
        real = tokens != PAD
        start = torch.zeros(len(texts), encoder.hidden_size)
        states = encoder.run(self._gates(encoder, tokens[real]), real, start)
        places = real.flatten().cumsum(0).view_as(real).T[real.T] - 1
        lengths = real.sum(0)
        pooled = nn.functional.embedding_bag(
            places, states, lengths.cumsum(0) - lengths, mode="max"
        )
        return pooled[order.argsort()]

    def _gates(self, gru: Gru, tokens: Tensor) -> Tensor:
        distinct, places = tokens.unique(return_inverse=True)
        scale = self.embedding.embedding_dim**0.5
        return gru.gates(self.embedding(distinct) * scale).index_select(0, places)

    def _logits(self, states: Tensor) -> Tensor:
        return linear(self.dropout(self.output(states)), self.embedding.weight, self.word_bias)


def _longest_first(texts: Tensor) -> Tensor:
    return (texts != PAD).sum(1).argsort(descending=True, stable=True)


def replies(model: Hred, examples: Examples, words: Vocabulary) -> list[str]:
    model.eval()
    batches = torch.arange(len(examples)).split(512)
    return [words.decode(row) for rows in batches for row in model.greedy(examples[rows])]
