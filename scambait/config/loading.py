"""Find and read the config file."""

import tomllib
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from scambait.config import system
from scambait.config.schema import Config
from scambait.problems import describe_invalid

MAX_CONFIG_BYTES = 1_000_000


class ConfigError(Exception):
    """Names the file, the key and what is expected."""


def usual_places() -> list[Path]:
    return [platformdirs.user_config_path("scambait") / "config.toml", system.CONFIG]


def find_config() -> Path | None:
    return next((path for path in usual_places() if _may_exist(path)), None)


def _may_exist(path: Path) -> bool:
    try:
        return path.exists()
    except PermissionError:
        return True  # loading it will say what to do


def load_config(path: Path) -> Config:
    try:
        if path.stat().st_size > MAX_CONFIG_BYTES:
            raise ConfigError(f"{path}: larger than {MAX_CONFIG_BYTES:,} bytes")
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except PermissionError as error:
        raise ConfigError(f"{path}: {error.strerror}; {_way_in(path)}") from error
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
    except OSError as error:
        raise ConfigError(f"{path}: cannot look at {error.filename}: {error.strerror}") from error


def _way_in(path: Path) -> str:
    if not system.is_system_config(path):
        return "run this as its owner, or name another with --config"
    return (
        "it is the service's. Join its group with `sudo usermod -aG scambait $USER` and log in "
        "again, or name another config with --config. The file should be root:scambait, mode 640"
    )
