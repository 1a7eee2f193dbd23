"""The config and state that a command works on."""

import signal
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.terminal import warn
from scambait.config.loading import ConfigError, find_config, load_config, usual_places
from scambait.config.schema import Config
from scambait.config.system import is_system_config, share_models
from scambait.jobs.briefing import Refusal
from scambait.jobs.runtime import Runtime
from scambait.store.database import Store

Id = Annotated[int, typer.Argument(metavar="ID")]
Ids = Annotated[list[int], typer.Argument(metavar="ID...")]


def config_path(ctx: typer.Context) -> Path | None:
    named: Path | None = ctx.obj
    return named or find_config()


def optional_config(ctx: typer.Context) -> Config:
    path = config_path(ctx)
    return _load(path) if path else Config()


def required_config(ctx: typer.Context) -> Config:
    path = config_path(ctx)
    if path is None:
        places = " or ".join(map(str, usual_places()))
        raise ConfigError(f"there is no config at {places}; run `scambait init`, or use --config")
    config = _load(path)
    if not config.mailboxes:
        raise ConfigError(f"{path}: mailboxes: expected at least one [[mailboxes]] table")
    return config


def _load(path: Path) -> Config:
    if is_system_config(path):
        share_models()
    return load_config(path)


def open_runtime(ctx: typer.Context) -> Runtime:
    config = required_config(ctx)
    return Runtime(config, Store(config.state_dir))


def stop_on_signals(runtime: Runtime) -> None:
    """The first signal lets the current step finish; a second ends the process."""

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        runtime.stopping.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)


def each_id(ctx: typer.Context, ids: list[int], act: Callable[[Runtime, int], None]) -> None:
    """One refusal does not stop the others, but makes the exit status 1."""
    runtime, refused = open_runtime(ctx), False
    for row_id in ids:
        try:
            act(runtime, row_id)
        except Refusal as refusal:
            warn(f"scambait: {refusal}")
            refused = True
    if refused:
        raise typer.Exit(1)
