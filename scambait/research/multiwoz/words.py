"""Text to tokens, with the paper's three slots delexicalised."""

import re
from collections.abc import Mapping

TRAIN_ID = "train-trainid"

_TRAIN = re.compile(r"\btr ?\d{4}\b")
_PHONE = re.compile(r"\(?\b\d(?:[ )-]{0,2}\d){9,11}\b")
_CODE = re.compile(r"\b[a-z0-9]{8}\b")
# Letters and digits mixed, but not "10people" or "tuesday2".
_MIXED = re.compile(r"[a-z]\d+[a-z]|\d[a-z]+\d")
# As in the authors' references: "do n't", "it 's", "10:15", "23.60".
_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|'(?:s|m|d|ll|re|ve)\b|\d+(?:[:.]\d+)+|\w+(?:-\w+)*|\S")


def tokenised(text: str) -> str:
    """Lower case, with a space between tokens."""
    return " ".join(_TOKEN.findall(text.lower().replace("’", "'")))


def delexicalised(text: str, owners: Mapping[str, str], domain: str) -> str:
    """`owners` has the domain of each known number. Any other belongs to `domain`."""

    def phone(found: re.Match[str]) -> str:
        digits = re.sub(r"\D", "", found[0])
        return f" {owners.get(digits, domain)}-phone "

    def reference(found: re.Match[str]) -> str:
        code = found[0]
        if code in owners or _MIXED.search(code):
            return f" {owners.get(code, domain)}-reference "
        return code

    text = _TRAIN.sub(f" {TRAIN_ID} ", text.lower())
    return tokenised(_CODE.sub(reference, _PHONE.sub(phone, text)))
