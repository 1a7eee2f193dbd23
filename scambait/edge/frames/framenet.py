"""FrameNet 1.7 as files: lexical units and annotated sentences, by split."""

import gzip
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from scambait.edge.errors import DataError
from scambait.edge.frames.lexicon import Unit

_NS = "{http://framenet.icsi.berkeley.edu}"


@dataclass(frozen=True, order=True)
class Target:
    start: int
    end: int
    unit: Unit


@dataclass(frozen=True)
class Sentence:
    text: str
    targets: list[Target]


@dataclass(frozen=True)
class FrameNet:
    units: list[Unit]
    documents: dict[str, list[Sentence]]
    """Fully annotated sentences of the train, dev and test documents."""
    examples: list[Sentence]
    """The lexicographers' examples. Only one word of each is annotated."""


def read_framenet(folder: Path) -> FrameNet:
    try:
        splits = json.loads((folder / "splits.json").read_bytes())
        by_document = _read_unit_files(folder / "lu_exemplars.jsonl.gz")
        with zipfile.ZipFile(folder / "framenet_v17.zip") as release:
            units = list(_read_units(release))
            for name in release.namelist():
                if "/fulltext/" in name and name.endswith(".xml"):
                    by_document[Path(name).name] = list(_read_document(release.read(name)))
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise DataError(f"cannot read FrameNet in {folder}: {error}") from error
    documents = {
        split: _sentences(row for name in splits[split] for row in by_document[name])
        for split in ("train", "dev", "test")
    }
    # The unit files repeat dev and test sentences, some without naming their document.
    held_out = {sentence.text for split in ("dev", "test") for sentence in documents[split]}
    documents["train"] = [s for s in documents["train"] if s.text not in held_out]
    examples = [s for s in _sentences(by_document[None]) if s.text not in held_out]
    return FrameNet(units, documents, examples)


def _read_units(release: zipfile.ZipFile) -> Iterator[Unit]:
    for name in sorted(release.namelist()):
        if "/frame/" in name and name.endswith(".xml"):
            frame = ElementTree.fromstring(release.read(name))
            for unit in frame.iter(f"{_NS}lexUnit"):
                yield Unit(unit.attrib["name"], frame.attrib["name"])


def _read_unit_files(path: Path) -> dict[str | None, list[tuple[str, Target]]]:
    by_document = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            target = _target(row["target"], Unit(row["lu"], row["frame"]))
            by_document[row["document"]].append((row["text"], target))
    return by_document


def _read_document(xml: bytes) -> Iterator[tuple[str, Target]]:
    for sentence in ElementTree.fromstring(xml).iter(f"{_NS}sentence"):
        text = sentence.findtext(f"{_NS}text", "")
        for annotation in sentence.iterfind(f"{_NS}annotationSet[@frameName]"):
            labels = annotation.iterfind(f"{_NS}layer[@name='Target']/{_NS}label[@start]")
            spans = [(int(label.attrib["start"]), int(label.attrib["end"]) + 1) for label in labels]
            if spans:
                unit = Unit(annotation.attrib["luName"], annotation.attrib["frameName"])
                yield text, _target(spans, unit)


def _target(spans: list[tuple[int, int]], unit: Unit) -> Target:
    return Target(min(start for start, _ in spans), max(end for _, end in spans), unit)


def _sentences(rows: Iterable[tuple[str, Target]]) -> list[Sentence]:
    targets = defaultdict(set)
    for text, target in rows:
        targets[text].add(target)
    return [Sentence(text, sorted(found)) for text, found in targets.items()]
