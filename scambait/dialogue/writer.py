"""From a mail and an intent to a reply: exemplar, frames, candidates, guards, ranking."""

import random
from dataclasses import dataclass, replace

from scambait.dialogue.brief import Brief, ModelSettings, Written
from scambait.dialogue.features import Evidence, measure
from scambait.dialogue.guards import Sources, failed_guards
from scambait.dialogue.ranking import SHIPPED_RANKER, Ranker
from scambait.dialogue.retrieval import choose_exemplar
from scambait.edge.candidate import Candidate, Sampling
from scambait.edge.encoder import DEFAULT_ENCODER, Encoder
from scambait.edge.frames.tagger import SHIPPED_TAGGER, FrameTagger
from scambait.edge.generator import Generator
from scambait.edge.prompt import context_text

_RUNNERS_UP = 4


@dataclass(frozen=True)
class Attempt:
    """Everything that was sampled for one reply."""

    sources: Sources
    frames: list[str]
    passed: list[Evidence]
    refused: dict[str, list[str]]
    """The guards that each refused text failed."""


def load_tagger(settings: ModelSettings) -> FrameTagger:
    encoder = Encoder(settings.encoder or DEFAULT_ENCODER)
    return FrameTagger.load(encoder, settings.tagger or SHIPPED_TAGGER)


class Writer:
    def __init__(self, settings: ModelSettings) -> None:
        self.generator = Generator(settings.adapter, settings.base, settings.precision)
        self.tagger = load_tagger(settings)
        self.sampling = Sampling(settings.candidates)
        self._ranker = Ranker.load(settings.ranker or SHIPPED_RANKER)

    def write(self, brief: Brief, rng: random.Random) -> Written:
        return self.choose(self.attempt(brief, rng))

    def attempt(self, brief: Brief, rng: random.Random) -> Attempt:
        mail, encoder = brief.sources.mail or brief.context, self.tagger.encoder
        exemplar = choose_exemplar(brief.exemplars, mail, brief.used_exemplars, encoder, rng).text
        sources = replace(brief.sources, mail=mail, exemplar=exemplar)
        frames = self.tagger.frames(exemplar)
        prompt = self.prompt(brief, frames)
        sampled = self.generator.sample(prompt, exemplar, self.sampling, rng.getrandbits(32))
        candidates = sampled.candidates
        verdicts = {c.text: _failures(c, sources) for c in candidates}
        passed = [candidate for candidate in candidates if not verdicts[candidate.text]]
        seen = context_text(brief.context, sources.history)
        evidence = measure(passed, seen, sampled.exemplar, frames, self.tagger)
        return Attempt(sources, frames, evidence, {t: v for t, v in verdicts.items() if v})

    def prompt(self, brief: Brief, frames: list[str]) -> list[int]:
        prompts = self.generator.prompts
        control = prompts.control(brief.intent, frames, guided=self.sampling.guided)
        return prompts.context(brief.context, brief.sources.history) + control

    def choose(self, attempt: Attempt) -> Written:
        exemplar = attempt.sources.exemplar
        if not attempt.passed:
            failed = failed_guards(exemplar, attempt.sources)
            return Written(exemplar, exemplar, attempt.frames, "exemplar", None, [], failed)
        best, *others = self._ranker.rank(attempt.passed)
        runners_up = [other.text for other in others[:_RUNNERS_UP]]
        confidence = self._ranker.confidence(best)
        return Written(best.text, exemplar, attempt.frames, "edge", confidence, runners_up, [])


def _failures(candidate: Candidate, sources: Sources) -> list[str]:
    return failed_guards(candidate.text, sources) or ([] if candidate.finished else ["cut_off"])
