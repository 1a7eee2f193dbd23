"""Add an exemplar to an intent's file, and leave the rest of the file as it was typed."""

import os
import shutil
from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from ruamel.yaml import YAML

from scambait.dialogue.intents import Exemplar
from scambait.dialogue.library import LibraryError, find_intent, parse_library, read_sources

_BOM = "\ufeff"


def add_exemplar(folder: Path, intent: str, exemplar: Exemplar) -> Path | None:
    """Return the file, or None if the intent has that exemplar already."""
    sources = read_sources(folder)
    library = parse_library(sources)
    before = find_intent(library, intent)
    if any(each.text == exemplar.text for each in before.exemplars):
        return None
    name = next(path for path, each in zip(sources, library, strict=True) if each == before.name)
    path = Path(name).resolve()
    typed = path.read_bytes().decode("utf-8")
    text = _with_entry(sources[name], exemplar.model_dump(exclude_none=True))
    if parse_library({name: text})[before.name].exemplars != (*before.exemplars, exemplar):
        raise LibraryError(f"{path}: cannot tell where its exemplars end; add this one yourself")
    text = text.replace("\n", "\r\n") if "\r\n" in typed else text
    _replace(path, ((_BOM if typed.startswith(_BOM) else "") + text).encode())
    return path


def _with_entry(source: str, entry: dict[str, str]) -> str:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 10_000
    document, written = yaml.load(source), StringIO()
    exemplars = document["exemplars"]
    if exemplars.fa.flow_style() or document.fa.flow_style():
        exemplars.append(entry)
        yaml.dump(document, written)
        return written.getvalue()
    lines = (source.removesuffix("\n") + "\n").split("\n")[:-1]
    later_keys = [line for line, *_ in document.lc.data.values() if line > exemplars.lc.line]
    end = min(later_keys, default=len(lines))
    while lines[end - 1].strip() in ("", "...") or lines[end - 1].startswith("#"):
        end -= 1
    indent = lines[exemplars.lc.line].partition("-")[0]
    yaml.dump([entry], written)
    lines[end:end] = [indent + line for line in written.getvalue().splitlines()]
    return "\n".join(lines) + "\n"


def _replace(path: Path, data: bytes) -> None:
    """The daemon may read the file at any moment. It skips names with a leading dot."""
    with NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as partial:
        try:
            partial.write(data)
            partial.flush()
            os.fsync(partial.fileno())
            shutil.copymode(path, partial.name)
            Path(partial.name).replace(path)
        finally:
            Path(partial.name).unlink(missing_ok=True)
