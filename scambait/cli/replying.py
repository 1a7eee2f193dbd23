"""`scambait reply` and `scambait frames`."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel, Field

from scambait.cli.context import optional_config
from scambait.cli.terminal import Json, print_json, say, show, warn
from scambait.config.schema import Config
from scambait.datasets.rows import read_rows
from scambait.dialogue.asks import find_asks
from scambait.dialogue.brief import Brief
from scambait.dialogue.guards import Sources
from scambait.dialogue.intents import MAX_EXEMPLAR_CHARS, Exemplar, intent_name
from scambait.dialogue.library import Library, find_intent, load_library
from scambait.dialogue.planner import Position, plan
from scambait.dialogue.variables import with_facts
from scambait.jobs.briefing import Refusal
from scambait.jobs.drafting import load_writer
from scambait.mail.excerpt import excerpt
from scambait.mail.files import read_file
from scambait.mail.limits import MAX_TEXT_CHARS
from scambait.mail.plain import clean, one_line

app = typer.Typer()

Seed = Annotated[int | None, typer.Option(help="Makes the choices repeatable.")]


def _exemplar(text: str | None) -> str | None:
    if text is not None and not (one_line(text) and len(text) <= MAX_EXEMPLAR_CHARS):
        raise typer.BadParameter(f"expected 1 to {MAX_EXEMPLAR_CHARS} characters")
    return text


OwnExemplar = Annotated[
    str | None, typer.Option(callback=_exemplar, help="Left out, one of the intent's.")
]


_MAIL_HEADERS = frozenset({"from", "to", "subject", "date", "content-type"})


class Request(BaseModel):
    context: str = Field(pattern=r"\S", max_length=MAX_TEXT_CHARS)
    intent: str | None = None
    exemplar: str | None = Field(default=None, max_length=MAX_EXEMPLAR_CHARS)
    history: list[str] | None = None


@app.command()
def reply(
    ctx: typer.Context,
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False)] = None,
    batch: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="JSON Lines, one mail a line.")
    ] = None,
    intent: Annotated[str | None, typer.Option(help="Left out, the planner picks.")] = None,
    exemplar: OwnExemplar = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Write a reply to a mail file or a plain text. Stores and sends nothing."""
    if (file is None) == (batch is None):
        raise typer.BadParameter("give either FILE or --batch FILE")
    config, rng = optional_config(ctx), random.Random(seed)
    requests = read_rows(batch, Request) if batch else [Request(context=mail_text(file))]
    library = load_library(config.library_folder)
    for request in requests:
        request.intent, request.exemplar = request.intent or intent, request.exemplar or exemplar
    write_replies(config, [brief_for(config, library, r, rng) for r in requests], rng, as_json)


@app.command()
def frames(ctx: typer.Context, text: str, as_json: Json = False) -> None:
    """Show the frame sequence of a text."""
    if len(text) > MAX_EXEMPLAR_CHARS:
        raise typer.BadParameter(f"TEXT takes at most {MAX_EXEMPLAR_CHARS} characters")
    settings = optional_config(ctx).model.settings
    from scambait.dialogue.writer import load_tagger

    found = load_tagger(settings).frames(one_line(text))
    print_json({"frames": found}) if as_json else say(" ".join(found))


def mail_text(file: Path | None) -> str:
    from scambait.mail.reading import oversized, read_mail
    from scambait.triage.rules import explain

    assert file
    first = next(read_file(file))
    mail = oversized(first.raw) if first.headers_only else read_mail(first.raw)
    if not mail.refusal and _MAIL_HEADERS.isdisjoint(mail.headers):
        # A plain text, whose "Attention: Beneficiary" is no header.
        mail = read_mail(b"Content-Type: text/plain\n\n" + first.raw)
    if not mail.excerpt:
        why = explain(mail.refusal) if mail.refusal else "It has no text."
        raise Refusal(f"{file} cannot be answered. {why}")
    return mail.text


def brief_for(config: Config, library: Library, request: Request, rng: random.Random) -> Brief:
    text, history = clean(request.context), [clean(turn) for turn in request.history or []]
    said, asks = history[::-2][::-1], find_asks(text)
    facts = config.persona_of(config.mailboxes[0]).variables if config.mailboxes else {}
    opening = True
    if own := one_line(request.exemplar or ""):
        name = intent_name(request.intent[:60]) if request.intent else None
        exemplars: Sequence[Exemplar] = [Exemplar(text=own)]
    else:
        earlier = {ask for turn in history[-2::-2] for ask in find_asks(turn)}
        intent = (
            find_intent(library, request.intent)
            if request.intent
            else plan(library, Position(asks, earlier, [""] * len(said)), rng).intent
        )
        name, exemplars, opening = intent.name, intent.exemplars, intent.opening
    sources = Sources(
        mail=text,
        history=[turn if turn in said else excerpt(turn) for turn in history],
        said=said,
        persona=list(facts.values()),
        protected_terms=config.protected_terms,
    )
    context = excerpt(text, with_sums=True)
    return Brief(context, name, with_facts(exemplars, facts), sources, asks=asks, opening=opening)


def write_replies(config: Config, briefs: list[Brief], rng: random.Random, as_json: bool) -> None:
    if not briefs:
        return
    writer = load_writer(config.model.settings)
    for brief in briefs:
        started = time.perf_counter()
        written = writer.write(brief, rng)
        record = {
            "reply": written.text,
            "intent": brief.intent,
            "exemplar": written.exemplar,
            "frames": written.frames,
            "source": written.source,
            "confidence": written.confidence,
            "holds": written.failed_guards,
            "seconds": round(time.perf_counter() - started, 2),
        }
        show(record, as_json)
        if written.source == "exemplar":
            warn("No candidate passed the guards, so this is the exemplar itself.")
