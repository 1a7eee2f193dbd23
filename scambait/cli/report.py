"""`scambait report`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from scambait.cli.context import open_runtime
from scambait.cli.terminal import print_json, say
from scambait.jobs.briefing import Refusal

app = typer.Typer()


@app.command()
def report(
    ctx: typer.Context,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="Only an earlier report is replaced.")
    ] = Path("scambait-report.html"),
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the headline figures too, as a JSON object.")
    ] = False,
) -> None:
    """Write an HTML page of figures, conversations and indicators."""
    from scambait.jobs.findings import findings
    from scambait.jobs.sightings import record_sightings
    from scambait.report.page import build_page, may_replace

    runtime = open_runtime(ctx)
    if not may_replace(out):
        raise Refusal(f"{out} exists already and is not a report, so it is left as it is")
    record_sightings(runtime)
    with runtime.store.read() as session:
        page = build_page(session, findings(session, runtime.config), runtime.now())
    _write_privately(out, page.html)
    if as_json:
        print_json({"file": str(out), **page.headline.record()})
    else:
        say(str(out))


def _write_privately(path: Path, text: str) -> None:
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch) / path.name
            partial.touch(mode=0o600)
            with partial.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from error
