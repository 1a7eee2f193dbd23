"""The candidates sampled for each case, kept so that they can be judged and ranked again."""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from scambait.datasets.cases import Case
from scambait.datasets.rows import read_rows
from scambait.dialogue.features import Evidence
from scambait.dialogue.writer import Attempt, Writer

log = logging.getLogger(__name__)


class Sample(BaseModel):
    case: str
    frames: list[str]
    passed: list[Evidence]
    refused: dict[str, list[str]]

    def attempt(self, case: Case) -> Attempt:
        return Attempt(case.brief.sources, self.frames, self.passed, self.refused)


def attempts(writer: Writer, cases: Sequence[Case], path: Path | None) -> Iterator[Attempt]:
    """A case that the file has is not sampled again, and the others are added to it."""
    kept = {s.case: s for s in read_rows(path, Sample)} if path and path.exists() else {}
    for number, case in enumerate(cases, start=1):
        if case.name in kept:
            yield kept[case.name].attempt(case)
            continue
        new = writer.attempt(case.brief, random.Random(case.name))
        if path:
            sample = Sample(
                case=case.name, frames=new.frames, passed=new.passed, refused=new.refused
            )
            with path.open("a", encoding="utf-8") as file:
                file.write(sample.model_dump_json() + "\n")
        log.info("case %d of %d", number, len(cases))
        yield new
