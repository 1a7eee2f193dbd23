"""BLEU, and the three word-vector measures of Liu et al. (2016)."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU
from sklearn.utils.extmath import randomized_svd

Vectors = NDArray[np.float32]

_WORDS = 4000
_WIDTH = 100
_WINDOW = 4


def bleu(replies: Sequence[str], references: Sequence[str]) -> float:
    """Corpus BLEU-4, out of 100, on tokens with spaces between."""
    scorer = BLEU(tokenize="none", smooth_method="none", force=True)
    return float(scorer.corpus_score(replies, [references]).score)


def word_vectors(texts: Sequence[str]) -> dict[str, Vectors]:
    """The SVD of positive pointwise mutual information between nearby words."""
    common = Counter(word for text in texts for word in text.split()).most_common(_WORDS)
    numbers = {word: number for number, (word, _) in enumerate(common)}
    gap = [-1] * _WINDOW
    stream = np.array([n for t in texts for n in [numbers.get(w, -1) for w in t.split()] + gap])
    # The last row and column collect the rare words and the gaps.
    counts = np.zeros((len(numbers) + 1,) * 2, dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        np.add.at(counts, (stream[:-distance], stream[distance:]), 1)
    counts = (counts + counts.T)[:-1, :-1]
    totals = counts.sum(0).clip(min=1)
    information = np.log((counts * totals.sum() / np.outer(totals, totals)).clip(min=1))
    axes, scales, _ = randomized_svd(information, _WIDTH, random_state=0)
    return dict(zip(numbers, axes * np.sqrt(scales), strict=True))


def similarities(
    replies: Sequence[str], references: Sequence[str], vectors: Mapping[str, Vectors]
) -> list[float]:
    """Embedding average, vector extrema and greedy matching. A text of unknown words scores 0."""
    total = np.zeros(3)
    for pair in zip(replies, references, strict=True):
        ours, theirs = (np.array([vectors[w] for w in t.split() if w in vectors]) for t in pair)
        if len(ours) and len(theirs):
            matches = _unit(ours) @ _unit(theirs).T
            total += (
                _unit(ours.mean(0)) @ _unit(theirs.mean(0)),
                _unit(_extrema(ours)) @ _unit(_extrema(theirs)),
                (matches.max(0).mean() + matches.max(1).mean()) / 2,
            )
    return [float(part) / len(replies) for part in total]


def _extrema(words: Vectors) -> Vectors:
    highest, lowest = words.max(0), words.min(0)
    extrema: Vectors = np.where(highest >= -lowest, highest, lowest)
    return extrema


def _unit(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return units
