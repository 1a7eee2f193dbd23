"""`scambait init` and `scambait check`."""

import random
import shlex
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.context import required_config
from scambait.cli.questions import gather
from scambait.cli.terminal import Json, print_json, say
from scambait.config.loading import usual_places
from scambait.config.mailbox import Mailbox
from scambait.config.providers import OUTLOOK_IMAP_HOSTS, Provider
from scambait.config.scaffold import Answers, refuse_existing, write_scaffold
from scambait.config.schema import Config
from scambait.config.secrets import is_open_to_others
from scambait.config.system import is_system_config
from scambait.demo.mails import SAMPLE_TEXT
from scambait.dialogue.brief import Brief
from scambait.dialogue.intents import Exemplar
from scambait.dialogue.library import LibraryError, load_library
from scambait.edge.errors import ModelError
from scambait.jobs.drafting import load_writer
from scambait.mail.servers import ServerError
from scambait.store.database import Store, StoreError

app = typer.Typer()


@app.command()
def init(
    ctx: typer.Context,
    address: Annotated[str | None, typer.Option(help="The decoy's address.")] = None,
    provider: Annotated[
        Provider | None,
        typer.Option(case_sensitive=False, help="Who hosts it, if its domain does not tell."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The persona's invented name.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The persona's time zone.")] = None,
    client_id: Annotated[
        str | None, typer.Option(help="Your OAuth application: for Outlook, optional for Gmail.")
    ] = None,
) -> None:
    """Write a config, and a copy of the intent library to edit.

    On a terminal, it asks for what the options leave open.
    """
    path = ctx.obj or usual_places()[0]
    refuse_existing(path)
    answers = gather(address, provider, name, timezone, client_id)
    write_scaffold(path, answers, random.Random())
    command = f"scambait --config {shlex.quote(str(path))}" if ctx.obj else "scambait"
    say(f"Wrote {path}, with the intent library beside it. Next:")
    for number, step in enumerate(_next_steps(answers, path, command), start=1):
        say(f"  {number}. {step}")
    say("Use an account made for baiting. Many providers put your IP address in what you send;")
    say("the mailbox's `proxy` key hides it.")


def _next_steps(answers: Answers, path: Path, command: str) -> Iterator[str]:
    guessed = answers.provider is Provider.OTHER
    servers = "the mailbox's servers, which are a guess, and " if guessed else ""
    yield f"In that file, check {servers}the persona's invented facts."
    if answers.client_id == "":
        yield "Register an application (see docs/providers.md), and fill in client_id."
    if answers.secret_name:
        password = "mailbox's password, or app password," if guessed else "mailbox's app password"
        secret = password if answers.client_id is None else "application's client secret"
        yield f"Put the {secret} in {path.parent / answers.secret_name}."
    if as_service := is_system_config(path):
        # Its credentials exist only while it runs.
        yield "Run `sudo systemctl enable --now scambait`."
        command = "sudo -u scambait scambait"
    if answers.client_id is not None:
        yield f"Run `{command} login`."
    yield f"Run `{command} check`" + ("." if as_service else f", then `{command} run`.")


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
        if mailbox.secret_file and is_open_to_others(mailbox.secret_file):
            yield f"secret {mailbox.address}", partial(_exposed, mailbox.secret_file)
        yield f"imap {mailbox.address}", partial(_imap, mailbox)
        yield f"smtp {mailbox.address}", partial(_smtp, mailbox)
    yield "model", partial(_model, config)


def _exposed(file: Path) -> str:
    raise ServerError(f"other users can read {file}; run `chmod 600 {shlex.quote(str(file))}`")


def _refuse_password_at_outlook(mailbox: Mailbox) -> None:
    """Without trying it, since failed logins count against the account."""
    if mailbox.oauth is None and mailbox.imap.host.lower().rstrip(".") in OUTLOOK_IMAP_HOSTS:
        raise ServerError(
            "Outlook accepts no password; replace it with "
            'oauth = { provider = "microsoft", client_id = "..." } and run `scambait login`'
        )


def _imap(mailbox: Mailbox) -> str:
    from scambait.mail.imap import FolderError, connect_imap

    _refuse_password_at_outlook(mailbox)
    with connect_imap(mailbox.imap_server) as imap:
        folders = mailbox.folders or imap.default_folders()
        for folder in folders:
            try:
                imap.open(folder)
            except FolderError as error:
                raise ServerError(f"{error}; check the mailbox's folders key") from error
    return f"reads {', '.join(folders)}"


def _smtp(mailbox: Mailbox) -> str:
    from scambait.mail.smtp import connect_smtp

    _refuse_password_at_outlook(mailbox)
    with connect_smtp(mailbox.smtp_server):
        return "ready to send"


def _model(config: Config) -> str:
    brief = Brief(SAMPLE_TEXT, "ask_details", [Exemplar(text="What exactly does the fee cover?")])
    written = load_writer(config.model.settings).write(brief, random.Random(0))
    if written.source != "edge":
        raise ModelError("it loads, but none of its sample replies passed the guards")
    return f'wrote "{written.text}"'
