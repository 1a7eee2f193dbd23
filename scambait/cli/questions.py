"""What `init` needs to know: from a flag, else from a person at a terminal, else a default."""

import sys
from collections.abc import Callable
from typing import TypeVar

import typer
from pydantic import TypeAdapter, ValidationError

from scambait.cli.terminal import warn
from scambait.config.fields import Address, TimeZone
from scambait.config.oauth import checked_client_id
from scambait.config.providers import Provider, preset, provider_of
from scambait.config.scaffold import Answers
from scambait.dialogue.forbidden import has_contact_data
from scambait.mail.addresses import domain_of
from scambait.mail.plain import one_line

T = TypeVar("T")


def on_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def gather(
    address: str | None,
    provider: Provider | None,
    name: str | None,
    timezone: str | None,
    client_id: str | None,
) -> Answers:
    address = _answer("--address", address, "The decoy's address", "decoy@example.org", _address)
    domain = domain_of(address)
    question = f"Who hosts it ({', '.join(Provider)})"
    provider = _answer("--provider", provider or provider_of(domain), question, "other", _provider)
    if client_id is not None and preset(provider, domain).oauth is None:
        raise typer.BadParameter("OAuth is for gmail and outlook only", param_hint="--client-id")
    name = _answer("--name", name, "An invented name for the persona", "Margaret Hale", _name)
    timezone = _answer("--timezone", timezone, "The persona's time zone", "Europe/London", _zone)
    if provider is Provider.OUTLOOK or client_id:
        question = "Outlook needs OAuth. Your application's client id (Enter: fill it in later)"
        client_id = _answer("--client-id", client_id, question, "", _client_id)
        return Answers(address, provider, name, timezone, client_id)
    return Answers(address, provider, name, timezone, None)


def _answer(
    flag: str, given: str | None, question: str, default: str, read: Callable[[str], T]
) -> T:
    asking = given is None and on_terminal()
    while True:
        text = typer.prompt(question, default, show_default=bool(default)) if asking else given
        try:
            return read((default if text is None else text).strip())
        except ValueError as error:
            fault = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
            fault = fault.removeprefix("Value error, ")
        if not asking:
            raise typer.BadParameter(fault, param_hint=flag)
        warn(f"  {fault}")


def _address(text: str) -> str:
    return TypeAdapter[str](Address).validate_python(text)


def _zone(text: str) -> str:
    return TypeAdapter[str](TimeZone).validate_python(text)


def _provider(text: str) -> Provider:
    if text.lower() not in list(Provider):
        raise ValueError(f"expected one of {', '.join(Provider)}")
    return Provider(text.lower())


def _name(text: str) -> str:
    name = one_line(text)
    if not any(map(str.isalpha, name)) or has_contact_data(name):
        raise ValueError("expected a person's name, with no link, address or phone number")
    return name


def _client_id(text: str) -> str:
    return text and checked_client_id(text)
