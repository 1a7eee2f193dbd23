"""The invented person who signs our replies."""

from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import Field, model_validator

from scambait.config.fields import Section, Text, TimeZone
from scambait.dialogue.forbidden import has_contact_data

_PROBE = "The body of the reply."


class Persona(Section):
    name: Text
    timezone: TimeZone = "UTC"
    facts: dict[str, str | int] = Field(default_factory=dict)
    template: str = "Hello,\n\n{{ body }}\n\nKind regards,\n{{ name }}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def known(self) -> list[str]:
        """What a reply may say without inventing it."""
        return [self.name, *map(str, self.facts.values())]

    def letter(self, body: str) -> str:
        """The body with greeting and signature. The body is a value, never template code."""
        names = {"name": self.name, "first_name": self.name.split()[0]}
        return self._compiled.render(body=body, facts=self.facts, **names).strip() + "\n"

    @cached_property
    def _compiled(self) -> Template:
        return ImmutableSandboxedEnvironment(undefined=StrictUndefined).from_string(self.template)

    @model_validator(mode="after")
    def _can_sign(self) -> Self:
        try:
            letter = self.letter(_PROBE)
        except Exception as error:  # a template can raise whatever its expressions do
            raise ValueError(f"template: {error}") from error
        if _PROBE not in letter:
            raise ValueError("template: expected {{ body }} in it")
        if has_contact_data(f"{self.name}\n{letter}"):
            raise ValueError("expected no link, address or phone number in name and template")
        return self
