"""A schema's complaint about a file, in the words of the person who typed it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

_SHAPES = {
    "missing": "is missing",
    "tuple_type": "expected a list",
    "model_type": "expected a table of keys",
    "dict_type": "expected a table of keys",
    "too_short": "has too few entries",
    "string_pattern_mismatch": "expected a short name of letters, digits and underscores",
}


def describe_invalid(error: ErrorDetails, schema: type[BaseModel]) -> str:
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"]).lstrip(".")
    if error["type"] in ("extra_forbidden", "invalid_key"):
        typed = str(error["loc"][-1])
        near = get_close_matches(typed.lower(), set(_keys(schema)), n=1)
        hint = " here; is it under the right heading?" if typed in near else ""
        return f"{key}: unknown key{hint or ''.join(f'; did you mean {name}?' for name in near)}"
    message = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    problem = _SHAPES.get(error["type"], message)
    return f"{key}: {problem}" if key else problem


def _keys(annotation: object) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield name
            yield from _keys(field.annotation)
    for inner in get_args(annotation):
        yield from _keys(inner)
