"""The kinds of value that a config file holds."""

import os
import re
import shlex
from contextlib import suppress
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
)

from scambait.mail.addresses import usable
from scambait.mail.plain import one_line
from scambait.mail.proxy import parse_proxy


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


def _keyword(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


def _address(text: str) -> str:
    if address := usable(text):
        return address
    raise ValueError("expected one plain address, such as decoy@example.org")


def _address_or_domain(text: str) -> str:
    if text.startswith("*@") or not (usable(text) or usable(f"any@{text.removeprefix('@')}")):
        raise ValueError("expected an address, or a domain such as @example.com")
    return text


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    return folder / os.path.expanduser(str(path).strip())  # noqa: PTH111 (Path's would raise)


def _existing(path: Path) -> Path:
    if not path.exists():
        raise ValueError(f"expected a path that exists, but {path} does not")
    return path


def _model(name: str, info: ValidationInfo) -> str:
    folder = _beside_config(Path(name), info)
    return str(folder) if folder.is_dir() else name


def _proxy(url: str) -> str:
    parse_proxy(url)
    return url


def _time_zone(name: str) -> str:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name).key
    for known in available_timezones():  # slow, so only for a name in the wrong case
        if known.lower() == name.lower():
            return known
    raise ValueError("expected a time zone such as Europe/London")


def _clock_time(value: Any) -> Any:
    if isinstance(value, time):
        return value
    if isinstance(value, str) and (
        parts := re.fullmatch(r"([01]?\d|2[0-4]):([0-5]\d)", value.strip())
    ):
        return time(int(parts[1]) % 24, int(parts[2]))
    raise ValueError('expected a time such as "22:00"')


Keyword = BeforeValidator(_keyword)
Mode = Annotated[Literal["review", "auto", "follow-ups"], Keyword]
Text = Annotated[str, StringConstraints(min_length=1), AfterValidator(one_line)]
Address = Annotated[str, AfterValidator(_address)]
AddressOrDomain = Annotated[str, AfterValidator(_address_or_domain)]
LocalPath = Annotated[Path, AfterValidator(_beside_config)]
ExistingPath = Annotated[LocalPath, AfterValidator(_existing)]
ModelName = Annotated[Text, AfterValidator(_model)]
Proxy = Annotated[str, AfterValidator(_proxy)]
TimeZone = Annotated[str, AfterValidator(_time_zone)]
ClockTime = Annotated[time, BeforeValidator(_clock_time)]
Command = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: shlex.split(value) if isinstance(value, str) else value),
    Field(min_length=1),
]
Count = Annotated[int, Field(ge=0, le=1_000_000), BeforeValidator(_number)]
Span = Annotated[float, Field(ge=0, le=100_000), BeforeValidator(_number)]
