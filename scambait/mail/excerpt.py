"""The model's view of a mail: its first and last three sentences, without links or addresses."""

import re
from collections.abc import Iterator

import sentencex

EDGE_SENTENCES = 3
# Much scam mail has no full stops at all, so a "sentence" is cut into pieces of this size.
MAX_SENTENCE_WORDS = 45
MAX_WORD_CHARS = 40

_LINK_OR_ADDRESS = re.compile(
    r"[<(\[]?(?:\b(?:https?://|ftp://|www\.|mailto:)\S+"
    r"|(?<![\w.+%-])[\w.+%'-]{1,64} ?@ ?[\w-]{1,63}(?:\.[\w-]{1,63})+[>)\]]?"
    r"|(?<![\w.-])(?:[\w-]{1,63}\.){1,6}(?:[a-z]{2,6}/\S+|(?-i:com|net|org)\b))",
    re.IGNORECASE,
)
_RULED_LINE = re.compile(r"([^\w\s.]|_)\1{2,}")
_ABBREVIATION = re.compile(
    r"(?:\b(?:barr|barrister|engr|eng|rev|ref|tel|hon|sen|gen|col|sgt|capt|prof|dr|mrs?|ms|miss"
    r"|attn|acct?|u\.s)|\b(?-i:[A-Z])|^\d{1,2})\.$",
    re.IGNORECASE,
)
_SUM = re.compile(r"[$£€] ?\d|\d ?(?:m\b|usd|dollars|euros|pounds)|\b[mb]illion", re.IGNORECASE)
_FEE = re.compile(r"\b(?:fees?|charges|to pay)\b", re.IGNORECASE)


def excerpt(text: str, *, with_sums: bool = False) -> str:
    """A long letter often opens and ends with civilities, which leave the model nothing to ask
    about. `with_sums` adds its first sentences about the fortune and the fee, if they were cut."""
    found = sentences(_LINK_OR_ADDRESS.sub(" ", text))
    kept = {n for n in range(len(found)) if not EDGE_SENTENCES <= n < len(found) - EDGE_SENTENCES}
    for patterns in ((_SUM,), (_SUM, _FEE)) if with_sums else ():
        about = [n for n, each in enumerate(found) if all(p.search(each) for p in patterns)]
        if kept.isdisjoint(about):
            kept.update(about[:1])
    return " ".join(found[n] for n in sorted(kept))


def sentences(text: str) -> list[str]:
    """Split text, whatever its line wrapping.

    A greeting, heading or signature line has no full stop, so it joins its neighbour instead of
    using up one of the excerpt's six places.
    """
    words = [word[:MAX_WORD_CHARS] for word in _RULED_LINE.sub(" ", text).split()]
    pieces = [
        sentence[start : start + MAX_SENTENCE_WORDS]
        for sentence in _sentence_words(" ".join(words))
        for start in range(0, len(sentence), MAX_SENTENCE_WORDS)
    ]
    return [" ".join(piece) for piece in pieces if any(c.isalnum() for c in "".join(piece))]


def _sentence_words(line: str) -> Iterator[list[str]]:
    pending: list[str] = []
    for piece in sentencex.segment("en", line):
        pending += piece.split()
        if pending and not _ABBREVIATION.search(" ".join(pending[-2:])):
            yield pending
            pending = []
    if pending:
        yield pending
