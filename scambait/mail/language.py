"""The language of a text, as an ISO 639-1 code."""

import re
from functools import cache
from typing import Any

_SAMPLE_CHARS = 1_500
_MIN_LETTERS = 25
# How far another language must lead English, in log-probability. Names, addresses and broken
# English give small leads to unlikely languages.
_MIN_LEAD = 25.0

_NOT_PROSE = re.compile(r"(?<!\S)[^\s@/\d]*[@/\d]\S*")
_WORD = re.compile(r"[^\W\d_]+")
# Words that are common in English and in no other language.
_ENGLISH = frozenset(
    """the and you your that this with have from are not our please they been would what which
    there about thank thanks dear his she it of for be if can send know when how""".split()  # noqa: SIM905
)


def language_of(text: str) -> str:
    """Text that is too short to tell counts as English."""
    sample = _NOT_PROSE.sub(" ", text[:_SAMPLE_CHARS]).lower()
    words = _WORD.findall(sample)
    # In bytes, since a few characters of Chinese say as much as a line of English.
    size = len("".join(words).encode())
    english = sum(len(word) for word in words if word in _ENGLISH)
    # Most mail is plainly English, and then the large model need not be loaded.
    if size < _MIN_LETTERS or english >= 0.11 * size:
        return "en"
    scores = {code: score for code, score in _identifier().rank(" ".join(words)) if len(code) == 2}
    best: str = max(scores, key=lambda code: scores[code])
    return best if scores[best] - scores["en"] >= _MIN_LEAD else "en"


def release_model() -> None:
    """Give back the model's 75 MB. Loading it again takes about a second."""
    _identifier.cache_clear()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
