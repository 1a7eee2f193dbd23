import gzip
import json

import pytest
import torch
from typer.testing import CliRunner

from scambait.edge.errors import DataError
from scambait.research.multiwoz.__main__ import app
from scambait.research.multiwoz.judging import KEY, MARKS, SHEET, judged
from tests.research.multiwoz.invented import turn, write_zip


@pytest.fixture
def run(tmp_path):
    arguments = [str(write_zip(tmp_path / "data")), str(tmp_path / "work")]
    yield lambda *more: CliRunner().invoke(app, [*arguments, *more], catch_exceptions=False)
    torch.set_flush_denormal(False)


def test_the_command_prints_the_table_and_goes_on_with_a_larger_budget(run, tmp_path):
    work = tmp_path / "work"
    assert run("--updates", "1", "--only", "hred").stdout.startswith("hred: validation BLEU-4")
    table = run("--updates", "2").stdout
    assert "| Updates | 2 | 2 |" in table
    assert "| 100.0 | 100.0 |\n| Request |" in table
    for system in ("hred", "exemplar-hred"):
        lines = gzip.decompress((work / f"multiwoz-{system}.jsonl.gz").read_bytes()).splitlines()
        rows = [json.loads(line) for line in lines]
        assert [(row["dialogue"], row["turn"], type(row["reply"])) for row in rows] == [
            (name, index, str) for name in ("D8.json", "D9.json") for index in (1, 3)
        ]

    (work / MARKS).write_text("".join(f"{case} both none\n" for case in range(1, 5)))
    marked = run("--updates", "1").stdout
    assert "| Fluency, wins in 4 (both 4, none 0) | 0 | 0 |" in marked
    assert set(table.splitlines()) < set(marked.splitlines())


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("data/MultiWOZ_2.0.zip", "not MultiWOZ 2.0"),
        ("data/exemplar-hred-predictions.tar.gz", "does not hold"),
        ("work/corpus.json", "damaged"),
        ("work/hred.pt", "damaged"),
    ],
)
def test_a_damaged_file_is_an_error_and_is_left_alone(run, tmp_path, name, error):
    (tmp_path / "work").mkdir()
    (tmp_path / name).write_text("rubbish")
    result = run("--updates", "1")
    assert (result.exit_code, result.stdout) == (2, "")
    assert error in result.stderr
    assert (tmp_path / name).read_text() == "rubbish"


TURNS = [turn(f"D{n}") for n in range(150)]
REPLIES = {"hred": ["poor"] * 150, "exemplar-hred": ["good"] * 150}


def test_marks_on_the_blind_sheet_reach_the_right_system(tmp_path):
    assert judged(tmp_path, TURNS, REPLIES) == {}
    sheet = (tmp_path / SHEET).read_text()
    assert "hred" not in sheet
    assert 30 < sheet.count("A: good") < 70
    marks = ["A B" if "A: good" in case else "B A" for case in sheet.split("CASE")[1:]]
    (tmp_path / MARKS).write_text("\n".join(f"{n} {mark}" for n, mark in enumerate(marks, 1)))
    wins = judged(tmp_path, TURNS, REPLIES)
    assert wins == {"Fluency": {"exemplar-hred": 100}, "Appropriateness": {"hred": 100}}

    key = (tmp_path / KEY).read_text()
    assert judged(tmp_path, TURNS, REPLIES | {"hred": ["retrained"] * 150}) == {}
    assert ((tmp_path / SHEET).read_text(), (tmp_path / KEY).read_text()) == (sheet, key)


@pytest.mark.parametrize(
    ("marks", "error"), [("1 A C", "line 1"), ("1 A A\n1 B B", "line 2"), ("1 A A", "case 2")]
)
def test_bad_or_missing_marks_are_named(tmp_path, marks, error):
    judged(tmp_path, TURNS, REPLIES)
    (tmp_path / MARKS).write_text(marks)
    with pytest.raises(DataError, match=error):
        judged(tmp_path, TURNS, REPLIES)
