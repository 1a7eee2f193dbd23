"""The targets, on outside mail. `evaluate_triage` gives the full figures."""

import gzip
import io
import json
import tarfile

import pytest

from scambait.mail.reading import read_mail
from scambait.triage import agreement
from scambait.triage.corpora import ARCHIVES, raw_mails
from scambait.triage.evaluation import evaluate_triage, follow_up_row
from scambait.triage.rules import Situation, judge
from scambait.triage.training import train_detector


@pytest.fixture(scope="module")
def small_data(shared_data, tmp_path_factory):
    """Every 20th mail, laid out like the whole, to keep the tests quick."""
    data = tmp_path_factory.mktemp("data")
    for folder in ("scam", "ham", "baiting"):
        (data / folder).mkdir()
    for name in ("mail-formats", "ham/modern.jsonl"):
        (data / name).symlink_to(shared_data / name)
    for name, _ in ARCHIVES:
        mails = raw_mails(shared_data / name)[::20]
        if "mbox" in name:
            (data / name).write_bytes(gzip.compress(b"".join(b"From x\n" + raw for raw in mails)))
            continue
        with tarfile.open(data / name, "w:gz") as tar:
            for index, raw in enumerate(mails):
                member = tarfile.TarInfo(f"mails/{index}.eml")
                member.size = len(raw)
                tar.addfile(member, io.BytesIO(raw))
    baits = gzip.decompress((shared_data / "baiting/bots-2023.jsonl.gz").read_bytes()).splitlines()
    (data / "baiting/bots-2023.jsonl.gz").write_bytes(gzip.compress(b"\n".join(baits[::20])))
    return data


@pytest.mark.parametrize("name", ["mikel-mail", "stalwart-mail-parser", "talon"])
def test_every_format_fixture_is_read(shared_data, name):
    mails = raw_mails(shared_data / "mail-formats" / f"{name}.tar.gz")
    assert {read_mail(raw).refusal for raw in mails} == {None}


def test_a_sample_of_every_corpus_is_read_and_no_honest_mail_is_engaged(small_data, detector):
    for name, kind in ARCHIVES:
        mails = [read_mail(raw) for raw in raw_mails(small_data / name)]
        assert {mail.refusal for mail in mails} == {None}
        if kind == "honest":
            assert "engage" not in {judge(mail, Situation(), detector).verdict for mail in mails}


def test_the_figures_meet_their_targets(small_data, detector):
    rows = {(row["corpus"], row["kind"]): row for row in evaluate_triage(small_data, detector)}
    assert json.dumps(list(rows.values()))
    assert (
        sum(row["engaged"] for (_, kind), row in rows.items() if kind in ("honest", "bounces")) == 0
    )
    scams = rows["all-scams", "scam"]
    assert scams["answerable_engaged"] >= 0.8 * scams["answerable"] > 0
    assert rows["talon", "text"]["agreed"] == rows["talon", "text"]["mails"]


def test_the_sender_of_a_forward_is_found(shared_data):
    row = agreement.forward_row(shared_data / "mail-formats")
    assert row["agreed"] >= 0.9 * row["mails"] > 0


def test_real_follow_ups_go_on(shared_data, detector):
    row = follow_up_row(shared_data / "baiting/bots-2023.jsonl.gz", detector)
    assert row["engaged"] >= 0.97 * row["mails"] > 0


def test_training_learns_from_a_reviewers_decisions(small_data, tmp_path):
    text = "Kindly adopt the parrot and pay the crate deposit."
    out = tmp_path / "detector.json"
    as_scam, as_honest = (
        train_detector(small_data, out, [(text, scam)] * 4).score(text) for scam in (True, False)
    )
    assert as_scam > 0.9 > 0.1 > as_honest
    assert out.is_file()
