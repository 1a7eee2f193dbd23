"""`pause`, `resume`, `block`, `unblock`, `blocked`, `status` and `backup`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from scambait.cli.context import open_runtime
from scambait.cli.terminal import Json, display, field, print_json, say, table
from scambait.daemon.lock import is_running
from scambait.jobs import brakes
from scambait.store.backup import back_up
from scambait.store.switches import PAUSED, setting
from scambait.store.tables import Correspondent, Draft, Health, StoredMail

app = typer.Typer()


def _entry(typed: str) -> str:
    if entry := brakes.block_entry(typed):
        return entry
    raise typer.BadParameter("expected an address, or a domain such as @example.com")


Entry = Annotated[str, typer.Argument(metavar="ADDRESS", callback=_entry)]


@app.command()
def status(ctx: typer.Context, as_json: Json = False) -> None:
    """Show what is waiting, and how the servers, the model and the library last fared."""
    runtime = open_runtime(ctx)
    own = ("", *runtime.config.own_addresses)
    with runtime.store.read() as session:
        record: dict[str, Any] = {
            "running": is_running(runtime.config.state_dir),
            "paused": bool(setting(session, PAUSED)),
            "mode": runtime.config.mode,
            "mail": _counts(session, StoredMail.state),
            "drafts": _counts(session, Draft.state),
        }
        parts = [
            {"part": row.part, "worked_at": row.worked_at, "error": row.error}
            for row in session.scalars(select(Health).order_by(Health.part))
            if row.part.partition(" ")[2] in own
        ]
    if as_json:
        print_json(record | {"parts": parts})
    else:
        for key, value in record.items():
            field(key, value)
        for part in parts:
            kind, _, address = str(part["part"]).partition(" ")
            last = (
                f"last worked {display(part['worked_at'])}" if part["worked_at"] else "never worked"
            )
            field(kind, f"{address} {last}\n{part['error'] or ''}".strip())
    if any(part["error"] for part in parts):
        raise typer.Exit(1)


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
    back_up(open_runtime(ctx).store, file)
    say(f"wrote {file}")


def _counts(session: Session, state: InstrumentedAttribute[str]) -> dict[str, int]:
    return dict(session.execute(select(state, func.count()).group_by(state)).all())
