"""`pause`, `resume`, `block`, `unblock`, `blocked` and `backup`."""

from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import select

from scambait.cli.context import open_runtime
from scambait.cli.terminal import Json, say, table
from scambait.jobs import brakes
from scambait.store.tables import Correspondent

app = typer.Typer()


def _entry(typed: str) -> str:
    if entry := brakes.block_entry(typed):
        return entry
    raise typer.BadParameter("expected an address, or a domain such as @example.com")


Entry = Annotated[str, typer.Argument(metavar="ADDRESS", callback=_entry)]


@app.command()
def pause(ctx: typer.Context) -> None:
    """Send nothing until `resume`. Intake and drafting go on."""
    brakes.set_paused(open_runtime(ctx), True)
    say("sending is paused")


@app.command()
def resume(ctx: typer.Context) -> None:
    """Send again."""
    brakes.set_paused(open_runtime(ctx), False)
    say("sending is on")


@app.command()
def block(ctx: typer.Context, entry: Entry) -> None:
    """Never write to an address or @domain, and cancel its drafts."""
    cancelled = brakes.block(open_runtime(ctx), entry)
    say(f"blocked {entry}; drafts cancelled: {cancelled}")


@app.command()
def unblock(ctx: typer.Context, entry: Entry) -> None:
    """Lift a block."""
    brakes.unblock(open_runtime(ctx), entry)
    say(f"unblocked {entry}")


@app.command()
def blocked(ctx: typer.Context, as_json: Json = False) -> None:
    """List the blocked addresses."""
    query = select(Correspondent).where(Correspondent.blocked_at.is_not(None))
    with open_runtime(ctx).store.read() as session:
        rows = session.scalars(query.order_by(Correspondent.address))
        records = ({"address": row.address, "blocked_at": row.blocked_at} for row in rows)
        table(records, {"blocked_at": 16, "address": 0}, as_json, "Nobody is blocked.")


@app.command()
def backup(ctx: typer.Context, file: Path) -> None:
    """Copy the database, even while the daemon runs. A restored copy starts paused."""
    open_runtime(ctx).store.back_up(file)
    say(f"wrote {file}")
