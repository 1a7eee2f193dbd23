"""Text to the terms that the detector weighs. Training and scoring share this."""

import re
import unicodedata
from itertools import pairwise

from scambait.mail.addresses import IN_TEXT
from scambait.mail.message import Mail

# A letter shows its kind long before this, and the rules stay fast on the longest mail.
MAX_CHARS = 8_000

# Reply prefixes, list tags and spam filters' marks say where a corpus came from.
_SUBJECT_TAGS = re.compile(
    r"\b(?:re|fwd?|aw) ?:|\[[^\]\[]{0,30}\]|\*+ ?spam ?\*+|\{spam\??\}", re.I
)
_LINK = re.compile(r"\b(?:https?://|www\.)\S+", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]{1,2}\b)?|\d+(?:[,.]\d+)*|[$£€%?]|@(?:link|address)")


def wording(mail: Mail) -> str:
    """What the detector reads of a mail: its subject and its new text."""
    return f"{_SUBJECT_TAGS.sub(' ', mail.subject).strip()}\n{mail.text}"


def normal(text: str) -> str:
    """One line, in plain letters, with links and addresses as placeholders."""
    if len(text) > MAX_CHARS:
        text = f"{text[: MAX_CHARS - 2_000]} {text[-2_000:]}"
    text = unicodedata.normalize("NFKC", text).replace("’", "'")[: 2 * MAX_CHARS]
    # Few words can hold a link or an address, and searching only those saves most of the time.
    return " ".join([_masked(w) if "." in w or ":" in w else w for w in text.split()])


def tokens(line: str) -> list[str]:
    found: list[str] = []
    for word in line.split():
        # Most words are a token as they stand, and this test is far cheaper than the pattern.
        if word.isalpha():
            found.append(word)
        else:
            found += [_magnitude(t) if t[0].isdigit() else t for t in _TOKEN.findall(word)]
    return found


def terms(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(words))}


def _masked(word: str) -> str:
    return " ".join(_LINK.sub(" @link ", IN_TEXT.sub(" @address ", word)).split())


def _magnitude(number: str) -> str:
    """The size of a number tells something; its digits would only identify the mail."""
    whole = re.sub(r"[.,]\d{1,2}$", "", number)
    digits = sum(map(str.isdigit, whole))
    if digits == len(whole):
        return "#small" if digits < 4 else "#digits"
    return "#thousands" if digits < 6 else "#fortune"
