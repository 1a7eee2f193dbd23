"""What the rules are given, and what they give back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from scambait.mail.message import Mail
from scambait.triage.detector import Detector
from scambait.triage.features import normal, wording

Verdict = Literal["engage", "hold", "ignore"]


@dataclass(frozen=True)
class Situation:
    """What the config and the store know about a mail."""

    own_addresses: tuple[str, ...] = ()
    never_answer: tuple[str, ...] = ()
    reporters: tuple[str, ...] = ()
    blocked: bool = False
    dead: bool = False
    # A verified answer in a thread that we have answered.
    follow_up: bool = False
    first_answer: bool = False
    # The mail was unwrapped from a trusted report.
    forwarded: bool = False
    # The mail is a report that could not be unwrapped.
    sender_not_found: bool = False
    too_old: bool = False
    thread_closed: bool = False
    # We wrote to this address once, and this mail does not prove that it is an answer.
    unproven: bool = False
    answered_elsewhere: bool = False
    repeating: bool = False


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    # The code of every rule that hit; the first one gave the verdict.
    reasons: tuple[str, ...]
    scam_score: float


@dataclass(frozen=True)
class Case:
    """One mail before the rules, with the values that several of them need."""

    mail: Mail
    situation: Situation
    detector: Detector

    @cached_property
    def score(self) -> float:
        return self.detector.score(wording(self.mail))

    @cached_property
    def body(self) -> str:
        return normal(self.mail.text).lower()

    @cached_property
    def line(self) -> str:
        """Subject and body."""
        return f"{normal(self.mail.subject).lower()} {self.body}"

    @property
    def cold(self) -> bool:
        """Whether the mail has to show that it is a scam."""
        return not self.situation.follow_up

    @property
    def suspect(self) -> bool:
        return self.cold and self.score >= self.detector.hold_at

    @property
    def convincing(self) -> bool:
        return self.cold and self.score >= self.detector.engage_at

    @property
    def answers_us(self) -> bool:
        situation = self.situation
        return situation.follow_up or situation.unproven or situation.thread_closed
