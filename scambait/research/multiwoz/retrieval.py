"""An exemplar for each turn: ten approximate neighbours, then a feed-forward reranker."""

from collections.abc import Sequence
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.utils.extmath import randomized_svd

from scambait.research.multiwoz.corpus import Turn

CANDIDATES = 10
_PREVIOUS_WEIGHT = 0.7
_KEY_WIDTH = 96
_TURNS_A_CELL = 200
_CELLS_SEARCHED = 8
_SAMPLE = 15_000

Rows = NDArray[np.intp]
Floats = NDArray[np.float32]


class Retriever:
    """`turns` begins with the `known` training turns. Only these are learnt from or retrieved."""

    def __init__(self, turns: Sequence[Turn], known: int) -> None:
        self._turns, self._known = turns, known
        self._sample = np.random.default_rng(0).permutation(known)[:_SAMPLE]
        fields = [[t.user for t in turns], [t.previous for t in turns], [t.reply for t in turns]]
        self._lengths = [np.array([len(text.split()) for text in field]) for field in fields]
        grams = _grams(fields, known)
        weigh = TfidfTransformer().fit(grams[0][:known] + grams[2][:known]).transform
        self._user, self._previous, self._reply = map(weigh, grams)
        # Like BLEU, these count a common phrase as much as a rare one.
        self._phrases = [normalize(field) for field in grams]

    def neighbours(self) -> Rows:
        """For each turn, the nearest training turns of other dialogues, nearest first."""
        parts = [self._reduced(self._user), _PREVIOUS_WEIGHT * self._reduced(self._previous)]
        keys = np.hstack(parts)
        cells = self._known // _TURNS_A_CELL
        index = faiss.index_factory(keys.shape[1], f"IVF{cells},Flat" if cells else "Flat")
        index.train(keys[: self._known])
        index.add(keys[: self._known])
        if cells:
            faiss.extract_index_ivf(index).nprobe = _CELLS_SEARCHED
        names = [turn.dialogue for turn in self._turns]
        _, dialogue, sizes = np.unique(names, return_inverse=True, return_counts=True)
        _, found = index.search(keys, CANDIDATES + int(sizes.max()))
        allowed = (found >= 0) & (dialogue[found] != dialogue[:, None])
        # A tiny corpus has fewer than ten, and then they repeat.
        return np.stack(
            [np.resize(row[keep], CANDIDATES) for row, keep in zip(found, allowed, strict=True)]
        )

    def reranked(self, neighbours: Rows) -> Rows:
        """The neighbour whose reply is expected to overlap most with the true one."""
        features = self._features(neighbours)
        sample, replies = self._sample, self._phrases[2]
        overlap = _products(replies[sample], replies, neighbours[sample])
        inputs = features[sample].reshape(overlap.size, -1)
        scaler = StandardScaler().fit(inputs)
        ranker = MLPRegressor(hidden_layer_sizes=(64, 32), random_state=0)
        for _ in range(4):
            ranker.partial_fit(scaler.transform(inputs), overlap.ravel())
        scores = [ranker.predict(scaler.transform(place)) for place in features.swapaxes(0, 1)]
        best: Rows = neighbours[np.arange(len(neighbours)), np.argmax(scores, axis=0)]
        return best

    def _features(self, neighbours: Rows) -> Floats:
        """A turn's own reply is never among them."""
        user, previous, reply = self._phrases
        pooled = sum(reply[place] for place in neighbours.T)
        pairs = [
            (self._user, self._user),
            (self._previous, self._previous),
            (self._user, self._reply),
            (self._previous, self._reply),
            (user, user),
            (previous, previous),
            (pooled, reply),  # how much the ten replies agree with this one
        ]
        columns = [_products(ours, theirs, neighbours) for ours, theirs in pairs]
        columns += [abs(length[:, None] - length[neighbours]) for length in self._lengths[:2]]
        columns += [self._lengths[2][neighbours]]
        columns += [column - column.mean(1, keepdims=True) for column in columns]
        return np.stack(columns, axis=-1, dtype=np.float32)

    def _reduced(self, vectors: Any) -> Any:
        sample = vectors[self._sample]
        *_, axes = randomized_svd(sample, _KEY_WIDTH, n_iter=2, random_state=0)
        return normalize(vectors @ axes.T)


def _grams(fields: list[list[str]], known: int) -> list[Any]:
    """Which words and pairs of words each text has."""
    counter = CountVectorizer(
        token_pattern=r"\S+", ngram_range=(1, 2), max_features=20_000, binary=True, dtype=np.float32
    )
    counter.fit(fields[0][:known] + fields[2][:known])
    return [counter.transform(field) for field in fields]


def _products(ours: Any, theirs: Any, neighbours: Rows) -> Floats:
    """Each sparse row of `ours` times its neighbours' rows of `theirs`."""
    return np.hstack([np.asarray(ours.multiply(theirs[place]).sum(1)) for place in neighbours.T])
