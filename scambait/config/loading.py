"""Find and read the config file."""

import tomllib
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from scambait.config.schema import Config
from scambait.problems import describe_invalid

MAX_CONFIG_BYTES = 1_000_000


class ConfigError(Exception):
    """Names the file, the key and what is expected."""


def usual_places() -> list[Path]:
    folders = [platformdirs.user_config_path("scambait"), Path("/etc/scambait")]
    return [folder / "config.toml" for folder in folders]


def find_config() -> Path | None:
    return next((path for path in usual_places() if path.exists()), None)


def load_config(path: Path) -> Config:
    try:
        if path.stat().st_size > MAX_CONFIG_BYTES:
            raise ConfigError(f"{path}: larger than {MAX_CONFIG_BYTES:,} bytes")
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: not UTF-8; save it in that encoding") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ConfigError(f"{path}: not valid TOML: {error}") from error
    try:
        return Config.model_validate(document, context={"folder": path.absolute().parent})
    except ValidationError as error:
        faults = (f"{path}: {describe_invalid(fault, Config)}" for fault in error.errors())
        raise ConfigError("\n".join(faults)) from error
