"""Train the topic finder's heads on the frozen encoder's vectors."""

import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scambait.dialogue.topic_finder import (
    KINDS,
    MAX_WORDS,
    Kind,
    TopicFinder,
    TopicHead,
)
from scambait.dialogue.word_reader import WordReader, word_spans

log = logging.getLogger(__name__)

_BATCH = 16
_NONE = len(KINDS)
_IGNORED = -100


@dataclass(frozen=True)
class LabelledMail:
    text: str
    topics: Mapping[str, Kind]
    """The most central comes first."""


def train_finder(
    mails: Sequence[LabelledMail], reader: WordReader, epochs: Sequence[int] = (5, 8)
) -> TopicFinder:
    """A head for each number of epochs. Together they err less than either."""
    mails = sorted(mails, key=lambda mail: len(word_spans(mail.text)))
    batches = []
    for start in range(0, len(mails), _BATCH):
        batch = mails[start : start + _BATCH]
        vectors = [reader.read(mail.text) for mail in batch]
        labels = pad_sequence([_labels(mail) for mail in batch], True, _IGNORED)
        batches.append((pad_sequence(vectors, True).half(), labels))
        if start % (_BATCH * 40) == 0:
            log.info("encoded %d of %d mails", start, len(mails))
    return TopicFinder(reader, [_fit_head(reader, batches, count) for count in epochs])


def _fit_head(
    reader: WordReader, batches: Sequence[tuple[Tensor, Tensor]], epochs: int
) -> TopicHead:
    torch.manual_seed(0)
    head = TopicHead(reader)
    # A few of the encoder's dimensions are far larger than the rest.
    words = torch.cat(
        [vectors[labels[:, :, 0, 0] != _IGNORED] for vectors, labels in batches[::10]]
    ).float()
    head.mean, head.spread = words.mean(0), 2 * words.std(0).clamp(min=0.05)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    steps, rng = epochs * len(batches), random.Random(0)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for vectors, labels in rng.sample(batches, len(batches)):
            real = labels[..., 0] != _IGNORED
            scores, (kinds, central) = head(vectors.float())[real], labels[real].T
            loss = functional.cross_entropy(scores[:, :-1], kinds, reduction="sum")
            loss += 0.5 * functional.binary_cross_entropy_with_logits(
                scores[:, -1], central.float(), reduction="sum"
            )
            optimiser.zero_grad()
            (loss / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 10.0)
            optimiser.step()
            schedule.step()
            total += loss.item() / _BATCH / len(batches)
        log.info("epoch %d of %d: loss %.3f", epoch + 1, epochs, total)
    return head


def _labels(mail: LabelledMail) -> Tensor:
    """By first word and length: the kind, and whether it is the central topic."""
    spans = word_spans(mail.text)
    topics = {text.lower(): (KINDS.index(kind), 0) for text, kind in mail.topics.items()}
    for central in list(topics)[:1]:
        topics[central] = (topics[central][0], 1)
    labels = torch.full((len(spans), MAX_WORDS, 2), _IGNORED)
    for first, (start, _) in enumerate(spans):
        stretches = [mail.text[start:end].lower() for _, end in spans[first : first + MAX_WORDS]]
        labels[first, : len(stretches)] = torch.tensor(
            [topics.get(stretch, (_NONE, 0)) for stretch in stretches]
        )
    return labels
