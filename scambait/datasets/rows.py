"""JSON Lines files, checked against a schema."""

import gzip
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from scambait.edge.errors import DataError

Row = TypeVar("Row", bound=BaseModel)


def read_rows(path: Path, schema: type[Row]) -> list[Row]:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            lines = list(file)
    except (OSError, EOFError) as error:
        raise DataError(
            f"cannot read {path}: {getattr(error, 'strerror', None) or error}"
        ) from error
    except UnicodeDecodeError as error:
        raise DataError(f"{path} is not UTF-8; save it in that encoding") from error
    rows = []
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                rows.append(schema.model_validate_json(line))
            except ValidationError as error:
                first = error.errors()[0]
                key = "".join(f"{part}: " for part in first["loc"])
                raise DataError(f"{path}, line {number}: {key}{first['msg']}") from error
    return rows
