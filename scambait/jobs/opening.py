"""Raw bytes to the mail to judge: the mail itself, or the one that a reporter sent in."""

from dataclasses import dataclass, replace
from functools import cache

from scambait.config.loading import ConfigError
from scambait.config.schema import Config
from scambait.mail.addresses import listed
from scambait.mail.authentication import vouched
from scambait.mail.forwarding import unwrap
from scambait.mail.message import Mail
from scambait.mail.reading import oversized, read_mail
from scambait.triage.case import Situation
from scambait.triage.detector import Detector
from scambait.triage.robots import is_automatic


@dataclass(frozen=True)
class Opened:
    mail: Mail
    situation: Situation
    """As far as the config alone tells."""
    holds: tuple[str, ...] = ()
    private_terms: tuple[str, ...] = ()


def load_detector(config: Config) -> Detector:
    try:
        return Detector.load(config.model.detector) if config.model.detector else _shipped()
    except (OSError, ValueError) as error:
        raise ConfigError(f"model.detector: {error}") from error


@cache
def _shipped() -> Detector:
    """One copy, however often the config is reloaded."""
    return Detector.load()


def open_mail(
    config: Config,
    raw: bytes,
    *,
    headers_only: bool,
    authserv_id: str | None = None,
    as_report: bool = False,
) -> Opened:
    mail = oversized(raw) if headers_only else read_mail(raw)
    situation = Situation(
        own_addresses=config.own_addresses,
        never_answer=config.never_answer,
        reporters=config.reporters,
    )
    by_reporter = bool(mail.sender and listed(mail.sender, config.reporters))
    if not (as_report or by_reporter) or mail.refusal or mail.bounce or is_automatic(mail):
        return Opened(mail, situation)
    forward = unwrap(raw)
    if forward is None:
        unaddressed = replace(mail, recipient=None, recipient_source=None, other_address=None)
        return Opened(unaddressed, replace(situation, sender_not_found=True))
    return Opened(
        # The scammer wrote to the reporter, so their Message-ID would give the reporter away.
        replace(forward.mail, date=mail.date, message_id=None, references=()),
        replace(situation, forwarded=True),
        () if vouched(raw, authserv_id) else ("unverified_report",),
        forward.reporter_terms,
    )
