"""Files in the work folder, written so that a run can be killed at any point."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from scambait.edge.errors import DataError

Value = TypeVar("Value")


class Journal(Generic[Value]):
    """Results by key. The file only grows, so stages that run side by side can share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Value] = {}
        for line in path.read_bytes().splitlines() if path.exists() else []:
            with suppress(ValueError):  # cut off by a kill, so it is worked out again
                self._values.update(json.loads(line))

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def add(self, values: Mapping[str, Value]) -> None:
        self._values.update(values)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab", buffering=0) as file:
            file.write(b"\n" + json.dumps(values).encode())


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    partial.replace(path)


def write_json(path: Path, value: object) -> None:
    write_whole(path, json.dumps(value).encode())


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise DataError(f"{path} is damaged: {error}") from error
