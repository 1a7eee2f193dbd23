"""The config file's keys, defaults and rules."""

from dataclasses import fields
from datetime import time
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import Field, field_validator, model_validator

from scambait.config.fields import (
    Address,
    AddressOrDomain,
    ClockTime,
    Command,
    Count,
    ExistingPath,
    Keyword,
    LocalPath,
    Mode,
    ModelName,
    Section,
    Span,
    Text,
)
from scambait.config.mailbox import Mailbox
from scambait.config.persona import Persona
from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.forbidden import has_term
from scambait.mail.addresses import canonical
from scambait.resources import packaged


class Pacing(Section):
    poll_seconds: float = Field(default=120, gt=0, le=86_400)
    min_delay_minutes: Span = 20
    max_delay_minutes: Span = 480
    quiet_hours: tuple[ClockTime, ...] = (time(22), time(7))
    nudge_days: Span = 4

    @field_validator("quiet_hours")
    @classmethod
    def _start_and_end(cls, hours: tuple[ClockTime, ...]) -> tuple[ClockTime, ...]:
        if len(hours) not in (0, 2):
            raise ValueError('expected a start and an end, such as ["22:00", "07:00"], or []')
        return hours

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_delay_minutes > self.max_delay_minutes:
            raise ValueError("expected min_delay_minutes to be at most max_delay_minutes")
        return self


class Limits(Section):
    per_day: Count = 100
    per_address_per_day: Count = 4
    first_contacts_per_day: Count = 50
    max_turns: Count = 60
    backlog_days: Span = 7
    max_draft_days: Span = 14
    keep_ignored_days: Span = 30


class Model(Section):
    min_confidence: float = Field(default=0.925, ge=0, le=1)
    candidates: int = Field(default=12, ge=1, le=64)
    precision: Annotated[Literal["int8", "float32"], Keyword] = "int8"
    base: ModelName | None = None
    encoder: ModelName | None = None
    topic_encoder: ModelName | None = None
    adapter: LocalPath | None = None
    tagger: LocalPath | None = None
    ranker: LocalPath | None = None
    retriever: LocalPath | None = None
    topics: LocalPath | None = None
    moves: LocalPath | None = None
    critic: LocalPath | None = None
    detector: ExistingPath | None = None
    idle_seconds: Span = 300
    timeout_seconds: Annotated[Span, Field(gt=0)] = 300

    @property
    def settings(self) -> ModelSettings:
        return ModelSettings(**self.model_dump(include={f.name for f in fields(ModelSettings)}))


class Metrics(Section):
    host: Text = "127.0.0.1"
    port: int = Field(default=9419, ge=1, le=65535)


class Config(Section):
    mode: Mode = "review"
    state_dir: LocalPath = Field(default_factory=lambda: platformdirs.user_state_path("scambait"))
    intents_dir: ExistingPath | None = None
    protected_terms: tuple[Text, ...] = ()
    never_answer: tuple[AddressOrDomain, ...] = ()
    reporters: tuple[Address, ...] = ()
    auto_submitted: bool = False
    notify_command: Command | None = None
    mailboxes: tuple[Mailbox, ...] = ()
    personas: dict[str, Persona] = Field(default_factory=dict)
    pacing: Pacing = Pacing()
    limits: Limits = Limits()
    model: Model = Model()
    metrics: Metrics | None = None

    @property
    def library_folder(self) -> Path:
        return self.intents_dir or packaged("intents")

    @property
    def own_addresses(self) -> tuple[str, ...]:
        return tuple(mailbox.address for mailbox in self.mailboxes)

    @property
    def never_written_to(self) -> tuple[str, ...]:
        return (*self.own_addresses, *self.never_answer, *self.reporters)

    def mailbox(self, address: str) -> Mailbox | None:
        return next(
            (m for m in self.mailboxes if m.address.lower() == address.strip().lower()), None
        )

    def persona_of(self, mailbox: Mailbox) -> Persona:
        return next(p for key, p in self.personas.items() if key.lower() == mailbox.persona.lower())

    def sends_by_itself(self, mailbox: Mailbox, *, first_contact: bool) -> bool:
        mode = mailbox.mode or self.mode
        return mode == "auto" or (mode == "follow-ups" and not first_contact)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        seen = set()
        for number, mailbox in enumerate(self.mailboxes, start=1):
            if mailbox.persona.lower() not in map(str.lower, self.personas):
                raise ValueError(
                    f"mailboxes[{number}].persona: expected a [personas.{mailbox.persona}] table"
                )
            if canonical(mailbox.address) in seen:
                raise ValueError(f"mailboxes[{number}].address: expected each mailbox only once")
            seen.add(canonical(mailbox.address))
        for key, persona in self.personas.items():
            if has_term(f"{persona.name} {persona.letter('')}", self.protected_terms):
                raise ValueError(f"personas.{key}: expected no protected term in name and template")
        return self
