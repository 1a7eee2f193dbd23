"""From a mail and an intent to a reply: exemplar, frames, candidates, guards, ranking."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scambait.dialogue.acknowledgements import acknowledgements, measure_acknowledgements
from scambait.dialogue.brief import Brief, ModelSettings, Written
from scambait.dialogue.clashes import in_voice
from scambait.dialogue.features import Evidence, measure
from scambait.dialogue.guards import Sources, failed_guards
from scambait.dialogue.ranking import SHIPPED_RANKER, Ranker
from scambait.dialogue.readers import Readers, load_readers
from scambait.dialogue.retrieval import Retriever
from scambait.dialogue.topics import NO_TOPIC, Topic, choose_topics, nearest_topics, opening_topics
from scambait.edge.candidate import Candidate, Sampling
from scambait.edge.encoder import DEFAULT_ENCODER, Encoder
from scambait.edge.frames.tagger import SHIPPED_TAGGER, FrameTagger
from scambait.edge.generator import Generator
from scambait.edge.prompt import context_text

_RUNNERS_UP = 4
_OTHER_EXEMPLARS = 2
_OPENING_SHARE = 0.5
_FREE_SHARE_WITHOUT_TOPIC = 0.5


@dataclass(frozen=True)
class Attempt:
    """Everything that was sampled for one reply."""

    sources: Sources
    frames: list[str]
    passed: list[Evidence]
    refused: dict[str, list[str]]
    """The guards that each refused text failed."""
    other_exemplars: Sequence[str] = ()


def load_tagger(settings: ModelSettings) -> FrameTagger:
    encoder = Encoder(settings.encoder or DEFAULT_ENCODER)
    return FrameTagger.load(encoder, settings.tagger or SHIPPED_TAGGER)


class Writer:
    def __init__(self, settings: ModelSettings) -> None:
        self.generator = Generator(settings.adapter, settings.base, settings.precision)
        self.tagger = load_tagger(settings)
        self.retriever = Retriever(self.tagger, settings.retriever)
        self._ranker = Ranker.load(settings.ranker or SHIPPED_RANKER)
        self._candidates = settings.candidates
        # An operator's own adapter may not take topics.
        takes_topics = self.generator.prompts.begin_topic
        self._readers = load_readers(settings) if takes_topics else Readers()

    def write(self, brief: Brief, rng: random.Random) -> Written:
        return self.choose(self.attempt(brief, rng))

    def attempt(self, brief: Brief, rng: random.Random) -> Attempt:
        ranked = self.retriever.retrieve(brief, rng)
        exemplar, *others = self.retriever.different(ranked, 1 + _OTHER_EXEMPLARS)
        mail, frames = brief.sources.mail or brief.context, self.retriever.frames(exemplar)
        sources = replace(brief.sources, mail=mail, exemplar=exemplar)
        topics = self.topics(brief, exemplar)
        prompt, seed = self.prompt(brief, frames, topics), rng.getrandbits(32)
        sampled = self.generator.sample(prompt, exemplar, self.sampling(brief, topics), seed)
        passed, refused = [], {}
        for candidate in sampled.candidates:
            if failed := _failures(candidate, sources):
                refused[candidate.text] = failed
            else:
                passed.append(candidate)
        seen = context_text(brief.context, sources.history)
        evidence = measure(
            passed, seen, sampled.exemplar, frames, brief.intent, topics, self.tagger
        )
        evidence += self.acknowledged(brief, sources, rng)
        if critic := self._readers.critic:
            verdicts = critic.verdicts(seen, exemplar, [each.text for each in evidence])
            for each, verdict in zip(evidence, verdicts, strict=True):
                each.features.update(verdict)
        return Attempt(sources, frames, evidence, refused, others)

    def acknowledged(self, brief: Brief, sources: Sources, rng: random.Random) -> list[Evidence]:
        """An operator's own ranker may know nothing of acknowledgements."""
        if not (brief.opening and self._readers.moves and self._ranker.acknowledgements):
            return []
        moves, exemplar = self._readers.moves.moves(brief.context), sources.exemplar
        openings = acknowledgements(
            moves, brief.intent, exemplar, lambda text: not _opening_failures(text, sources), rng
        )
        return measure_acknowledgements(
            openings, brief.context, exemplar, brief.intent, self.tagger.encoder
        )

    def topics(self, brief: Brief, exemplar: str) -> list[Topic]:
        if not self._readers.topics:
            return []
        seen = context_text(brief.context, brief.sources.history)
        suited = choose_topics(self._readers.topics.phrases(seen), brief.intent)
        return nearest_topics(suited, exemplar, self.tagger.encoder)

    def sampling(self, brief: Brief, topics: Sequence[Topic]) -> Sampling:
        """An operator's own adapter or ranker may know nothing of openings."""
        able = self.generator.prompts.begin_opening and self._ranker.openings
        share = _OPENING_SHARE if able and brief.opening else 0
        named, openings = opening_topics(topics), round(self._candidates * share)
        sampling = Sampling(self._candidates, openings=openings, topics=named)
        if self._readers.topics and NO_TOPIC in named:
            # With nothing to name, a forced detour mostly spoils the exemplar.
            return replace(sampling, free_share=_FREE_SHARE_WITHOUT_TOPIC)
        return sampling

    def prompt(self, brief: Brief, frames: list[str], topics: Sequence[Topic]) -> list[int]:
        prompts, best = self.generator.prompts, topics[0].phrase.text if topics else ""
        control = prompts.control(brief.intent, frames, guided=True, topic=best)
        return prompts.context(brief.context, brief.sources.history) + control

    def choose(self, attempt: Attempt) -> Written:
        sources, exemplar = attempt.sources, attempt.sources.exemplar
        ranked = self._ranker.rank(attempt.passed, sources.said)
        opening = next((each.opening for each in ranked if each.opening), "")
        others = [
            text
            for other in attempt.other_exemplars
            if not failed_guards(text := _opened(opening, other), replace(sources, exemplar=other))
        ]
        runners_up = [each.text for each in ranked[1:]][: _RUNNERS_UP - len(others)] + others
        if not ranked:
            failed = failed_guards(exemplar, sources)
            return Written(exemplar, exemplar, attempt.frames, "exemplar", None, others, failed)
        confidence = self._ranker.confidence(ranked[0])
        return Written(ranked[0].text, exemplar, attempt.frames, "edge", confidence, runners_up, [])


def _opened(opening: str, other: str) -> str:
    """An opening that has lost its capitals to one exemplar does not suit another."""
    voiced = in_voice(opening, other)
    return f"{voiced} {other}".strip() if voiced[:1].islower() == other[:1].islower() else other


def _failures(candidate: Candidate, sources: Sources) -> list[str]:
    if not (candidate.finished and candidate.text):
        return ["cut_off"]
    if not candidate.is_opening:
        return failed_guards(candidate.text, sources)
    return _opening_failures(candidate.text, sources)


def _opening_failures(opening: str, sources: Sources) -> list[str]:
    # Alone too, or the exemplar's words would excuse it.
    alone = failed_guards(opening, replace(sources, exemplar=""))
    return alone or failed_guards(f"{opening} {sources.exemplar}", sources)
