"""The language of a text, as an ISO 639-1 code."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

_SAMPLE_CHARS = 1_500
_MIN_LETTERS = 25
_MIN_ENGLISH_SHARE = 0.11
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
    sample = text[:_SAMPLE_CHARS].lower()
    # Most mail is plainly English, and then the large model need not be loaded.
    if _plainly_english(sample.split()):
        return "en"
    words = _WORD.findall(_NOT_PROSE.sub(" ", sample))
    if _size(words) < _MIN_LETTERS or _plainly_english(words):
        return "en"
    scores = {code: score for code, score in _identifier().rank(" ".join(words)) if len(code) == 2}
    best: str = max(scores, key=lambda code: scores[code])
    return best if scores[best] - scores["en"] >= _MIN_LEAD else "en"


def release_model() -> None:
    """Give back the model's 75 MB. Loading it again takes about a second."""
    _identifier.cache_clear()


def _plainly_english(words: list[str]) -> bool:
    return _size(filter(_ENGLISH.__contains__, words)) >= _MIN_ENGLISH_SHARE * _size(words)


def _size(words: Iterable[str]) -> int:
    # In bytes, since a few characters of Chinese say as much as a line of English.
    return len("".join(words).encode())


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
