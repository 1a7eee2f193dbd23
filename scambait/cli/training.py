"""`scambait train`."""

from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.context import open_runtime, optional_config
from scambait.cli.terminal import say
from scambait.edge.errors import DataError
from scambait.jobs.decisions import labelled_mail
from scambait.resources import packaged

app = typer.Typer(
    help="Rebuild the models. The shipped ones need no training.", no_args_is_help=True
)

DEFAULT_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"

_DATA = typer.Option(exists=True, file_okay=False, help="The folder of corpora (docs/training.md).")
Data = Annotated[Path, _DATA]
OutFolder = Annotated[Path, typer.Option(file_okay=False, help="The folder to write.")]
OutFile = Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")]


@app.command()
def edge(
    ctx: typer.Context,
    out: OutFolder,
    data: Annotated[Path | None, _DATA] = None,
    examples: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="Your own JSON Lines.")
    ] = None,
    base: Annotated[str, typer.Option(help="A causal model's hub name or folder.")] = DEFAULT_BASE,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    start: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="An adapter to go on from, with its base."),
    ] = None,
) -> None:
    """Fine-tune the reply model. Run it again to resume from the checkpoint in --out."""
    if not (data or examples):
        raise typer.BadParameter("give --data, --examples or both")
    from scambait.datasets import replies

    shipped, held_out = replies.first_round(data) if data else ([], [])
    if data:
        shipped = [] if start else shipped + replies.second_round(data)
        shipped += (
            replies.third_round(data) + replies.fourth_round(data) + replies.fifth_round(data)
        )
    taught = shipped + replies.own_examples(examples or [])
    out.mkdir(parents=True, exist_ok=True)

    from scambait.dialogue.writer import load_tagger
    from scambait.edge.adapter import Adapter
    from scambait.edge.training import Recipe, train_edge

    if start:
        base = Adapter.load(start).base
    recipe = Recipe(str(Path(base).resolve()) if Path(base).is_dir() else base, epochs, start=start)
    loss = train_edge(
        taught, held_out, load_tagger(optional_config(ctx).model.settings), recipe, out
    )
    if loss is not None:
        say(f"held-out loss {loss:.3f}")
    _done("adapter", out)


@app.command()
def frames(ctx: typer.Context, data: Data, out: OutFolder) -> None:
    """Train the frame tagger on FrameNet 1.7."""
    from scambait.edge.encoder import DEFAULT_ENCODER, Encoder
    from scambait.edge.frames.framenet import read_framenet
    from scambait.edge.frames.training import train_tagger

    out.mkdir(parents=True, exist_ok=True)
    encoder = Encoder(optional_config(ctx).model.encoder or DEFAULT_ENCODER)
    train_tagger(read_framenet(data / "framenet"), encoder).save(out)
    _done("tagger", out)


@app.command()
def detector(
    ctx: typer.Context,
    data: Data,
    out: OutFile,
    decisions: Annotated[
        bool, typer.Option("--decisions", help="Also learn from the mail that you judged.")
    ] = False,
) -> None:
    """Train the scam detector."""
    _require_scikit_learn()
    from scambait.triage.training import train_detector

    judged = []
    if decisions:
        with open_runtime(ctx).store.read() as session:
            judged = labelled_mail(session)
        say(f"learning from {len(judged)} of your decisions too")
    train_detector(data, out, judged, packaged("corpus"))
    _done("detector", out)


@app.command()
def ranker(
    out: OutFile,
    judged: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Left out, the shipped rows.")
    ] = None,
) -> None:
    """Fit the ranker and its confidence to judged candidates."""
    _require_scikit_learn()
    from scambait.datasets.rows import read_rows
    from scambait.dialogue.ranker_training import Judged, train_ranker

    rows = read_rows(judged or packaged("corpus") / "judged-candidates.jsonl.gz", Judged)
    train_ranker(rows).save(out)
    _done("ranker", out)


@app.command()
def retriever(ctx: typer.Context, data: Data, out: OutFile) -> None:
    """Fit the ranker that chooses among an intent's exemplars."""
    _require_scikit_learn()
    from scambait.datasets.fits import marked_mails
    from scambait.dialogue.fit_training import train_fit
    from scambait.dialogue.retrieval import Embedder
    from scambait.edge.encoder import DEFAULT_ENCODER, Encoder

    encoder = Encoder(optional_config(ctx).model.encoder or DEFAULT_ENCODER)
    train_fit(marked_mails(data), Embedder(encoder)).save(out)
    _done("retriever", out)


@app.command()
def topics(ctx: typer.Context, data: Data, out: OutFile) -> None:
    """Train the finder of the phrases that a reply can name."""
    from scambait.datasets.topics import labelled_mails
    from scambait.dialogue.topic_training import train_finder
    from scambait.dialogue.word_reader import DEFAULT_TOPIC_ENCODER, WordReader

    out.parent.mkdir(parents=True, exist_ok=True)
    reader = WordReader(optional_config(ctx).model.topic_encoder or DEFAULT_TOPIC_ENCODER)
    train_finder(labelled_mails(data), reader).save(out)
    _done("topics", out)


@app.command()
def moves(ctx: typer.Context, data: Data, out: OutFile) -> None:
    """Train the finder of what the sender does, such as complain of our silence."""
    from scambait.datasets.moves import cued_mails
    from scambait.dialogue.move_training import train_move_finder
    from scambait.dialogue.word_reader import DEFAULT_TOPIC_ENCODER, WordReader

    out.parent.mkdir(parents=True, exist_ok=True)
    reader = WordReader(optional_config(ctx).model.topic_encoder or DEFAULT_TOPIC_ENCODER)
    train_move_finder(cued_mails(data), reader).save(out)
    _done("moves", out)


@app.command()
def critic(ctx: typer.Context, data: Data, out: OutFile) -> None:
    """Train the critic of the candidates' sense. Run it again to resume."""
    from scambait.datasets.grades import graded_mails
    from scambait.dialogue.critic_training import train_critic
    from scambait.dialogue.word_reader import DEFAULT_TOPIC_ENCODER, WordReader

    out.parent.mkdir(parents=True, exist_ok=True)
    reader = WordReader(optional_config(ctx).model.topic_encoder or DEFAULT_TOPIC_ENCODER)
    train_critic(graded_mails(data), reader, out)
    _done("critic", out)


def _require_scikit_learn() -> None:
    from importlib.util import find_spec

    if find_spec("sklearn") is None:
        raise DataError('this needs scikit-learn; in the checkout, run: pip install ".[train]"')


def _done(key: str, out: Path) -> None:
    say(f'To use it, put {key} = "{out.resolve()}" under [model] in the config.')
