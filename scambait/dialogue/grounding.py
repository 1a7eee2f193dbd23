"""Does a reply name a number or a name that its sources lack?"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from scambait.dialogue.words import COMMON, plain, words

_SCALES = {"k": 3, "thousand": 3, "m": 6, "mil": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_FIGURE = re.compile(
    r"(\d(?:[.,]?\d){0,20})(?: ?(thousand|million|billion)| ?(mil|bn|[kmb])(?![a-z']))?",
    re.IGNORECASE,
)
_NUMBER_WORDS = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    r"|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)\b",
    re.IGNORECASE,
)
_UNITS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\$|usd|dollar",
        r"£|gbp|\bpounds?\b|sterling",
        r"€|\beur\b|\beuros?\b|\deur",
        r"%|per ?cent",
    )
]
_CAPITALISED = re.compile(r"\b[A-Z][^\W\d_]*")


@lru_cache(maxsize=2)  # every candidate of a draft is held against the same sources
def _facts(sources: str) -> tuple[set[Decimal], set[str], list[re.Pattern[str]]]:
    # Scam mail glues words to figures, as in "5000USD".
    known = set(words(re.sub(r"\d", " ", sources)))
    known |= {word.removesuffix("s") for word in known}
    return set(_values(sources)), known, [unit for unit in _UNITS if not unit.search(sources)]


def invents_number(reply: str, sources: str) -> bool:
    """Sums compare by value, so `US$9.5M` allows `$9,500,000` but not `$9.5` or `£9.5 million`."""
    values, known, unknown_units = _facts(sources)
    spelt = {word.lower() for word in _NUMBER_WORDS.findall(_FIGURE.sub(" ", reply))}
    return (
        not set(_values(reply)) <= values
        or not spelt <= known
        or any(unit.search(reply) for unit in unknown_units)
    )


def invents_name(reply: str, sources: str) -> bool:
    known = _facts(sources)[1]
    named = (word.casefold() for word in _CAPITALISED.findall(plain(reply)))
    return any(word not in COMMON and word not in known for word in named)


def _values(text: str) -> Iterator[Decimal]:
    for digits, word, letter in _FIGURE.findall(plain(text)):
        scale = _SCALES.get((word or letter).lower(), 0)
        # A last group of one or two digits is a fraction, whichever mark sets it off.
        # So are the three of "24.600 million".
        parts = re.fullmatch(r"(\d+)\.(\d+)", digits) if scale else None
        parts = parts or re.fullmatch(r"(.*?)(?:[.,](\d\d?))?", digits)
        assert parts
        value = Decimal(f"{re.sub('[.,]', '', parts[1])}.{parts[2] or 0}")
        yield value.scaleb(scale)
