"""Where the files of the system service are. deploy/ names the same places."""

import os
from contextlib import suppress
from pathlib import Path

CONFIG = Path("/etc/scambait/config.toml")
STATE = Path("/var/lib/scambait")
CACHE = Path("/var/cache/scambait")
CREDENTIALS = Path("/run/credentials/scambait.service")


def is_system_config(path: Path) -> bool:
    return os.path.realpath(path) == os.path.realpath(CONFIG)


def share_models() -> None:
    """Use the service's models if it has any, or if we are its user. Call before they load."""
    models = CACHE / "models"
    with suppress(OSError):
        if CACHE.stat().st_uid == os.geteuid() or any(models.glob("models--*")):
            os.environ.setdefault("HF_HUB_CACHE", str(models))
