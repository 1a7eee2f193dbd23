"""Choose the exemplar within an intent: nearest messages first, then a learned ranker.

The method is that of Exemplar-HRED (Gonzalez et al., 2019). A message is the scammer's
line that an exemplar `answers`, or the mail that a remembered reply was written for.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy

from scambait.dialogue.asks import find_asks
from scambait.dialogue.brief import Brief
from scambait.dialogue.fit import SHIPPED_RETRIEVER, Fit, Offer, Query
from scambait.dialogue.intents import Exemplar
from scambait.dialogue.neighbours import to_bytes
from scambait.dialogue.words import words
from scambait.edge.encoder import Encoder
from scambait.edge.frames.tagger import FrameTagger
from scambait.edge.metrics import jaccard

_NEAREST = 10
_SEARCHED = 60
"""Many remembered replies are the same exemplar, or belong to their own story."""
_MAX_SENTENCES = 10
_MAX_FRAME_OVERLAP = 0.5
_JITTER = 0.08
"""Or everyone who sends one stock letter would get one stock reply."""
_CACHED_TEXTS = 4096


class Embedder:
    def __init__(self, encoder: Encoder) -> None:
        self.name = encoder.name
        self._encoder = encoder
        self.vector = lru_cache(_CACHED_TEXTS)(lambda text: encoder.embed([text])[0].numpy())
        self._asks = lru_cache(_CACHED_TEXTS)(lambda text: frozenset(find_asks(text)))

    def query(self, message: str, asks: Sequence[str] = (), *, first: bool = False) -> Query:
        pieces = re.split(r"(?<=[.?!])\s+", message)
        if len(pieces) > _MAX_SENTENCES:
            pieces = pieces[: _MAX_SENTENCES // 2] + pieces[-_MAX_SENTENCES // 2 :]
        sentences = self._encoder.embed(pieces).numpy()
        whole = sentences.sum(0)
        return Query(whole / numpy.linalg.norm(whole), sentences, frozenset(asks), first)

    def stored_vector(self, message: str) -> bytes:
        return to_bytes(self.query(message).whole)

    def offer(self, exemplar: Exemplar) -> Offer:
        if exemplar.answers is None:
            return Offer(exemplar.text, self.vector(exemplar.text), None, frozenset())
        vector = self.vector(exemplar.answers)
        return Offer(
            exemplar.text, self.vector(exemplar.text), vector, self._asks(exemplar.answers)
        )


class Retriever:
    def __init__(self, tagger: FrameTagger, weights: Path | None = None) -> None:
        self.embedder = Embedder(tagger.encoder)
        self._fit = Fit.load(weights or SHIPPED_RETRIEVER)
        self.frames = lru_cache(_CACHED_TEXTS)(tagger.frames)

    def retrieve(self, brief: Brief, rng: random.Random) -> list[str]:
        """The exemplars that suit the mail, best first."""
        if len(brief.exemplars) == 1 and brief.memory is None:
            return [brief.exemplars[0].text]
        query = self.embedder.query(brief.context, brief.asks, first=not brief.sources.history)
        return self.rank(brief, query, rng)

    def rank(self, brief: Brief, query: Query, rng: random.Random) -> list[str]:
        spoken = [*brief.used_exemplars, *brief.sources.said]
        used = "\n".join(spoken)
        offers = [self.embedder.offer(e) for e in brief.exemplars if e.text not in used]
        offers += islice(self._remembered(brief, query, used), _NEAREST)
        if not offers:
            stalest = sorted(brief.exemplars, key=lambda exemplar: used.rfind(exemplar.text))
            offers = [self.embedder.offer(e) for e in stalest[: max(1, len(stalest) // 2)]]
        keyed = [offer for offer in offers if offer.message is not None]
        general = [offer for offer in offers if offer.message is None]
        pool = general + sorted(keyed, key=query.nearness, reverse=True)[:_NEAREST]
        pool.sort(key=lambda offer: -self._fit.score(query, offer) - rng.gauss(0, _JITTER))
        return list(dict.fromkeys(offer.text for offer in pool))

    def different(self, ranked: Sequence[str], count: int) -> list[str]:
        """The best ones whose frames overlap little with those of any before them."""
        kept: list[str] = []
        for text in ranked:
            if len(kept) < count and all(
                jaccard(self.frames(text), self.frames(other)) < _MAX_FRAME_OVERLAP
                for other in kept
            ):
                kept.append(text)
        return kept

    def _remembered(self, brief: Brief, query: Query, used: str) -> Iterator[Offer]:
        if brief.memory is None or brief.intent is None:
            return
        known, seen = set(words(brief.sources.known)), set()
        for past in brief.memory.nearest(brief.intent, query.whole, self.embedder, _SEARCHED):
            if past.reply not in seen and past.reply not in used and known >= set(past.particulars):
                seen.add(past.reply)
                # A like mail that was given the same intent is taken to have had the same asks.
                yield Offer(past.reply, self.embedder.vector(past.reply), past.vector, query.asks)
