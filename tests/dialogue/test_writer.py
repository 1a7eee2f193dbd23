"""The shipped model."""

import random
from dataclasses import replace

from scambait.demo.mails import SAMPLE_TEXT
from scambait.dialogue.acknowledgements import stock_sentences
from scambait.dialogue.brief import Brief
from scambait.dialogue.guards import Sources
from scambait.dialogue.intents import Exemplar
from scambait.dialogue.ranking import Ranker
from scambait.dialogue.words import COMMON, words

EXEMPLAR = "Which bank should the fee go to, and whose name is on the account?"
BRIEF = Brief(SAMPLE_TEXT, "ask_payment_details", [Exemplar(text=EXEMPLAR)])


def test_the_reply_follows_the_exemplar_and_fits_the_mail(writer):
    written = writer.write(BRIEF, random.Random(0))
    assert written.source == "edge" and 0 < written.confidence < 1
    assert "bank" in written.text and written.text.endswith("?")
    assert "$95" in written.text or "delivery" in written.text


def test_a_closed_exemplar_gets_an_opening_about_the_mail_unless_the_intent_says_not(writer):
    closed = "My tortoise has escaped. Give me a week."
    brief = Brief(SAMPLE_TEXT, "stall", [Exemplar(text=closed)])
    opening = writer.write(brief, random.Random(0)).text.removesuffix(closed)
    assert "tortoise" not in opening
    assert len(set(words(opening)) & set(words(SAMPLE_TEXT)) - COMMON) >= 2
    attempt = writer.attempt(replace(brief, opening=False), random.Random(0))
    assert attempt.passed and not any(each.opening for each in attempt.passed)


def test_an_opening_takes_the_case_of_each_exemplar(writer):
    casual, formal = "my tortoise got out, gimme a week", "Kindly allow me a further week."
    brief = Brief(SAMPLE_TEXT, "stall", [Exemplar(text=casual)])
    attempt = writer.attempt(brief, random.Random(0))
    openings = [each for each in attempt.passed if each.opening]
    assert any(not each.move for each in openings) and all(each.text.islower() for each in openings)
    written = writer.choose(replace(attempt, passed=openings, other_exemplars=[formal, "nah"]))
    assert written.runners_up[-2:] == [formal, written.text.replace(casual, "nah")]


def test_an_exemplar_unlike_any_in_training_works(writer):
    own = Exemplar(text="My tortoise has escaped from the greenhouse, so this must wait a little.")
    written = writer.write(Brief(SAMPLE_TEXT, "blame_the_pet", [own]), random.Random(0))
    assert written.source == "edge" and "tortoise" in written.text


def test_the_model_reads_the_exemplars_frames_and_not_its_words(writer):
    prompt = writer.prompt(BRIEF, writer.tagger.frames(EXEMPLAR), [])
    prompts = writer.generator.prompts
    assert "bank" not in prompts.text(prompt)
    assert prompt != writer.prompt(BRIEF, writer.tagger.frames("I am tired."), [])


def test_without_a_passing_candidate_the_reply_is_the_exemplar_and_says_so(writer):
    brief = replace(BRIEF, sources=Sources(protected_terms=["the", "bank"]))
    written = writer.write(brief, random.Random(0))
    assert (written.text, written.source) == (EXEMPLAR, "exemplar")
    assert written.failed_guards == ["protected_term"]


IMPATIENT = "Why have you refused to answer my mails? It is two weeks now."
WAIT = "My tortoise has escaped. Give me a week."


def test_a_mail_that_names_nothing_gets_an_answer_to_what_it_does(writer):
    brief = Brief(IMPATIENT, "stall", [Exemplar(text=WAIT)])
    first = writer.write(brief, random.Random(0)).text
    answers = [text for tone in stock_sentences()["silence"].values() for text in tone]
    assert first.removesuffix(f" {WAIT}") in answers
    again = replace(brief, exemplars=[Exemplar(text="Busy now.")], sources=Sources(said=[first]))
    openings = {each.opening for each in writer.attempt(again, random.Random(0)).passed}
    assert openings & set(answers) and first.removesuffix(f" {WAIT}") not in openings


def test_no_move_is_acknowledged_if_the_intent_or_an_own_ranker_takes_none(writer, monkeypatch):
    brief, sources = Brief(IMPATIENT, "stall", [Exemplar(text=WAIT)]), Sources(IMPATIENT, WAIT)
    assert writer.acknowledged(brief, sources, random.Random(0))
    assert not writer.acknowledged(replace(brief, opening=False), sources, random.Random(0))
    monkeypatch.setattr(writer, "_ranker", replace(Ranker.load(), acknowledgements=None))
    assert not writer.acknowledged(brief, sources, random.Random(0))
