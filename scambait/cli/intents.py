"""`scambait intents`."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.context import open_runtime, optional_config
from scambait.cli.replying import OwnExemplar, Request, Seed, brief_for, mail_text, write_replies
from scambait.cli.terminal import Json, print_json, say, show, table
from scambait.demo.mails import SAMPLE_TEXT
from scambait.dialogue.advice import library_warnings
from scambait.dialogue.library import load_library

app = typer.Typer(help="Look at the intent library, and add to it.", no_args_is_help=True)


@app.command("list")
def list_intents(ctx: typer.Context, as_json: Json = False) -> None:
    """List the intents."""
    records = (
        {
            "name": intent.name,
            "description": intent.description,
            "when": intent.when.model_dump(mode="json", exclude_defaults=True),
            "weight": intent.weight,
            "also": [rule.model_dump(mode="json", exclude_defaults=True) for rule in intent.also],
            "exemplars": len(intent.exemplars),
        }
        for intent in load_library(optional_config(ctx).library_folder).values()
    )
    table(records, {"name": 22, "weight": 6, "exemplars": 9, "description": 0}, as_json, "")


@app.command()
def check(
    ctx: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="Not the config's library.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Validate the library, and warn of exemplars that will work badly."""
    config = optional_config(ctx)
    library = load_library(folder or config.library_folder)
    from scambait.dialogue.writer import load_tagger

    frames_of_each = load_tagger(config.model.settings).frames_of_each
    personas = {name: persona.variables for name, persona in config.personas.items()}
    warnings = list(library_warnings(library, frames_of_each, config.protected_terms, personas))
    for warning in warnings:
        if as_json:
            print_json(vars(warning))
        else:
            say(f'warning: {warning.intent}: "{warning.exemplar}" {warning.problem}')
    if not as_json:
        exemplars = sum(len(intent.exemplars) for intent in library.values())
        say(f"{len(library)} intents, {exemplars} exemplars, {len(warnings)} warnings")


@app.command()
def promote(
    ctx: typer.Context,
    draft_id: Annotated[int, typer.Argument(metavar="DRAFT")],
    intent: Annotated[str | None, typer.Option(help="Left out, the draft's.")] = None,
) -> None:
    """Write a draft into its intent's file as a new exemplar."""
    from scambait.jobs import promoting

    path, exemplar = promoting.promote(open_runtime(ctx), draft_id, intent)
    show({"file": str(path), **exemplar.model_dump()}, as_json=False)
    say("If it names anything from that one scam, make it general in the file.")


@app.command("try")
def try_intent(
    ctx: typer.Context,
    intent: str,
    exemplar: OwnExemplar = None,
    mail: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Left out, a sample scam.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=100, help="How many replies.")] = 3,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """See frames and sample replies for an intent's exemplars."""
    config, rng = optional_config(ctx), random.Random(seed)
    text = mail_text(mail) if mail else SAMPLE_TEXT
    request = Request(context=text, intent=intent, exemplar=exemplar)
    brief = brief_for(config, load_library(config.library_folder), request, rng)
    order = rng.sample(brief.exemplars, len(brief.exemplars))
    briefs = [replace(brief, exemplars=[order[turn % len(order)]]) for turn in range(count)]
    write_replies(config, briefs, rng, as_json)
