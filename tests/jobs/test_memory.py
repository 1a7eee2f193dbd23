"""Retrieval with the shipped encoder and ranker."""

import random

import pytest

from scambait.demo.mails import SAMPLE_TEXT
from scambait.dialogue.brief import Brief, ModelSettings
from scambait.dialogue.guards import Sources
from scambait.dialogue.library import load_library
from scambait.dialogue.retrieval import Retriever
from scambait.dialogue.writer import load_tagger
from scambait.edge.metrics import jaccard
from scambait.jobs import review
from scambait.jobs.recalling import StoredMemory
from scambait.resources import packaged
from tests.desk import scam

EXEMPLARS = load_library(packaged("intents"))["ask_payment_details"].exemplars
OWN = "Blimey, that is steep! Whose account would I be paying, ducky?"
OTHER_MAIL = SAMPLE_TEXT.replace("Cotonou", "Accra").replace("$95", "$120")


@pytest.fixture(scope="module")
def retriever():
    return Retriever(load_tagger(ModelSettings()))


def ranked(retriever, mail, seed=0, **more):
    brief = Brief(mail, "ask_payment_details", EXEMPLARS, Sources(mail), asks=["payment"], **more)
    return retriever.retrieve(brief, random.Random(seed))


def edited(desk, body):
    desk.receive(scam())
    assert review.edit(desk.runtime, 1, body).intent == "ask_payment_details"
    return StoredMemory(desk.store)


def test_an_exemplar_with_answers_is_kept_for_mail_that_it_suits(retriever):
    cards = "Go to the store and get a $100 Steam card. Send me the code."
    assert all("card" in ranked(retriever, cards, seed)[0] for seed in range(5))
    court = [ranked(retriever, "You must pay the court fee by Friday.", s)[0] for s in range(5)]
    assert not any(word in " ".join(court) for word in ("gift card", "crypto", "invoice"))


def test_no_exemplar_comes_twice_while_others_remain_and_then_the_stalest_does(retriever):
    used = []
    for _ in range(len(EXEMPLARS) + 1):
        used.append(ranked(retriever, SAMPLE_TEXT, used_exemplars=used)[0])
    assert len(set(used)) == len(EXEMPLARS)
    assert used[-1] in used[: len(used) // 2]


def test_the_alternatives_differ_in_their_frames(retriever):
    near_twins = ["Which bank should I pay?", "Which bank should I pay, then?", "I am too ill."]
    assert retriever.different(near_twins, 3) == near_twins[::2]
    assert jaccard("abc", "bcd") == 0.5


def test_what_a_person_wrote_becomes_the_exemplar_for_a_like_mail(desk, retriever):
    assert ranked(retriever, OTHER_MAIL, memory=edited(desk, OWN))[0] == OWN


def test_a_remembered_reply_brings_no_detail_of_its_own_story(desk, retriever):
    own = "Is $95 enough from Cotonou? Which account is it?"
    memory = edited(desk, own)
    assert own in ranked(retriever, SAMPLE_TEXT, memory=memory)
    assert own not in ranked(retriever, OTHER_MAIL, memory=memory)


def test_a_running_model_learns_of_an_approval_and_of_a_rejection(desk, retriever):
    desk.receive(scam())
    memory, body = StoredMemory(desk.store), desk.drafts[0].body
    assert body not in ranked(retriever, SAMPLE_TEXT, memory=memory)
    review.approve(desk.runtime, 1)
    assert body in ranked(retriever, SAMPLE_TEXT, memory=memory)
    review.reject(desk.runtime, 1)
    assert body not in ranked(retriever, SAMPLE_TEXT, memory=memory)


def test_auto_mode_teaches_nothing(contacted, retriever):
    found = ranked(retriever, SAMPLE_TEXT, memory=StoredMemory(contacted.store))
    assert contacted.drafts[0].body not in found
