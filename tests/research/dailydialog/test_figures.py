from math import exp, sqrt

import pytest

from scambait.edge.errors import DataError
from scambait.research.dailydialog.corpus import Dialogue, plain, unseen_in
from scambait.research.dailydialog.figures import coverage, diversity, overlap
from scambait.research.dailydialog.judging import Item, Panel, Question
from scambait.research.storage import Journal, read_json


def test_the_corpus_spacing_is_undone():
    spaced = "Sir.I ’ Ve paid $ 3.50 ( cash ) for a 60 - day pass , no ?"
    assert plain(spaced) == "sir. i've paid $3.50 (cash) for a 60-day pass, no?"


def test_a_training_dialogue_that_mostly_repeats_a_held_out_one_is_left_out():
    repeat, other = Dialogue(1, tuple("abcx")), Dialogue(2, tuple("abyz"))
    assert unseen_in([Dialogue(1, tuple("abcd"))], [repeat, other]) == [other]


def test_dist_n_counts_punctuation_and_no_gram_across_replies():
    assert diversity(["i don't know.", "i don't care"]) == {"Dist-2": 5 / 7, "Dist-3": 4 / 5}


def test_bleu_2_is_averaged_over_replies_and_also_pooled():
    figures = overlap(["a b c d", "x y"], ["a b e d", "y x z"])
    assert figures["Avg BLEU-2"] == pytest.approx((sqrt(3 / 4 * 1 / 3) + 0) / 2)
    assert figures["Corpus BLEU-2"] == pytest.approx(sqrt(5 / 6 * 1 / 4) * exp(1 - 7 / 6))


def test_semcov_gives_no_credit_for_an_exemplar_without_frames():
    exemplars = [["i", "Desiring", "Food", "?"], ["yes"], []]
    figures = coverage([["i", "Food", "?", "Motion"], ["no"], ["Food"]], exemplars)
    assert figures == {"SemCov": (3 / 4 + 0) / 2, "FrameNet only": 1 / 2}


def test_a_frame_starts_from_the_word_that_evokes_it_in_the_replies(cues):
    lexicon = cues.lexicon(["i want some food."])
    units = zip(lexicon.counts, lexicon.units, strict=True)
    assert max(each for each in units if each[1].frame == "Desiring")[1].lemma == "want"


def test_a_journal_outlives_a_line_that_was_cut_off(tmp_path):
    (tmp_path / "journal").write_text('{"a": 1}\n{"b": ')
    Journal(tmp_path / "journal").add({"c": 3})
    journal = Journal(tmp_path / "journal")
    assert (journal["a"], "b" in journal, journal["c"]) == (1, False, 3)


def panel_in(folder, text="good"):
    items = [Item("Context", {"ours": text, "theirs": "bad"})] * 12
    panel = Panel(folder / "panel", "Rate.", [Question("Fine", "is it?")], items)
    panel.write_sheets()
    return panel


def test_sheets_hide_the_systems_and_marks_find_them_again(tmp_path):
    panel = panel_in(tmp_path)
    assert panel.ratings() is None
    assert not any("ours" in path.read_text() for path in panel.folder.iterdir())
    key = read_json(tmp_path / "panel.key")
    assert {place[-1] for place in key["ours"]} == {"A", "B"}
    assert f"CASE 0\nContext\nA. {'good' if '0A' in key['ours'] else 'bad'}" in (
        (panel.folder / "sheet0.txt").read_text()
    )
    for judge, mark in enumerate("32"):
        pairs = zip(key["ours"], key["theirs"], strict=True)
        lines = [f"{ours[:-1]} {ours[-1]}{mark} {theirs[-1]}1\n" for ours, theirs in pairs]
        (panel.folder / f"marks{judge}.txt").write_text("".join(lines))
    assert panel.ratings() == {"ours": {"Fine": 2.5}, "theirs": {"Fine": 1}}


@pytest.mark.parametrize(("marks", "error"), [("0 A1 B2", "no marks for"), ("0 A4", "line 1")])
def test_bad_or_missing_marks_are_named(tmp_path, marks, error):
    panel = panel_in(tmp_path)
    (panel.folder / "marks.txt").write_text(marks)
    with pytest.raises(DataError, match=error):
        panel.ratings()


def test_sheets_of_other_replies_are_not_overwritten(tmp_path):
    panel_in(tmp_path)
    with pytest.raises(DataError, match="other replies"):
        panel_in(tmp_path, "changed")
