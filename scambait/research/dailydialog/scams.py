"""The anti-scam setting: twenty exemplars, and the mails that each is tried on."""

import random
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from scambait.edge.errors import DataError

MAILS = 100

# For each intent, two generic exemplars and then two that were meant for one kind of story.
# They are model-written, and no model was trained on them.
EXEMPLARS = {
    "ask_details": (
        "Could you explain how this would work? I want to understand each step.",
        "What do you need from me, and how long will it all take?",
        "How did the engineer die, and why has his family never claimed the account?",
        "Which company is holding the boxes of gold? Tell me what they charge for storage.",
    ),
    "ask_contact": (
        "What is the best number to reach you on? I prefer to talk.",
        "Where is your office? I would like to come and see you.",
        "Can I have the address of the refugee camp, so that I can visit you and your brother?",
        "Who is the manager of the bank in Lagos, and how can I call him tomorrow?",
    ),
    "show_interest": (
        "This sounds like a wonderful opportunity. I am ready to begin.",
        "Thank you for choosing me. I would be glad to help you.",
        "Thirty percent of the contract money is generous. I could finally buy a farm with it.",
        "I am delighted that my ticket won the lottery! My wife wants to travel with the prize.",
    ),
    "show_skepticism": (
        "How can I be sure that this is true? We have never met.",
        "It seems too good to be real. Can you show me some proof?",
        "Why would the widow of a general trust a stranger with her whole fortune?",
        "I doubt that an auditor can move nine million dollars without the government noticing.",
    ),
    "show_disinterest": (
        "I am not interested in this offer. Please ask someone else.",
        "Sorry, I am too busy to take on anything new at the moment.",
        "I do not want to pose as the relative of a dead customer. It is not worth the risk.",
        "I know nothing about oil or property, so I would rather not manage your investment.",
    ),
}


class Trial(NamedTuple):
    excerpt: str
    intent: str
    exemplar: str


class _Mail(BaseModel):
    excerpt: str
    language: str | None = "en"


def read_trials(path: Path) -> list[Trial]:
    """Five random English mails for each exemplar, from what `scambait inspect --json` prints."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}") from error
    excerpts = set()
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip() and (mail := _Mail.model_validate_json(line)).language == "en":
                excerpts.add(" ".join(mail.excerpt.split()))
        except ValidationError as error:
            raise DataError(f"{path}, line {number}: expected JSON with an `excerpt`") from error
    usable = sorted(excerpts - {""})
    if not usable:
        raise DataError(f"{path} has no English mail with an excerpt")
    tasks = cycle((intent, text) for intent, texts in EXEMPLARS.items() for text in texts)
    chosen = random.Random(0).sample(usable, min(MAILS, len(usable)))
    return [Trial(excerpt, *next(tasks)) for excerpt in chosen]
