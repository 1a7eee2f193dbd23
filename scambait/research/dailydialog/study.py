"""The stages behind the tables. Each leaves its result in the work folder, and is done once."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scambait.edge.errors import DataError
from scambait.research.dailydialog import retriever_training, training
from scambait.research.dailydialog.configuration import NAMES, Configuration, System
from scambait.research.dailydialog.corpus import Dialogue, Pair, read_split, sample, unseen_in
from scambait.research.dailydialog.cues import Cues
from scambait.research.dailydialog.decoding import Decoder, Request
from scambait.research.dailydialog.retrieval import Retriever, exemplar_sets
from scambait.research.storage import Journal

log = logging.getLogger(__name__)

_HITS_DIALOGUES = 200
_LOG_EVERY = 250


@dataclass(frozen=True)
class Case:
    place: str
    pair: Pair
    exemplar: str

    @property
    def name(self) -> str:
        """Includes the exemplar, so that a new retriever never gets the old one's replies."""
        return f"{self.place}/{zlib.crc32(self.exemplar.encode()):08x}"


class Study:
    def __init__(self, data: Path, work: Path, settings: Configuration, temperature: float) -> None:
        self.work = work
        self.settings = settings
        self.temperature = temperature
        self.cues = Cues(work / "frames.jsonl")
        self._data = data
        self._read = cache(self._split)

    def _split(self, split: str) -> list[Dialogue]:
        dialogues = read_split(self._data, split)
        if split != "train":
            return dialogues
        if kept := unseen_in(self._read("validation") + self._read("test"), dialogues):
            return kept
        raise DataError(f"every training dialogue in {self._data} is in another split too")

    def dialogues(self, split: str, count: int | None = None) -> list[Dialogue]:
        return sample(self._read(split), count)

    def is_trained(self, system: System) -> bool:
        return (self.work / system / training.FINISHED).exists()

    def train(self, system: System) -> Path:
        if not self.is_trained(system):
            splits = self._read("train"), self._read("validation")
            training.train_system(system, self.settings, *splits, self.cues, self.work / system)
        return self.work / system

    def retriever(self, split: str) -> Retriever:
        folder = self.work / "retriever"
        if not (folder / retriever_training.FINISHED).exists():
            retriever_training.train_retriever(
                self.cues.tagger.encoder,
                self.dialogues("train", self.settings.retriever_dialogues),
                self.dialogues("validation", _HITS_DIALOGUES),
                folder,
            )
        return Retriever(folder, split)

    def cases(self, split: str, pairs: Sequence[Pair], exemplars: int = 1) -> list[Case]:
        """One for each exemplar of each pair. A larger set begins with the smaller one."""
        sets = exemplar_sets(self.retriever(split).ranked(pairs), exemplars, self.cues.frames)
        return [
            Case(f"{split}/{pair.name}", pair, text)
            for pair, texts in zip(pairs, sets, strict=True)
            for text in texts
        ]

    def replies(self, system: System, cases: Sequence[Case]) -> list[str]:
        folder = self.train(system)
        written = Journal[str](folder / f"replies-{self.temperature}.jsonl")
        if new := [case for case in cases if case.name not in written]:
            log.info("%s has %d replies to write", NAMES[system], len(new))
            cues = self.cues.of(system, [case.exemplar for case in new])
            requests = [Request(c.name, c.pair, cue) for c, cue in zip(new, cues, strict=True)]
            done = 0
            for ended in Decoder(system, self.settings, folder).write(requests, self.temperature):
                written.add(ended)
                done += len(ended)
                if done % _LOG_EVERY < len(ended):
                    log.info("%d of %d written", done, len(new))
        return [written[case.name] for case in cases]
