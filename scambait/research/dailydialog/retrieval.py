"""Exemplars for a context: the Poly-encoder's best replies, thinned by their frames."""

import logging
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import torch
from safetensors.torch import load_file

from scambait.edge.encoder import Encoder
from scambait.edge.metrics import jaccard
from scambait.research.dailydialog.corpus import Pair
from scambait.research.dailydialog.polyencoder import PolyEncoder, scores
from scambait.research.dailydialog.retriever_training import (
    FINISHED,
    VECTORS,
    WEIGHTS,
    read_dialogues,
)
from scambait.research.storage import Journal, read_json

log = logging.getLogger(__name__)

_RANKED = 100
_DIALOGUES_AT_ONCE = 200
_CONTEXTS_AT_ONCE = 16
_MAX_OVERLAP = 0.5

Tagging = Callable[[Sequence[str]], list[list[str]]]


class Retriever:
    def __init__(self, folder: Path, split: str) -> None:
        about = read_json(folder / FINISHED)
        self.hits: float = about["hits"]
        self.candidates: list[str] = about["candidates"]
        self._folder = folder
        self._ranked = Journal[list[int]](folder / f"ranked-{split}.jsonl")

    def ranked(self, pairs: Sequence[Pair]) -> list[list[str]]:
        """Each context's best candidates, less any that merely repeat one of its turns."""
        if new := [pair for pair in pairs if pair.name not in self._ranked]:
            self._rank(new)
        texts = ([self.candidates[n] for n in self._ranked[pair.name]] for pair in pairs)
        return [
            [text for text in best if text not in pair.context] or best
            for pair, best in zip(pairs, texts, strict=True)
        ]

    @torch.no_grad()
    def _rank(self, pairs: Sequence[Pair]) -> None:
        log.info("retrieving for %d contexts", len(pairs))
        model = PolyEncoder.load(Encoder(), self._folder / WEIGHTS)
        vectors = load_file(self._folder / VECTORS)["vectors"]
        groups = [list(group) for _, group in groupby(pairs, key=lambda pair: pair.dialogue)]
        for start in range(0, len(groups), _DIALOGUES_AT_ONCE):
            batch = groups[start : start + _DIALOGUES_AT_ONCE]
            read = read_dialogues(model, [group[0].dialogue for group in batch])
            found = [
                model.attend(turns, [pair.turn for pair in group])
                for turns, group in zip(read, batch, strict=True)
            ]
            best = [
                scores(model.context(some), vectors).topk(min(_RANKED, len(vectors))).indices
                for some in torch.cat(found).split(_CONTEXTS_AT_ONCE)
            ]
            names = [pair.name for group in batch for pair in group]
            self._ranked.add(dict(zip(names, torch.cat(best).tolist(), strict=True)))


def exemplar_sets(ranked: Sequence[Sequence[str]], size: int, tag: Tagging) -> list[list[str]]:
    """The paper's filter: take each next best reply whose frames have a Jaccard similarity of
    under 0.5 with those of every reply taken so far.

    All contexts go down their lists in step, so that tagging is batched and stops with the need.
    """
    sets: list[dict[str, list[str]]] = [{} for _ in ranked]
    for rank in range(max(map(len, ranked))):
        offers = [
            (taken, texts[rank])
            for taken, texts in zip(sets, ranked, strict=True)
            if len(taken) < size and rank < len(texts)
        ]
        for (taken, text), frames in zip(offers, tag([text for _, text in offers]), strict=True):
            if all(jaccard(frames, other) < _MAX_OVERLAP for other in taken.values()):
                taken[text] = frames
    return [list(taken) for taken in sets]
