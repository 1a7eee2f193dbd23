"""The invented person who signs our replies."""

from functools import cache
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import Field, model_validator

from scambait.config.fields import Section, Text, TimeZone
from scambait.dialogue.forbidden import has_contact_data

_PROBE = "The body of the reply."
_Phrases = Annotated[tuple[Text, ...], Field(min_length=1)]


class Persona(Section):
    name: Text
    timezone: TimeZone = "UTC"
    facts: dict[str, str | int] = Field(default_factory=dict)
    greetings: _Phrases = (
        "Hello,",
        "Good day,",
        "Hello there,",
        "Dear {{ their_name }},",
        "Hello {{ their_name }},",
        "Good day {{ their_name }},",
    )
    sign_offs: _Phrases = ("Kind regards,", "Best wishes,", "Regards,", "Yours,", "All the best,")
    template: str = "{{ greeting }}\n\n{{ body }}\n\n{{ sign_off }}\n{{ name }}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def variables(self) -> dict[str, str]:
        """What an exemplar may use, and a reply may say without inventing it."""
        facts = {key.lower(): " ".join(str(value).split()) for key, value in self.facts.items()}
        return {"name": self.name, "first_name": self.name.split()[0], **facts}

    def greetings_for(self, their_name: str | None) -> list[str]:
        """Those that use the name if there is one, and otherwise those that do not."""
        fitting = [g for g in self.greetings if ("their_name" in g) == bool(their_name)]
        if not fitting:
            fitting = list(self.greetings) if their_name else ["Hello,"]
        return [_compiled(greeting).render(their_name=their_name) for greeting in fitting]

    def letter(
        self, body: str, greeting: str = "", sign_off: str = "", their_name: str = ""
    ) -> str:
        """The body with greeting and signature. These are values, never template code."""
        text = _compiled(self.template).render(
            body=body,
            greeting=greeting or self.greetings_for(None)[0],
            sign_off=sign_off or self.sign_offs[0],
            their_name=their_name,
            name=self.name,
            first_name=self.name.split()[0],
            facts=self.facts,
        )
        return text.strip() + "\n"

    @model_validator(mode="after")
    def _can_sign(self) -> Self:
        try:
            phrases = [*self.greetings_for("Sam"), *self.greetings_for(None), *self.sign_offs]
        except Exception as error:  # a template can raise whatever its expressions do
            raise ValueError(f"greetings: {error}") from error
        try:
            letter = self.letter(_PROBE)
        except Exception as error:
            raise ValueError(f"template: {error}") from error
        if _PROBE not in letter:
            raise ValueError("template: expected {{ body }} in it")
        if has_contact_data("\n".join([self.name, letter, *phrases])):
            raise ValueError("expected no link, address or phone number in name and template")
        return self


@cache
def _compiled(source: str) -> Template:
    return ImmutableSandboxedEnvironment(undefined=StrictUndefined).from_string(source)
