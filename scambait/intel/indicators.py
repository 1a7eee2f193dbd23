"""The addresses, numbers and accounts in a text. A doubtful one is left out."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scambait.intel import banks, contacts, handles, phones, wallets


@dataclass(frozen=True)
class Indicator:
    type: str
    value: str


_FINDERS: dict[str, Callable[[str], Iterable[str]]] = {
    "email": contacts.emails,
    "phone": phones.phones,
    "url": contacts.urls,
    "iban": banks.ibans,
    "bank_account": banks.accounts,
    "bic": banks.bics,
    "btc": wallets.bitcoin,
    "eth": wallets.ethereum,
    "tron": wallets.tron,
    "payment_handle": handles.payment_handles,
}
INDICATOR_TYPES: tuple[str, ...] = tuple(_FINDERS)
FINANCIAL_TYPES = frozenset(INDICATOR_TYPES) - {"email", "phone", "url"}

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_BLANKS = re.compile(r"[^\S\n]+")


def find_indicators(text: str) -> list[Indicator]:
    """Each normalised indicator once, grouped in the order of INDICATOR_TYPES."""
    # One character at a time, because normalising a long run of accents takes quadratic time.
    plain = "".join(unicodedata.normalize("NFKC", character) for character in text)
    # Numbers pasted from a phone come with direction marks and typographic hyphens.
    plain = _BLANKS.sub(" ", _DASH.sub("-", _INVISIBLE.sub("", plain)))
    return [
        Indicator(kind, value)
        for kind, find in _FINDERS.items()
        for value in dict.fromkeys(find(plain))
    ]
