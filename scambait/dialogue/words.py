"""Replies and mails as lists of words."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

_WORD = re.compile(r"[^\W_]+")

# Words that say nothing of any one mail. Contractions appear as their pieces.
COMMON = frozenset(
    re.findall(
        r"\w+",
        """a about after again all already also although am an and another any anything are aren as
        at be because been before being both but by can cannot could couldn d dear did didn do does
        doesn doing don each either else even ever every everything first for forgive from get give
        go good got had has hasn have haven having he hello her here him his honestly how however i
        if in into is isn it its just kindly know last let like ll m may maybe me meanwhile might
        mine more most mr mrs much must my need neither never next no nobody none nor not nothing
        now of off oh ok okay on once one only or other our out over perhaps please re really right
        s said same say see shall she should since so some somebody someone something sorry still
        such sure surely t tell than thank thanks that the their them then there these they thing
        things this those though through till to too under unfortunately until up us ve very want
        was wasn we well were what whatever when where whether which while who whom whose why will
        with without would wouldn yes yet you your yours""",
    )
)


def plain(text: str) -> str:
    """Undo what hides a word from a pattern: wide letters, accents and invisible characters."""
    decomposed = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text).casefold())


def runs(sequence: Sequence[str], length: int) -> list[tuple[str, ...]]:
    return [tuple(sequence[i : i + length]) for i in range(len(sequence) - length + 1)]


def shared_start(ours: Sequence[int], theirs: Sequence[int]) -> int:
    """How many tokens the two begin with alike."""
    return sum(1 for _ in takewhile(bool, map(eq, ours, theirs)))
