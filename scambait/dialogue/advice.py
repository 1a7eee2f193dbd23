"""Exemplars that are valid but will work badly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from scambait.dialogue.guards import forbidden_content
from scambait.dialogue.library import Library
from scambait.dialogue.variables import missing_facts

MAX_WORDS = 40
"""Few of the training exemplars are longer."""
MIN_FRAMES = 3


@dataclass(frozen=True)
class Advice:
    intent: str
    exemplar: str
    problem: str


def library_warnings(
    library: Library,
    frames_of_each: Callable[[Sequence[str]], list[list[str]]],
    protected_terms: Sequence[str],
    personas: Mapping[str, Mapping[str, str]],
) -> Iterator[Advice]:
    """`personas` has each one's facts."""
    for intent in library.values():
        texts = [exemplar.text for exemplar in intent.exemplars]
        for text, frames in zip(texts, frames_of_each(texts), strict=True):
            for problem in _problems(text, frames, protected_terms):
                yield Advice(intent.name, text, problem)
            for persona, facts in personas.items():
                for fact in missing_facts(text, facts):
                    yield Advice(intent.name, text, f"is not used by {persona}, who has no {fact}")


def _problems(text: str, frames: list[str], protected_terms: Sequence[str]) -> Iterator[str]:
    if (length := len(text.split())) > MAX_WORDS:
        yield f"is too long: {length} words, and the model follows about {MAX_WORDS}"
    if len(frames) < MIN_FRAMES:
        yield f"yields too few frames: {len(frames)}, and the model needs about {MIN_FRAMES}"
    for code in forbidden_content(text, protected_terms):
        yield f"can never be sent: it fails the guard {code}"
