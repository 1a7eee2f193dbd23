"""Exact nearest neighbours among unit vectors. At 100,000 rows no index is needed."""

from collections.abc import Mapping

import numpy
from numpy.typing import NDArray

Vector = NDArray[numpy.float32]

_STORED = "<f2"
_BLOCK = 4096


def to_bytes(vector: Vector) -> bytes:
    return vector.astype(_STORED).tobytes()


class Neighbours:
    """Rows lie in blocks, so that adding one never copies them all."""

    def __init__(self) -> None:
        self._ids: list[int] = []
        self._blocks: list[Vector] = []

    def add(self, vectors: Mapping[int, bytes]) -> None:
        rows = numpy.frombuffer(b"".join(vectors.values()), _STORED).reshape(len(vectors), -1)
        if self._blocks and len(self._blocks[-1]) < _BLOCK:
            rows = numpy.concatenate([self._blocks.pop(), rows])
        starts = range(0, len(rows), _BLOCK)
        self._blocks += [rows[start : start + _BLOCK].astype(numpy.float32) for start in starts]
        self._ids += vectors

    def nearest(self, query: Vector, count: int) -> list[tuple[int, Vector]]:
        """Nearest first."""
        distances = -numpy.concatenate([block @ query for block in self._blocks])
        places = distances.argpartition(min(count, len(distances)) - 1)[:count]
        return [
            (self._ids[place], self._blocks[place // _BLOCK][place % _BLOCK])
            for place in places[distances[places].argsort()]
        ]
