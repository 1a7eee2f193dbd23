"""`python -m scambait.research.dailydialog TABLE DATA WORK`."""

import logging
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

import typer

from scambait.edge.errors import DataError, ModelError
from scambait.research.dailydialog.configuration import CHEAP, PAPER, Configuration, System
from scambait.research.dailydialog.corpus import read_split
from scambait.research.dailydialog.scams import Trial, read_trials
from scambait.research.storage import read_json, write_json

if TYPE_CHECKING:
    from scambait.research.dailydialog.study import Study

Table = Literal["table3", "table2", "table6", "validation"]
Stage = Literal[
    "train-edge", "train-gen", "train-tokens", "retriever", "edge", "gen", "tokens", "shipped"
]
_SAMPLES = {"baselines": 75, "sets": 10, "validation": 45}
_WRITERS = {"table3": ("edge", "gen", "tokens"), "table6": ("edge", "gen", "shipped")}

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _count(meaning: str) -> Any:
    return typer.Option(min=1, metavar="N", help=meaning)


@app.command()
def run(
    table: Annotated[Table, typer.Argument(help="`validation` is Table 3 on that split.")],
    data: Annotated[Path, typer.Argument(help="Has train.zip, validation.zip and test.zip.")],
    work: Annotated[Path, typer.Argument(file_okay=False, help="Keeps every finished stage.")],
    only: Annotated[
        Stage | None, typer.Option(help="Do one stage. A system's name stands for its replies.")
    ] = None,
    paper: Annotated[bool, typer.Option("--paper", help="The paper's configuration.")] = False,
    base: Annotated[str | None, typer.Option(help="Another GPT-2, by name or folder.")] = None,
    dialogues: Annotated[int | None, _count("Train each GPT-2 system on so many.")] = None,
    retriever_dialogues: Annotated[int | None, _count("Likewise the Poly-encoder.")] = None,
    sample: Annotated[int | None, _count("Dialogues for the baselines, or validation.")] = None,
    set_sample: Annotated[int | None, _count("Dialogues for 5 and 10 exemplars.")] = None,
    temperature: Annotated[float, typer.Option(min=0.01, max=10)] = 1.1,
    mails: Annotated[
        Path | None, typer.Option(help="For table6: the output of `scambait inspect --json`.")
    ] = None,
) -> None:
    """Rebuild a table of the EDGE paper on DailyDialog. WORK remembers how it was trained."""
    if table == "table6" and not mails:
        raise typer.BadParameter("table6 needs it", param_hint="--mails")
    if only and not only.startswith(("train-", "retriever", *_WRITERS.get(table, ()))):
        raise typer.BadParameter(f"{table} has no stage {only}", param_hint="--only")
    trials = read_trials(mails) if mails else []
    read_split(data, "test")  # a wrong folder should not come to light after the training
    chosen = {"base": base, "dialogues": dialogues, "retriever_dialogues": retriever_dialogues}
    settings = _settings(work, paper, {key: value for key, value in chosen.items() if value})
    if table == "validation":
        sample = sample or _SAMPLES["validation"]
    elif settings.packed:
        sample, set_sample = sample or _SAMPLES["baselines"], set_sample or _SAMPLES["sets"]

    from scambait.research.dailydialog.study import Study

    study = Study(data, work, settings, temperature)
    if only == "retriever":
        print(f"hits@1 of 20 on validation: {study.retriever('validation').hits:.3f}")
    elif only and only.startswith("train-"):
        study.train(cast(System, only.removeprefix("train-")))
    elif table == "table6":
        _anti_scam(study, trials, only)
    else:
        print(_open_domain(study, table, cast(System | None, only), sample, set_sample))


def _open_domain(
    study: "Study", table: Table, only: System | None, sample: int | None, sets: int | None
) -> str:
    from scambait.research.dailydialog.table2 import table_2
    from scambait.research.dailydialog.table3 import Samples, table_3, validation_table

    if table == "table2":
        return table_2(study, sample)
    if table == "validation":
        return validation_table(study, sample)
    return table_3(study, Samples(sample, sets), [only] if only else ["gen", "tokens", "edge"])


def _anti_scam(study: "Study", trials: list[Trial], only: Stage | None) -> None:
    from scambait.research.dailydialog.table6 import shipped_replies, table_6, zero_shot_replies

    if only == "shipped":
        shipped_replies(study, trials)
    elif only:
        zero_shot_replies(study, cast(System, only), trials)
    else:
        print(table_6(study, trials))


def _settings(work: Path, paper: bool, chosen: dict[str, Any]) -> Configuration:
    """The first run settles them, so that every system in a table has had the same budget."""
    path = work / "configuration.json"
    if not path.exists():
        write_json(path, asdict(replace(PAPER if paper else CHEAP, **chosen)))
    try:
        settings = Configuration(**read_json(path))
    except TypeError as error:
        raise DataError(f"{path} is damaged: {error}") from error
    if replace(settings, **chosen) != settings or (paper and settings.lora):
        raise DataError(
            f"{work} was begun with other settings; leave them out, or use a new folder"
        )
    return settings


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("scambait").setLevel(logging.INFO)
    try:
        app(prog_name="python -m scambait.research.dailydialog")
    except (DataError, ModelError, OSError) as error:
        print(f"dailydialog: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, DataError) else 1)
