"""What an intent file may hold."""

from typing import Annotated, Any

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
_Asks = Annotated[
    tuple[Annotated[str, AfterValidator(_known_ask)], ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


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
    min_turn: int = Field(default=1, ge=1)


class Intent(_Strict):
    name: Annotated[
        str, StringConstraints(pattern=r"^\s*\w[\w -]{0,59}$"), AfterValidator(intent_name)
    ]
    description: Annotated[str, BeforeValidator(lambda text: text or "")] = ""
    when: When = When()
    weight: float = Field(default=1, ge=0, le=1e6)
    exemplars: tuple[Exemplar, ...] = Field(min_length=1)
