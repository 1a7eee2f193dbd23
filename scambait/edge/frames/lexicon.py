"""Which words can evoke which frames."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|'(?:s|m|d|ll|re|ve)\b|[^\W_]+|[?$%£€]", re.IGNORECASE)
_MAX_FORM_WORDS = 4


class Unit(NamedTuple):
    """A lexical unit: one sense of a word, such as `want.v` in `Desiring`."""

    name: str
    frame: str

    @property
    def lemma(self) -> str:
        return form_of(re.sub(r"[(\[].*?[)\]]", "", self.name.rpartition(".")[0]))

    @property
    def part_of_speech(self) -> str:
        return self.name.rpartition(".")[2]


class Match(NamedTuple):
    start: int
    end: int
    form: str


@dataclass(frozen=True)
class Lexicon:
    units: list[Unit]
    counts: list[int]
    """How often training saw each unit."""
    forms: dict[str, list[int]]
    """The units that a written form may stand for."""

    @classmethod
    def build(cls, units: list[Unit], seen: Iterable[tuple[str, Unit]]) -> Self:
        """Regular forms come from rules, and irregular ones from the annotated words in `seen`."""
        index = {unit: number for number, unit in enumerate(units)}
        sightings = Counter((form_of(word), unit) for word, unit in seen if unit in index)
        counts = [0] * len(units)
        spellings = defaultdict(set)
        for (form, unit), count in sightings.items():
            counts[index[unit]] += count
            if count > 1 and form.count(" ") == unit.lemma.count(" "):
                spellings[unit.lemma, unit.part_of_speech].add(form)
        forms = defaultdict(list)
        for number, unit in enumerate(units):
            for form in {*_regular_forms(unit), *spellings[unit.lemma, unit.part_of_speech]}:
                forms[form].append(number)
        forms.pop("", None)
        return cls(units, counts, dict(sorted(forms.items())))

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = json.loads(gzip.decompress(path.read_bytes()))
        return cls([Unit(*unit) for unit in stored["units"]], stored["counts"], stored["forms"])

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(json.dumps(vars(self)).encode(), mtime=0))

    @property
    def frames(self) -> list[str]:
        return sorted({unit.frame for unit in self.units})

    def matches(self, text: str) -> list[Match]:
        """Every run of words that could be a target. Runs may overlap."""
        words = list(WORD.finditer(text))
        found = []
        for first, word in enumerate(words):
            for last in words[first : first + _MAX_FORM_WORDS]:
                form = form_of(text[word.start() : last.end()])
                if form in self.forms:
                    found.append(Match(word.start(), last.end(), form))
        return found


def form_of(words: str) -> str:
    return " ".join(WORD.findall(words)).lower()


def _regular_forms(unit: Unit) -> Iterator[str]:
    yield unit.lemma
    if unit.part_of_speech == "n":
        yield _suffixed(unit.lemma, "s")
    elif unit.part_of_speech == "v":
        verb, space, particle = unit.lemma.partition(" ")
        for suffix in ("s", "ed", "ing"):
            yield _suffixed(verb, suffix) + space + particle


def _suffixed(word: str, suffix: str) -> str:
    if suffix != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + ("ies" if suffix == "s" else "ied")
    if suffix == "s":
        return word + ("es" if re.search("([sxz]|[cs]h)$", word) else "s")
    if re.fullmatch("[^aeiou]*[aeiou][bdgmnprt]", word):
        return word + word[-1] + suffix
    keeps_e = suffix == "ing" and (word.endswith("ee") or word == "be")
    return (word if keeps_e else word.removesuffix("e")) + suffix
