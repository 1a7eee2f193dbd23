"""A first config, made from the example."""

import shutil
from pathlib import Path

from scambait.mail.addresses import domain_of
from scambait.resources import packaged

# Each provider's IMAP host, SMTP host, and further keys.
_GMAIL = ("imap.gmail.com", "smtp.gmail.com", 'save_sent = false\nauthserv_id = "mx.google.com"\n')
_PROVIDERS = {
    "gmail.com": _GMAIL,
    "googlemail.com": _GMAIL,
    "yahoo.com": ("imap.mail.yahoo.com", "smtp.mail.yahoo.com", ""),
    "fastmail.com": ("imap.fastmail.com", "smtp.fastmail.com", ""),
}


def write_scaffold(path: Path, address: str) -> Path:
    """Return the password file. Nothing that exists is overwritten."""
    domain = domain_of(address)
    imap, smtp, more = _PROVIDERS.get(domain, (f"imap.{domain}", f"smtp.{domain}", ""))
    text = (
        packaged("config.example.toml")
        .read_text(encoding="utf-8")
        .replace("imap.example.org", imap)
        .replace("smtp.example.org", smtp)
        .replace("decoy@example.org", address)
        .replace("\nimap = ", f"\n{more}imap = ")
    )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    path.write_text(text, encoding="utf-8")
    if not (library := path.parent / "intents").exists():
        shutil.copytree(packaged("intents"), library, copy_function=shutil.copyfile)
    secret = path.parent / "secret.txt"
    secret.touch(mode=0o600)
    return secret
