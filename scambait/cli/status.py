"""`scambait status`."""

from typing import Any

import typer

from scambait.cli.context import open_runtime
from scambait.cli.terminal import Json, display, field, print_json
from scambait.daemon.lock import is_running
from scambait.jobs.health import overview

app = typer.Typer()


@app.command()
def status(ctx: typer.Context, as_json: Json = False) -> None:
    """Show who is waiting on whom, and how the servers, the model and the library last fared."""
    runtime = open_runtime(ctx)
    seen = overview(runtime)
    record: dict[str, Any] = {
        "running": is_running(runtime.config.state_dir),
        "healthy": seen.healthy,
        "paused": seen.paused,
        "mode": runtime.config.mode,
        "mail": seen.mail,
        "drafts": seen.drafts,
        "waiting_on": seen.waiting_on,
    }
    if as_json:
        print_json(record | {"parts": [vars(part) for part in seen.parts]})
    else:
        for key, value in record.items():
            field(key.replace("_", " "), value)
        for part in seen.parts:
            kind, _, address = part.part.partition(" ")
            last = f"last worked {display(part.worked_at)}" if part.worked_at else "never worked"
            field(kind, f"{address} {last}\n{part.error or ''}".strip())
    if not seen.healthy:
        raise typer.Exit(1)
