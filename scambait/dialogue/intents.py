"""What an intent file may hold."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from scambait.dialogue.asks import ASKS

MAX_EXEMPLAR_CHARS = 1000

Occasion = Literal["reply", "nudge", "introduction"]


def intent_name(typed: str) -> str:
    """`Ask details` and `ask-details` both mean `ask_details`."""
    return "_".join(typed.lower().replace("-", " ").split())


def _known_ask(typed: str) -> str:
    if (ask := intent_name(typed)) not in ASKS:
        raise ValueError(f"expected one of {', '.join(ASKS)}")
    return ask


def _one_line(text: str) -> str:
    if not text.split():
        raise ValueError("expected some text")
    return " ".join(text.split())


_Text = Annotated[str, StringConstraints(max_length=MAX_EXEMPLAR_CHARS), AfterValidator(_one_line)]
_OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Asks = Annotated[tuple[Annotated[str, AfterValidator(_known_ask)], ...], _OneOrMore]
_Weight = Annotated[float, Field(ge=0, le=1e6)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Exemplar(_Strict):
    text: _Text
    answers: _Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        if isinstance(value, dict) and not value.keys() & cls.model_fields.keys():
            raise ValueError("expected a sentence or a `text` key; quote a sentence that has ': '")
        return value if isinstance(value, dict) else {"text": value}


class When(_Strict):
    asks: _Asks = ()
    ever_asked: _Asks = ()
    never_asked: _Asks = ()
    after: Annotated[tuple[Annotated[str, AfterValidator(intent_name)], ...], _OneOrMore] = ()
    min_turn: int = Field(default=1, ge=1)
    max_turn: int | None = Field(default=None, ge=1)
    occasion: Annotated[Occasion, BeforeValidator(lambda typed: intent_name(str(typed)))] = "reply"


class Rule(_Strict):
    when: When = When()
    weight: _Weight = 1


class Intent(_Strict):
    name: Annotated[
        str, StringConstraints(pattern=r"^\s*\w[\w -]{0,59}$"), AfterValidator(intent_name)
    ]
    description: Annotated[str, BeforeValidator(lambda text: text or "")] = ""
    when: When = When()
    weight: _Weight = 1
    also: tuple[Rule, ...] = ()
    opening: bool = True
    exemplars: tuple[Exemplar, ...] = Field(min_length=1)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (Rule(when=self.when, weight=self.weight), *self.also)
