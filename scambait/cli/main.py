"""The `scambait` command."""

import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from scambait.cli import (
    brakes,
    drafts,
    evaluating,
    inspecting,
    intel,
    intents,
    login,
    mail,
    replying,
    report,
    review,
    running,
    setup,
    status,
    threads,
    training,
)
from scambait.cli.terminal import say, warn
from scambait.config.loading import ConfigError
from scambait.daemon.lock import AlreadyRunning
from scambait.dialogue.library import LibraryError, UnknownIntent
from scambait.edge.errors import DataError, ModelError
from scambait.jobs.briefing import Refusal
from scambait.logs import start_logging
from scambait.store.database import StoreError

app = typer.Typer(
    help="Waste email scammers' time with replies written by a small local model.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (setup, login, running, review, status, brakes, report, inspecting, replying):
    app.add_typer(commands.app)
for name, group in {
    "drafts": drafts,
    "mail": mail,
    "threads": threads,
    "intents": intents,
    "intel": intel,
    "train": training,
    "eval": evaluating,
}.items():
    app.add_typer(group.app, name=name)


def _version(asked: bool) -> None:
    if asked:
        say(version("scambait"))
        raise typer.Exit


@app.callback()
def options(
    ctx: typer.Context,
    config: Annotated[
        Path | None, typer.Option(envvar="SCAMBAIT_CONFIG", metavar="FILE", help="The config file.")
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    ctx.obj = config
    start_logging()


def limit_spinning() -> None:
    """Call before torch loads. Its threads spin while they wait, which ruins a busy machine.

    They also wait for each other. On two cores a second thread saves a fifth of a draft's time,
    but makes it several times slower while another program runs.
    """
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, len(os.sched_getaffinity(0)) // 2)))
    os.environ.setdefault("GOMP_SPINCOUNT", "20000")


def main() -> None:
    limit_spinning()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="scambait")
    except (ConfigError, UnknownIntent, DataError) as error:
        _fail(str(error), 2)
    except (Refusal, LibraryError, ModelError, StoreError, AlreadyRunning) as error:
        _fail(str(error), 1)
    except FileExistsError as error:
        _fail(f"{error.filename} exists already, and is left as it is", 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)


def _fail(message: str, status: int) -> NoReturn:
    warn(f"scambait: {message}")
    sys.exit(status)
