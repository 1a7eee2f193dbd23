"""`scambait intel`."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from scambait.cli.context import Ids, each_id, open_runtime
from scambait.cli.output import Out, write_out
from scambait.cli.terminal import Json, say, table
from scambait.jobs.decisions import find
from scambait.jobs.runtime import Runtime
from scambait.store.indicators import origin
from scambait.store.tables import Thread

app = typer.Typer(help="List, confirm and export what scammers gave away.", no_args_is_help=True)


def _type(typed: str | None) -> str | None:
    from scambait.intel.indicators import INDICATOR_TYPES

    if typed is None or typed.lower() in INDICATOR_TYPES:
        return typed and typed.lower()
    raise typer.BadParameter(f"expected one of {', '.join(INDICATOR_TYPES)}")


def _scanned(ctx: typer.Context) -> Runtime:
    from scambait.jobs.sightings import record_sightings

    runtime = open_runtime(ctx)
    record_sightings(runtime)
    return runtime


@app.command("list")
def list_indicators(
    ctx: typer.Context,
    kind: Annotated[
        str | None,
        typer.Option(
            "--type", metavar="TYPE", callback=_type, help="Such as email, phone or iban."
        ),
    ] = None,
    thread: Annotated[int | None, typer.Option(metavar="ID", help="Seen in this thread.")] = None,
    as_json: Json = False,
) -> None:
    """List indicators."""
    from scambait.jobs.findings import findings

    runtime = _scanned(ctx)
    with runtime.store.read() as session:
        if thread is not None:
            find(session, Thread, thread)
        found = findings(session, runtime.config)
    wanted = (f for f in found if kind in (None, f.type) and thread in (None, *f.threads))
    columns = {"id": 4, "type": 14, "confirmed": 9, "last_seen": 16, "threads": 8, "value": 0}
    table(map(asdict, wanted), columns, as_json, "There are no indicators.")


@app.command()
def confirm(ctx: typer.Context, ids: Ids) -> None:
    """Vouch that an indicator is the scammer's."""
    _set_confirmed(ctx, ids, True)


@app.command()
def unconfirm(ctx: typer.Context, ids: Ids) -> None:
    """Take a confirmation back."""
    _set_confirmed(ctx, ids, False)


def _set_confirmed(ctx: typer.Context, ids: list[int], confirmed: bool) -> None:
    from scambait.jobs.findings import set_confirmed

    _scanned(ctx)
    done = "confirmed" if confirmed else "unconfirmed"
    each_id(ctx, ids, lambda runtime, i: say(f"{done} {set_confirmed(runtime, i, confirmed)}"))


@app.command()
def export(
    ctx: typer.Context,
    kind: Annotated[Literal["csv", "json", "stix", "misp"], typer.Option("--format")] = "csv",
    out: Out = None,
) -> None:
    """Write all indicators, for a spreadsheet or a threat-sharing platform."""
    from scambait.intel.exports import FORMATS, Export
    from scambait.jobs.findings import findings

    runtime = _scanned(ctx)
    with runtime.store.read() as session:
        exported = Export(findings(session, runtime.config), runtime.now(), origin(session))
    write_out(FORMATS[kind](exported).encode(), out)
