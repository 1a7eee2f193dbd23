"""`scambait init` and `scambait check`."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer

from scambait.cli.context import required_config
from scambait.cli.terminal import Json, print_json, say
from scambait.config.loading import usual_places
from scambait.config.mailbox import Mailbox
from scambait.config.scaffold import write_scaffold
from scambait.config.schema import Config
from scambait.demo.mails import SAMPLE_TEXT
from scambait.dialogue.brief import Brief
from scambait.dialogue.intents import Exemplar
from scambait.dialogue.library import LibraryError, load_library
from scambait.edge.errors import ModelError
from scambait.jobs.drafting import load_writer
from scambait.mail.addresses import usable
from scambait.mail.servers import ServerError
from scambait.store.database import Store, StoreError

app = typer.Typer()


@app.command()
def init(
    ctx: typer.Context,
    address: Annotated[str, typer.Option(help="The decoy's address.")] = "decoy@example.org",
) -> None:
    """Write a config, and a copy of the intent library to edit."""
    if not (decoy := usable(address)):
        raise typer.BadParameter("--address takes one plain address")
    path = ctx.obj or usual_places()[0]
    secret = write_scaffold(path, decoy)
    command = f"scambait --config {path}" if ctx.obj else "scambait"
    say(f"Wrote {path}, with the intent library beside it. Next:")
    say("  1. Check the mailbox and its servers in that file, and invent a persona.")
    say(f"  2. Put the mailbox's password, or app password, in {secret}.")
    say(f"  3. Run `{command} check`, then `{command} run`.")
    say("Use an account made for baiting. Many providers put your IP address in what you send;")
    say("the mailbox's `proxy` key hides it.")


@app.command()
def check(ctx: typer.Context, as_json: Json = False) -> None:
    """Test the config, the state, the logins, the library and the model. Sends nothing."""
    failed = False
    for part, test in _tests(required_config(ctx)):
        try:
            ok, detail = True, test()
        except (ServerError, LibraryError, ModelError, StoreError) as error:
            ok, detail, failed = False, str(error), True
        if as_json:
            print_json({"part": part, "ok": ok, "detail": detail})
        else:
            say(f"{'ok' if ok else 'FAILED':<7}{part}: {detail}")
    if failed:
        raise typer.Exit(1)


def _tests(config: Config) -> Iterator[tuple[str, Callable[[], str]]]:
    from scambait.jobs.opening import load_detector

    load_detector(config)
    yield "config", lambda: f"mode {config.mode}"
    yield "state", lambda: str(Store(config.state_dir).path)
    yield "library", lambda: f"{len(load_library(config.library_folder))} intents"
    for mailbox in config.mailboxes:
        yield f"imap {mailbox.address}", partial(_imap, mailbox)
        yield f"smtp {mailbox.address}", partial(_smtp, mailbox)
    yield "model", partial(_model, config)


def _imap(mailbox: Mailbox) -> str:
    from scambait.mail.imap import connect_imap

    with connect_imap(mailbox.imap_server) as imap:
        folders = mailbox.folders or imap.default_folders()
        for folder in folders:
            imap.open(folder)
    return f"reads {', '.join(folders)}"


def _smtp(mailbox: Mailbox) -> str:
    from scambait.mail.smtp import connect_smtp

    with connect_smtp(mailbox.smtp_server):
        return "ready to send"


def _model(config: Config) -> str:
    brief = Brief(SAMPLE_TEXT, "ask_details", [Exemplar(text="What exactly does the fee cover?")])
    written = load_writer(config.model.settings).write(brief, random.Random(0))
    if written.source != "edge":
        raise ModelError("it loads, but none of its sample replies passed the guards")
    return f'wrote "{written.text}"'
