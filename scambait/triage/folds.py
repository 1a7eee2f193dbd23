"""Splits texts into folds by a stable hash, keeping near-duplicates together.

Scammers copy each other's letters, so a split by mail would test on what it trained on.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from scambait.triage.features import normal, tokens

FOLDS = 5
TEST_FOLD = 0

_SHINGLE_WORDS = 4
_HASHES = 60
_BAND = 3
# The share of their four-word runs that makes two texts copies of one letter.
_SIMILAR = 0.5
_MULTIPLIERS = np.array(
    [zlib.crc32(b"a%d" % n) << 32 | zlib.crc32(b"%db" % n) | 1 for n in range(_HASHES)], np.uint64
)


def folds(texts: Sequence[str]) -> list[int]:
    signatures = [_min_hashes(text) for text in texts]
    keys = [zlib.crc32(signature.tobytes()) for signature in signatures]
    parents = list(range(len(texts)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    buckets: defaultdict[tuple[int, bytes], list[int]] = defaultdict(list)
    for index, signature in enumerate(signatures):
        for start in range(0, _HASHES, _BAND):
            bucket = buckets[start, signature[start : start + _BAND].tobytes()]
            for other in bucket:
                a, b = sorted((root(index), root(other)), key=keys.__getitem__)
                if a != b and (signature == signatures[other]).mean() >= _SIMILAR:
                    parents[b] = a
            bucket.append(index)
    # A group goes by its smallest key, so the order of the texts does not matter.
    return [keys[root(index)] % FOLDS for index in range(len(texts))]


def _min_hashes(text: str) -> npt.NDArray[np.uint64]:
    words = tokens(normal(text).lower())
    starts = range(max(1, len(words) - _SHINGLE_WORDS + 1))
    shingles = [zlib.crc32(" ".join(words[at : at + _SHINGLE_WORDS]).encode()) for at in starts]
    signature: npt.NDArray[np.uint64] = np.outer(np.array(shingles, np.uint64), _MULTIPLIERS).min(0)
    return signature
