"""Read a folder of intent files."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from scambait.dialogue.intents import Intent, intent_name
from scambait.problems import describe_invalid

MAX_FILE_BYTES = 1_000_000

Library = Mapping[str, Intent]
Sources = dict[str, str]
"""The text of each intent file, by its path."""


class LibraryError(Exception):
    """Names the file and the line, one fault to a line."""


class UnknownIntent(Exception):
    pass


def load_library(folder: Path) -> Library:
    return parse_library(read_sources(folder))


def find_intent(library: Library, name: str) -> Intent:
    if intent := library.get(intent_name(name)):
        return intent
    raise UnknownIntent(f"no intent is named {name!r}; the library has {', '.join(library)}")


def read_sources(folder: Path) -> Sources:
    sources = {}
    path = folder
    try:
        for path in sorted(folder.iterdir()):
            # Editors keep their lock and swap files under a leading dot.
            if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith("."):
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise LibraryError(f"{path}: larger than {MAX_FILE_BYTES:,} bytes")
                sources[str(path)] = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise LibraryError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LibraryError(f"{path}, line {line}: not UTF-8; save it in that encoding") from error
    if not sources:
        raise LibraryError(f"{folder}: holds no .yaml file")
    return sources


def parse_library(sources: Sources) -> Library:
    library: dict[str, Intent] = {}
    faults = []
    for path, text in sources.items():
        try:
            intent = _parse(path, text, taken=library)
            library[intent.name] = intent
        except LibraryError as error:
            faults.append(str(error))
    if faults:
        raise LibraryError("\n".join(faults))
    return library


def _parse(path: str, text: str, taken: Library) -> Intent:
    try:
        document = _document(text)
    except Exception as error:  # odd tags and numbers raise all kinds
        raise LibraryError(f"{path}, {_syntax_fault(error, text)}") from error
    if not isinstance(document, CommentedMap):
        raise LibraryError(f"{path}, line 1: expected the keys `name` and `exemplars`")
    try:
        intent = Intent.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        line = _line(document, first["loc"])
        raise LibraryError(f"{path}, line {line}: {describe_invalid(first, Intent)}") from error
    if intent.name in taken:
        line = _line(document, ["name"])
        raise LibraryError(f"{path}, line {line}: another file is named {intent.name} too")
    return intent


@lru_cache(maxsize=64)
def _document(text: str) -> Any:
    """Parsing is slow, and an edit to the library leaves most of its files as they were."""
    return YAML().load(text)


def _syntax_fault(error: Exception, text: str) -> str:
    mark, start = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    since = f" (in what begins on line {start.line + 1})" if start and start.line != line else ""
    return f"line {line + 1}: {problem}{since}"


def _line(node: Any, path: Sequence[str | int]) -> int:
    """The line of the deepest part of `path` that the file has."""
    line = 0
    for step in path:
        if not isinstance(node, CommentedMap | CommentedSeq) or step not in (node.lc.data or {}):
            break
        line, node = node.lc.data[step][0], node[step]
    return line + 1
