"""The stages. Each keeps its result in the work folder, and runs those that it needs."""

import gzip
import json
import logging
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import torch
from pydantic import BaseModel, ValidationError

from scambait.edge.errors import DataError
from scambait.research.multiwoz.corpus import Corpus, Turn
from scambait.research.multiwoz.metrics import bleu
from scambait.research.multiwoz.model import Examples, Hred, Shape, replies
from scambait.research.multiwoz.published import read_corpus
from scambait.research.multiwoz.retrieval import Retriever
from scambait.research.multiwoz.training import Trainer
from scambait.research.multiwoz.vocabulary import Vocabulary
from scambait.research.storage import write_whole

SYSTEMS = ("hred", "exemplar-hred")
Kept = TypeVar("Kept", bound=BaseModel)

log = logging.getLogger(__name__)


class Exemplars(BaseModel):
    rows: dict[str, dict[int, int]]
    """By dialogue and turn, the exemplar's place among the training turns."""


class Outcome(BaseModel):
    updates: int
    seconds: float
    validation_bleu: float
    replies: list[str]
    """For the test turns."""


class Experiment:
    def __init__(self, data: Path, work: Path, updates: int) -> None:
        self.data, self.work, self.updates = data, work, updates

    @cached_property
    def corpus(self) -> Corpus:
        return self._kept("corpus.json", Corpus, lambda: read_corpus(self.data))

    def exemplars(self, turns: list[Turn]) -> list[str]:
        rows = self._exemplars.rows
        return [self.corpus.train[rows[turn.dialogue][turn.index]].reply for turn in turns]

    def outcome(self, system: str) -> Outcome:
        """Train up to the budget, and write the test replies. A model past it stays as it is."""
        name = f"{system}.json"
        outcome = self._kept(
            name, Outcome, lambda: self._train(system), lambda kept: kept.updates >= self.updates
        )
        lines = "".join(
            json.dumps({"dialogue": turn.dialogue, "turn": turn.index, "reply": reply}) + "\n"
            for turn, reply in zip(self.corpus.test, outcome.replies, strict=True)
        )
        write_whole(
            self.work / f"multiwoz-{system}.jsonl.gz", gzip.compress(lines.encode(), mtime=0)
        )
        return outcome

    @cached_property
    def _exemplars(self) -> Exemplars:
        return self._kept("exemplars.json", Exemplars, self._retrieve)

    def _retrieve(self) -> Exemplars:
        turns = self.corpus.train + self.corpus.validation + self.corpus.test
        retriever = Retriever(turns, len(self.corpus.train))
        found = Exemplars(rows={})
        for turn, row in zip(turns, retriever.reranked(retriever.neighbours()), strict=True):
            found.rows.setdefault(turn.dialogue, {})[turn.index] = int(row)
        return found

    def _train(self, system: str) -> Outcome:
        corpus = self.corpus
        words = Vocabulary(corpus.training_texts())
        train, validation, test = (
            Examples.of(turns, self.exemplars(turns), words)
            for turns in (corpus.train, corpus.validation, corpus.test)
        )
        torch.manual_seed(0)
        model = Hred(len(words.words), Shape(), with_exemplar=system == "exemplar-hred")
        trainer = Trainer(model, self.work / f"{system}.pt")
        trainer.train(train, self.updates)
        references = [turn.reply for turn in corpus.validation]
        return Outcome(
            updates=trainer.updates,
            seconds=trainer.seconds,
            validation_bleu=bleu(replies(model, validation, words), references),
            replies=replies(model, test, words),
        )

    def _kept(
        self,
        name: str,
        kind: type[Kept],
        make: Callable[[], Kept],
        suffices: Callable[[Kept], bool] = lambda _: True,
    ) -> Kept:
        path = self.work / name
        try:
            if path.exists() and suffices(kept := kind.model_validate_json(path.read_bytes())):
                return kept
        except ValidationError as error:
            raise DataError(f"{path} is damaged. Remove it, and it will be made again.") from error
        log.info("making %s", path)
        made = make()
        write_whole(path, made.model_dump_json().encode())
        return made
