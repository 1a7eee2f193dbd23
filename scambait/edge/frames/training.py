"""Train the frame tagger's head on the frozen encoder's vectors."""

import logging
import random
from collections import Counter
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from scambait.edge.encoder import Encoder, Marked, Span
from scambait.edge.frames.framenet import FrameNet, Sentence
from scambait.edge.frames.head import TaggerHead, padded
from scambait.edge.frames.lexicon import Lexicon, form_of
from scambait.edge.frames.tagger import FrameTagger

log = logging.getLogger(__name__)

_EXAMPLES_PER_UNIT = 6
_EXAMPLE_MARGIN = 60  # characters kept on each side of the word
_EPOCHS = 8
_BATCH = 256


@dataclass(frozen=True)
class _Item:
    span: Span
    units: list[int]
    right: int | None
    """The place of the annotated unit in `units`; None for a word that is no target."""
    from_document: bool
    """Only full-text annotation tells targets from other words."""


def train_tagger(framenet: FrameNet, encoder: Encoder, seed: int = 0) -> FrameTagger:
    torch.manual_seed(seed)
    documents = framenet.documents["train"]
    seen = (
        (sentence.text[target.start : target.end], target.unit)
        for sentence in documents + framenet.examples
        for target in sentence.targets
    )
    lexicon = Lexicon.build(framenet.units, seen)
    rows = [(sentence.text, _document_items(sentence, lexicon)) for sentence in documents]
    rows += _example_rows(framenet.examples, lexicon, random.Random(seed))
    rows = sorted((row for row in rows if row[1]), key=lambda row: len(row[0]))
    vectors = []
    for start in range(0, len(rows), 64):
        batch = rows[start : start + 64]
        marked = [Marked(text, [item.span for item in items]) for text, items in batch]
        vectors += encoder.embed_spans(marked)
        if start % 6400 == 0:
            log.info("encoded %d of %d sentences", start, len(rows))
    head = TaggerHead(lexicon, encoder.span_width)
    _fit(head, torch.cat(vectors), [item for _, items in rows for item in items])
    return FrameTagger(encoder, lexicon, head)


def _document_items(sentence: Sentence, lexicon: Lexicon) -> list[_Item]:
    annotated = {(target.start, target.end): target.unit for target in sentence.targets}
    items = []
    for start, end, form in lexicon.matches(sentence.text):
        units = [lexicon.units[number] for number in lexicon.forms[form]]
        unit = annotated.get((start, end))
        if unit is None or unit in units:
            right = None if unit is None else units.index(unit)
            items.append(_Item((start, end), lexicon.forms[form], right, from_document=True))
    return items


def _example_rows(
    examples: list[Sentence], lexicon: Lexicon, rng: random.Random
) -> list[tuple[str, list[_Item]]]:
    """A few examples of each unit whose word has other senses too."""
    taken: Counter[object] = Counter()
    rows = []
    for sentence in rng.sample(examples, len(examples)):
        target = sentence.targets[0]
        numbers = lexicon.forms.get(form_of(sentence.text[target.start : target.end]), [])
        units = [lexicon.units[number] for number in numbers]
        ambiguous = len({unit.frame for unit in units}) > 1
        if ambiguous and target.unit in units and taken[target.unit] < _EXAMPLES_PER_UNIT:
            taken[target.unit] += 1
            cut = sentence.text.rfind(" ", 0, max(0, target.start - _EXAMPLE_MARGIN)) + 1
            span = (target.start - cut, target.end - cut)
            item = _Item(span, numbers, units.index(target.unit), from_document=False)
            rows.append((sentence.text[cut : target.end + _EXAMPLE_MARGIN], [item]))
    return rows


def _fit(head: TaggerHead, vectors: Tensor, items: list[_Item]) -> None:
    units = padded([item.units for item in items])
    right = torch.tensor([-100 if item.right is None else item.right for item in items])
    from_document = torch.tensor([float(item.from_document) for item in items])
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05)
    steps = _EPOCHS * -(-len(items) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=steps)
    for epoch in range(_EPOCHS):
        total = 0.0
        for batch in torch.randperm(len(items)).split(_BATCH):
            target, choice = head(vectors[batch], units[batch])
            loss = functional.cross_entropy(choice, right[batch], reduction="sum")
            loss += functional.binary_cross_entropy_with_logits(
                target, (right[batch] >= 0).float(), from_document[batch], reduction="sum"
            )
            optimiser.zero_grad()
            (loss / len(batch)).backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        log.info("epoch %d of %d: loss %.3f", epoch + 1, _EPOCHS, total / len(items))
