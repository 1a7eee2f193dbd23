"""MultiWOZ 2.0 and the authors' predictions, read as they were published."""

import json
import re
import tarfile
import zipfile
import zlib
from ast import literal_eval
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from scambait.edge.errors import DataError
from scambait.research.multiwoz.corpus import Corpus, Goal, Turn, Venue
from scambait.research.multiwoz.words import delexicalised, tokenised

PREDICTIONS = "exemplar-hred-predictions.tar.gz"

_VENUES = ("restaurant", "hotel", "attraction")
_DOMAINS = ("police", "hospital", *_VENUES, "train", "taxi")
_RELEASED = {
    "hred": ("baseline_model_preds.txt", "baseline_groundtruth.txt"),
    "exemplar-hred": ("preds-final.txt", "groundtruth-final.txt"),
}
_MALFORMED = (AttributeError, EOFError, LookupError, SyntaxError, TypeError, ValueError, zlib.error)


def read_corpus(data: Path) -> Corpus:
    """`data` is the zip, the unzipped folder, or a folder that holds either."""
    try:
        folder = next(_folders(data), None)
        if folder is None:
            raise DataError(f"{data} has no data.json and no MultiWOZ_2.0 zip")
        corpus = _corpus(folder)
    except FileNotFoundError as error:
        raise DataError(f"{error.filename or error} is missing") from error
    except (*_MALFORMED, zipfile.BadZipFile) as error:
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise DataError(f"{data} is not MultiWOZ 2.0 as published ({cause})") from error
    if len({turn.dialogue for turn in corpus.train}) < 2 or not (corpus.validation and corpus.test):
        raise DataError(f"{data} needs dialogues for training, validation and test")
    return corpus


def read_predictions(archive: Path) -> dict[str, tuple[list[str], list[str]]]:
    """Each of the authors' systems' replies, and its references."""
    found = {}
    try:
        with tarfile.open(archive) as tar:
            lines = {
                Path(member.name).name: file.read().decode().splitlines()
                for member in tar
                if (file := tar.extractfile(member))
            }
        for system, (replies, references) in _RELEASED.items():
            pairs = list(zip(lines[replies], lines[references], strict=True))
            found[system] = (
                [_unmarked(reply) for reply, _ in pairs],
                [_unmarked(literal_eval(reference)[0]) for _, reference in pairs],
            )
    except (*_MALFORMED, tarfile.TarError) as error:
        raise DataError(f"{archive} does not hold the authors' predictions") from error
    return found


def _unmarked(line: str) -> str:
    return re.sub("<sou>|<eou>", "", line).strip()


def _folders(place: Traversable) -> Iterator[Traversable]:
    if place.is_dir():
        if (place / "data.json").is_file():
            yield place
        for child in sorted(place.iterdir(), key=lambda child: child.name):
            if re.match(r"multiwoz(?!_2\.[1-9])", child.name, re.IGNORECASE):
                yield from _folders(child)
    elif isinstance(place, Path) and place.suffix == ".zip":
        yield from _folders(zipfile.Path(place))


def _corpus(folder: Traversable) -> Corpus:
    def text(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8")

    venues = {name: list(map(_venue, json.loads(text(f"{name}_db.json")))) for name in _VENUES}
    phones = {v["phone"]: name for name, rows in venues.items() for v in rows if "phone" in v}
    corpus = Corpus(train=[], validation=[], test=[], goals={}, venues=venues)
    splits = dict.fromkeys(text("valListFile.json").split(), corpus.validation)
    splits |= dict.fromkeys(text("testListFile.json").split(), corpus.test)
    dialogues = json.loads(text("data.json"))
    if absent := splits.keys() - dialogues.keys():
        raise DataError(f"data.json lacks the listed dialogue {min(absent)}")
    for name, dialogue in dialogues.items():
        goals = {d: _goal(dialogue["goal"][d]) for d in _DOMAINS if dialogue["goal"].get(d)}
        corpus.goals[name] = goals
        turns = _turns(name, dialogue["log"], phones, next(iter(goals), _VENUES[0]))
        splits.get(name, corpus.train).extend(turns)
    return corpus


def _venue(row: dict[str, Any]) -> Venue:
    return {slot: tokenised(value) for slot, value in row.items() if isinstance(value, str)}


def _goal(goal: dict[str, Any]) -> Goal:
    booking = ["reference"] if goal.get("book") else []
    return Goal(_venue(goal.get("info", {})), [*goal.get("reqt", []), *booking])


def _turns(name: str, log: list[Any], phones: dict[str, str], domain: str) -> Iterator[Turn]:
    """The belief state serves only to name the domain in a placeholder."""
    owners, previous = dict(phones), ""
    before: dict[str, Any] = {}
    for index in range(1, len(log), 2):
        state = log[index]["metadata"]
        for topic, belief in state.items():
            if belief != before.get(topic, belief) and topic in _DOMAINS:
                domain = topic
            for booking in belief["book"]["booked"]:
                numbers = (booking.get("reference"), booking.get("phone"))
                owners |= {number.lower(): topic for number in numbers if number}
        user, reply = (delexicalised(log[i]["text"], owners, domain) for i in (index - 1, index))
        yield Turn(name, index, previous, user, reply)
        before, previous = state, reply
