"""python -m scambait.research.multiwoz DATA WORK"""

import logging
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from scambait.edge.errors import DataError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class Stage(StrEnum):
    PREPARE = "prepare"
    RETRIEVE = "retrieve"
    HRED = "hred"
    EXEMPLAR_HRED = "exemplar-hred"


@app.command()
def run(
    data: Annotated[Path, typer.Argument(exists=True, help="MultiWOZ 2.0, zipped or not.")],
    work: Annotated[Path, typer.Argument(file_okay=False, help="Where the stages are kept.")],
    updates: Annotated[int, typer.Option(min=1, help="For each model, of 64 turns each.")] = 4500,
    only: Annotated[
        Stage | None, typer.Option(help="Run this stage and those it needs. Show no test score.")
    ] = None,
) -> None:
    """Train HRED and Exemplar-HRED, and print their scores. Run it again to go on."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("scambait.research").setLevel(logging.INFO)
    try:
        typer.echo(_result(data, work, updates, only))
    except DataError as error:
        _fail(str(error), 2)
    except ModuleNotFoundError as error:
        _fail(f"{error.name} is missing: install scambait[research]", 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)


def _result(data: Path, work: Path, updates: int, only: Stage | None) -> str:
    import torch

    from scambait.research.multiwoz.experiment import Experiment
    from scambait.research.multiwoz.metrics import bleu
    from scambait.research.multiwoz.table import table

    torch.set_flush_denormal(True)  # saturated gates make denormal numbers, which are slow
    experiment = Experiment(data, work, updates)
    corpus = experiment.corpus
    match only:
        case None:
            return "\n".join(table(experiment))
        case Stage.PREPARE:
            train, validation, test = map(len, (corpus.train, corpus.validation, corpus.test))
            return f"{train} training, {validation} validation and {test} test turns"
        case Stage.RETRIEVE:
            references = [turn.reply for turn in corpus.validation]
            score = bleu(experiment.exemplars(corpus.validation), references)
            return f"exemplar alone: validation BLEU-4 {score:.2f}"
        case _:
            done = experiment.outcome(only.value)
            return f"{only}: validation BLEU-4 {done.validation_bleu:.2f}, {done.updates} updates"


def _fail(message: str, status: int) -> NoReturn:
    typer.echo(f"scambait: {message}", err=True)
    sys.exit(status)


if __name__ == "__main__":
    app()
