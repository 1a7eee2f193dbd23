"""What a generator is told of its exemplar: the frames, some of the words, or nothing."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from scambait.edge.encoder import Encoder
from scambait.edge.frames.lexicon import Lexicon, Unit
from scambait.edge.frames.tagger import FrameTagger
from scambait.research.dailydialog.configuration import System
from scambait.research.storage import Journal

_TAGGING_BATCH = 48
_KEPT_WORDS = 0.6
"""About as many as a text has frames."""
_SIGHTING_WEIGHT = 50


class Cues:
    def __init__(self, cache: Path) -> None:
        self._frames = Journal[list[str]](cache)

    @cached_property
    def tagger(self) -> FrameTagger:
        return FrameTagger.load(Encoder())

    def of(self, system: System, texts: Sequence[str]) -> list[list[str]]:
        if system == "edge":
            return self.frames(texts)
        return [skeleton(text) if system == "tokens" else [] for text in texts]

    def frames(self, texts: Sequence[str]) -> list[list[str]]:
        new = sorted({text for text in texts if text not in self._frames}, key=_by_length)
        for start in range(0, len(new), _TAGGING_BATCH):
            batch = new[start : start + _TAGGING_BATCH]
            self._frames.add(dict(zip(batch, self.tagger.frames_of_each(batch), strict=True)))
        return [self._frames[text] for text in texts]

    def lexicon(self, texts: Sequence[str]) -> Lexicon:
        """FrameNet's units, outweighed by the written forms that evoke each frame in `texts`.

        A frame's embedding starts from these. The nearer it is to the word that is wanted, the
        sooner GPT-2's habit of copying becomes a habit of following frames.
        """
        known = self.tagger.lexicon
        seen = Counter(
            Unit(f"{match.form}.x", frame)
            for text, frames in zip(texts, self.frames(texts), strict=True)
            for match in known.matches(text)
            for frame in sorted({known.units[unit].frame for unit in known.forms[match.form]})
            if frame in frames
        )
        counts = [0] * len(known.units) + [count * _SIGHTING_WEIGHT for count in seen.values()]
        return Lexicon([*known.units, *seen], counts, known.forms)


def skeleton(text: str) -> list[str]:
    """Stands in for the trained token extractor of Cai et al. (2019)."""
    rng = random.Random(text)
    return [word for word in text.split() if rng.random() < _KEPT_WORDS]


def _by_length(text: str) -> tuple[int, str]:
    return len(text), text
