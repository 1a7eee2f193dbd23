"""`scambait eval`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from scambait.cli.context import optional_config
from scambait.cli.terminal import Json, Record, display, print_json, say, table
from scambait.cli.training import Data
from scambait.resources import packaged

app = typer.Typer(help="Measure the models on their test splits.", no_args_is_help=True)


@app.command()
def frames(ctx: typer.Context, data: Data, as_json: Json = False) -> None:
    """Target F1 and frame accuracy on FrameNet's test documents."""
    from scambait.dialogue.writer import load_tagger
    from scambait.edge.frames.evaluation import evaluate_tagger
    from scambait.edge.frames.framenet import read_framenet

    sentences = read_framenet(data / "framenet").documents["test"]
    _figures(evaluate_tagger(load_tagger(optional_config(ctx).model.settings), sentences), as_json)


@app.command()
def detector(ctx: typer.Context, data: Data, as_json: Json = False) -> None:
    """Reading, triage and the detector, for each corpus."""
    from scambait.jobs.opening import load_detector
    from scambait.triage.evaluation import evaluate_triage

    for row in evaluate_triage(data, load_detector(optional_config(ctx)), packaged("corpus")):
        _figures(row, as_json)


@app.command()
def asks(data: Data, as_json: Json = False) -> None:
    """Precision, recall and F1 of each ask, on shared, real and invented mails."""
    from scambait.datasets.asks import labelled_asks
    from scambait.dialogue.asks_evaluation import ask_figures

    columns = {"set": 8, "ask": 21, "labelled": 8, "found": 5, "precision": 9, "recall": 6, "f1": 5}
    table(ask_figures(labelled_asks(data, "test")), columns, as_json, "No labelled mails.")


@app.command()
def replies(
    ctx: typer.Context,
    data: Data,
    split: Literal["dev", "test"] = "test",
    exemplars: Literal["held-out", "library"] = "held-out",
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first cases.")] = None,
    samples: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Keep the candidates here, and reuse them.")
    ] = None,
    as_json: Json = False,
) -> None:
    """SemCov, BLEU-2 against the exemplar, Dist-2, Dist-3 and the guards' rates."""
    from scambait.datasets.cases import reply_cases
    from scambait.datasets.samples import attempts
    from scambait.dialogue.evaluation import reply_figures
    from scambait.dialogue.writer import Writer

    model, cases = optional_config(ctx).model, reply_cases(data, split, exemplars)[:limit]
    writer = Writer(model.settings)
    sampled = list(attempts(writer, cases, samples))
    _figures(reply_figures(writer, sampled, model.min_confidence), as_json)


def _figures(row: Record, as_json: bool) -> None:
    if as_json:
        print_json(row)
    else:
        say("".join(f"{key:<28}{display(value)}\n" for key, value in row.items()))
