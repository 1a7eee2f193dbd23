import gzip
import json
import logging
import sys
from types import SimpleNamespace

import pytest

from scambait.research.dailydialog import training
from scambait.research.dailydialog.command import main
from scambait.research.dailydialog.cues import Cues
from scambait.research.dailydialog.scams import EXEMPLARS, read_trials
from scambait.research.dailydialog.table3 import OUTPUTS
from scambait.research.storage import read_json
from tests.conftest import Result


@pytest.fixture
def command(capsys, monkeypatch, cues, small_lexicon, data, tmp_path):
    monkeypatch.setattr(Cues, "tagger", cues.tagger)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def run(table, *options):
        arguments = [table, data, tmp_path / "work", *options]
        monkeypatch.setattr(sys, "argv", ["dailydialog", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code or 0, *capsys.readouterr())

    return run


def mark_all(folder, digits):
    places = {place for own in read_json(folder.with_suffix(".key")).values() for place in own}
    (folder / "marks.txt").write_text("".join(f"{p[:-1]} {p[-1]}{digits}\n" for p in places))


def write_mails(path, count):
    rows = [{"excerpt": f"I have {n} boxes of gold."} for n in range(count)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_each_table_comes_from_one_command(command, tiny_gpt2, tmp_path, monkeypatch):
    work, options = tmp_path / "work", ("--sample", 2, "--set-sample", 1)
    table = command("table3", "--base", tiny_gpt2, *options).out
    assert "| 5 | 1 | 5 | EDGE |" in table and "| 5 | 1 | 5 | GPT2-Gen |" not in table
    assert table.count("GPT2-Tokens") == 4
    rows = map(json.loads, gzip.decompress((work / OUTPUTS).read_bytes()).splitlines())
    places = [(row["dialogue"], row["turn"]) for row in rows if row["reply"]]
    assert places == [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1)]

    monkeypatch.delattr(training, "train_system")
    assert command("table3", *options).out == table
    assert "other settings" in command("table3", "--paper").err
    assert "Temperature 0.9" in command("validation", "--temperature", 0.9, "--sample", 1).out

    assert "table2-quality" in command("table2").out
    mark_all(work / "table2-quality", "3212")
    mark_all(work / "table2-semantics", "3")
    assert "| 3.000 | 2.000 | 1.000 | 2.000 | - |" in command("table2").out

    echo = SimpleNamespace(write=lambda brief, rng: brief.exemplars[0])
    monkeypatch.setattr("scambait.dialogue.writer.Writer", lambda settings: echo)
    mails = ("--mails", write_mails(tmp_path / "mails", 2))
    assert "marks*.txt" in command("table6", *mails).out
    assert ". could you explain how" in (work / "table6" / "sheet0.txt").read_text()
    mark_all(work / "table6", "210")
    assert "| Shipped model | 2.00 | 100.0% | 0.0% |" in command("table6", *mails).out


def test_one_stage_can_be_run_in_the_papers_configuration(command, tiny_gpt2, tmp_path):
    assert command("table3", "--paper", "--base", tiny_gpt2, "--only", "train-gen").status == 0
    assert [path.name for path in (tmp_path / "work").glob("*/")] == ["gen"]
    assert (tmp_path / "work" / "gen" / "base" / "model.safetensors").exists()


def test_each_of_twenty_exemplars_gets_five_of_the_mails(tmp_path):
    trials = read_trials(write_mails(tmp_path / "mails", 130))
    assert len({trial.excerpt for trial in trials}) == 100
    used = [trial.exemplar for trial in trials]
    assert [used.count(text) for texts in EXEMPLARS.values() for text in texts] == [5] * 20


def test_bad_data_is_named_and_nothing_is_begun(command, data, tmp_path):
    def error(*arguments):
        result = command(*arguments)
        assert result.status == 2
        return result.err

    (data / "test.zip").write_text("no archive")
    assert "cannot read test/dialogues_test.txt" in error("table3")
    assert "line 1: expected JSON" in error("table6", "--mails", data / "test.zip")
    (data / "test.zip").unlink()
    assert "neither test.zip" in error("table3")
    (data / "test").mkdir()
    (data / "test" / "dialogues_test.txt").write_text("Hi . __eou__ Hello . __eou__\n1 2 1\n")
    assert "test line 2" in error("table3")
    assert "--mails" in error("table6")
    assert "no stage shipped" in error("table3", "--only", "shipped")
    assert not (tmp_path / "work").exists()
