"""Choose the exemplar within an intent."""

import random
import re
from collections.abc import Collection, Sequence

from scambait.dialogue.intents import Exemplar
from scambait.edge.encoder import Encoder

_SUITS = 0.48
"""The similarity from which an `answers` line counts as being about a sentence of the mail."""
_NEAR_BEST = 0.06
_MAX_SENTENCES = 40
_ANSWER_SHARE = 0.6


def choose_exemplar(
    exemplars: Sequence[Exemplar],
    mail: str,
    used: Collection[str],
    encoder: Encoder,
    rng: random.Random,
) -> Exemplar:
    """An exemplar with `answers` is favoured for mail that it suits, and kept from other mail."""
    unused = [exemplar for exemplar in exemplars if exemplar.text not in used] or exemplars
    general = [exemplar for exemplar in unused if not exemplar.answers]
    particular = [exemplar for exemplar in unused if exemplar.answers]
    if not particular:
        return rng.choice(general)
    sentences = re.split(r"(?<=[.?!])\s+|\n\s*\n", mail)
    if len(sentences) > _MAX_SENTENCES:
        sentences = sentences[: _MAX_SENTENCES // 4] + sentences[-3 * _MAX_SENTENCES // 4 :]
    answers = encoder.embed([exemplar.answers or "" for exemplar in particular])
    fits = (answers @ encoder.embed([s[:300] for s in sentences]).T).amax(1).tolist()
    nearest = [e for e, fit in zip(particular, fits, strict=True) if fit >= max(fits) - _NEAR_BEST]
    favoured = max(fits) >= _SUITS and rng.random() < _ANSWER_SHARE
    return rng.choice(nearest if favoured or not general else general)
