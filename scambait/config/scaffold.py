"""A first config, made from the example."""

import errno
import json
import os
import re
import shutil
import stat
import struct
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from scambait.config import system
from scambait.config.invention import invent_facts
from scambait.config.providers import Preset, Provider, preset
from scambait.mail.addresses import domain_of
from scambait.resources import packaged

# The kernel's form of `setfacl -d -m u::rwx,g::rwx,o::-`: a version, then tag, rights and no id.
_GROUP_ACL = struct.pack("<I" + "HHi" * 3, 2, 0x01, 7, -1, 0x04, 7, -1, 0x20, 0, -1)


@dataclass(frozen=True)
class Answers:
    address: str
    provider: Provider
    name: str
    timezone: str
    client_id: str | None
    """None for a password. Empty if the operator has yet to register an application."""

    @property
    def preset(self) -> Preset:
        return preset(self.provider, domain_of(self.address))

    @property
    def secret_name(self) -> str | None:
        if self.client_id is None:
            return "secret.txt"
        return "client-secret.txt" if self.preset.oauth == "google" else None


def refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise FileExistsError(errno.EEXIST, "exists", str(path))


def write_scaffold(path: Path, answers: Answers, rng: Random) -> None:
    """Nothing that exists is overwritten. The config comes last, so a failure can be retried."""
    refuse_existing(path)
    text, folder = _config_text(answers, rng, system.is_system_config(path)), path.parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A setgid folder is shared by the service and its reviewers.
    shared = bool(folder.stat().st_mode & stat.S_ISGID)
    if not (library := folder / "intents").exists():
        _copy_library(library, shared)
    if answers.secret_name and not (secret := folder / answers.secret_name).exists():
        secret.touch(mode=0o600)
    path.touch(mode=0o600, exist_ok=False)
    try:
        path.write_text(text, encoding="utf-8")
        path.chmod(0o640 if shared else 0o600)
    except OSError:
        path.unlink()
        raise


def _copy_library(library: Path, shared: bool) -> None:
    library.mkdir()
    try:
        if shared:
            library.chmod(0o2770)
            # A default ACL overrides the umask of whoever adds a file. Not every disk has them.
            with suppress(OSError):
                os.setxattr(library, "system.posix_acl_default", _GROUP_ACL)
        for intent in packaged("intents").iterdir():
            copy = shutil.copyfile(intent, library / intent.name)
            if shared:
                copy.chmod(0o660)
    except OSError:
        shutil.rmtree(library)
        raise


def _config_text(answers: Answers, rng: Random, for_service: bool) -> str:
    known = answers.preset
    first_name = unicodedata.normalize("NFKD", answers.name.split()[0])
    key = re.sub("[^a-z]", "", first_name.lower()) or "decoy"
    extras = {
        "save_sent": False if known.files_own_copy else None,
        "authserv_id": known.authserv_id,
    }
    # By the first word of the example's line. One pass, so nothing typed is ever searched.
    lines = {
        "address": _keys(address=answers.address),
        "persona": _keys(persona=key),
        "imap": _keys(imap={"host": known.imap, "port": 993, "security": "tls"}),
        "smtp": _keys(smtp={"host": known.smtp, "port": 587, "security": "starttls"}, **extras),
        "[personas.margaret]": f"[personas.{key}]",
        "name": _keys(name=answers.name),
        "timezone": _keys(timezone=answers.timezone),
        "facts": _keys(facts=invent_facts(answers.timezone, rng)),
    }
    secret = answers.secret_name
    if for_service:
        lines["state_dir"] = _keys(state_dir=str(system.STATE))
        if secret:
            note = f"   # systemd's copy of {system.CONFIG.with_name(secret)}"
            secret = str(system.CREDENTIALS / secret)
            lines["password_file"] = _keys(password_file=secret) + note
    example = packaged("config.example.toml").read_text(encoding="utf-8").splitlines()
    if answers.client_id is not None:
        example = [line for line in example if not line.startswith("# oauth ")]
        login = {"provider": known.oauth, "client_id": answers.client_id, "tenant": known.tenant}
        lines["password_file"] = _keys(oauth=login | {"client_secret_file": secret})
    return "".join(f"{lines.get(line.partition(' ')[0], line)}\n" for line in example)


def _keys(**values: object) -> str:
    return "\n".join(_pairs(values))


def _pairs(values: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in values.items() if value is not None]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    # TOML reads JSON's escapes, except for surrogate pairs, and wants DEL escaped too.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
