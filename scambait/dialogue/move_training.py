"""Train the move finder's heads on the frozen encoder's vectors."""

import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scambait.dialogue.move_finder import MoveFinder, MoveHead
from scambait.dialogue.word_reader import WordReader, word_spans
from scambait.edge.prompt import context_text

log = logging.getLogger(__name__)

_BATCH = 16
_CUE_WORDS_WEIGHT = 0.3


@dataclass(frozen=True)
class CuedMail:
    mail: str
    cues: Mapping[str, str]
    """For each move that it makes, a few of its words that show it."""


def train_move_finder(
    mails: Sequence[CuedMail], reader: WordReader, epochs: Sequence[int] = (8, 14)
) -> MoveFinder:
    """A head for each number of epochs."""
    names = sorted({name for mail in mails for name in mail.cues})
    mails = sorted(mails, key=lambda mail: len(word_spans(mail.mail)))
    batches = []
    for start in range(0, len(mails), _BATCH):
        batch = mails[start : start + _BATCH]
        vectors = [reader.read(context_text(mail.mail)) for mail in batch]
        labels = pad_sequence([_labels(mail, names) for mail in batch], True, -1)
        batches.append((pad_sequence(vectors, True).half(), labels))
        if start % (_BATCH * 40) == 0:
            log.info("encoded %d of %d mails", start, len(mails))
    return MoveFinder(reader, [_fit_head(reader, batches, count) for count in epochs], names)


def _fit_head(
    reader: WordReader, batches: Sequence[tuple[Tensor, Tensor]], epochs: int
) -> MoveHead:
    torch.manual_seed(0)
    head = MoveHead(reader, batches[0][1].shape[-1])
    words = torch.cat([vectors[labels[..., 0] >= 0] for vectors, labels in batches[::10]]).float()
    head.mean, head.spread = words.mean(0), 2 * words.std(0).clamp(min=0.05)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    steps, rng = epochs * len(batches), random.Random(0)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for vectors, labels in rng.sample(batches, len(batches)):
            loss = _loss(head(vectors.float()), labels) / _BATCH
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 10.0)
            optimiser.step()
            schedule.step()
            total += loss.item() / len(batches)
        log.info("epoch %d of %d: loss %.3f", epoch + 1, epochs, total)
    return head


def _loss(scores: Tensor, labels: Tensor) -> Tensor:
    """A move that is made should peak within its cue, and any other should peak nowhere."""
    cue = labels == 1
    made = cue.any(1)
    peaks = scores.masked_fill(~torch.where(made[:, None], cue, labels == 0), -torch.inf).amax(1)
    by_mail = functional.binary_cross_entropy_with_logits(peaks, made.float(), reduction="sum")
    by_word = (functional.softplus(-scores) * cue).sum(1) / cue.sum(1).clamp(min=1)
    return by_mail + _CUE_WORDS_WEIGHT * by_word.sum()


def _labels(mail: CuedMail, names: Sequence[str]) -> Tensor:
    """By word and move: 1 within the move's cue. A cue that the mail lacks covers all of it."""
    text = context_text(mail.mail)
    starts = torch.tensor([start for start, _ in word_spans(text)])
    labels = torch.zeros(len(starts), len(names), dtype=torch.int8)
    for name, cue in mail.cues.items():
        first = text.lower().find(cue.lower())
        within = (starts >= first) & (starts < first + len(cue))
        labels[:, names.index(name)] = within if first >= 0 and within.any() else 1
    return labels
