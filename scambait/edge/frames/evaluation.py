"""The tagger's figures on FrameNet's annotated documents."""

import time
from collections import defaultdict
from collections.abc import Sequence

from scambait.edge.frames.framenet import Sentence
from scambait.edge.frames.lexicon import form_of
from scambait.edge.frames.tagger import FrameTagger


def evaluate_tagger(tagger: FrameTagger, sentences: Sequence[Sentence]) -> dict[str, float]:
    """Target F1 asks for the exact span.

    Frame accuracy is measured as for open-sesame, given the target with its lemma and part of
    speech, and again from the written word alone, which is all that the tagger gets in use.
    """
    by_name = defaultdict(list)
    for number, unit in enumerate(tagger.lexicon.units):
        by_name[unit.name].append(number)
    started = time.perf_counter()
    tagged = [tagger.tag([sentence.text])[0] for sentence in sentences]
    seconds = time.perf_counter() - started
    found = hits = spans = targets = given_lemma = given_word = 0
    for sentence, tags in zip(sentences, tagged, strict=True):
        gold = {(target.start, target.end) for target in sentence.targets}
        found += len(tags)
        spans += len(gold)
        hits += len(gold & {(tag.start, tag.end) for tag in tags})
        targets += len(sentence.targets)
        words = [form_of(sentence.text[t.start : t.end]) for t in sentence.targets]
        given_word += _right(tagger, sentence, [tagger.lexicon.forms.get(w, []) for w in words])
        given_lemma += _right(tagger, sentence, [by_name[t.unit.name] for t in sentence.targets])
    return {
        "sentences": len(sentences),
        "targets": targets,
        "target_f1": round(200 * hits / (found + spans), 1),
        "frame_accuracy": round(100 * given_lemma / targets, 1),
        "frame_accuracy_from_word": round(100 * given_word / targets, 1),
        "ms_per_sentence": round(1000 * seconds / len(sentences), 1),
    }


def _right(tagger: FrameTagger, sentence: Sentence, units: list[list[int]]) -> int:
    """A target without candidates counts as wrong."""
    known = [pair for pair in zip(sentence.targets, units, strict=True) if pair[1]]
    spans = [(target.start, target.end) for target, _ in known]
    frames = tagger.choose(sentence.text, spans, [numbers for _, numbers in known])
    return sum(target.unit.frame == frame for (target, _), frame in zip(known, frames, strict=True))
