"""The checks on a reply, as one table."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from scambait.dialogue import forbidden, grounding
from scambait.dialogue.variables import VARIABLE
from scambait.dialogue.words import runs, words

_LIFTED_WORDS = 8
_SAME = 0.85

_SCAMMER_VOICE = re.compile(
    r"\b(?:i (?:am|m) (?:\w+ ){0,3}(?:barrister|attorney|diplomat|director|manager|auditor|widow"
    r"|banker|officer|agent|dying)|my name is"
    r"|my (?:late|deceased|dead) \w+|my (?:client|proposal|foundation|cancer|offer|winnings to)"
    r"|our (?:bank|office|company|client|customer|agent|records|firm)"
    r"|you (?:have|ve) (?:won|been (?:selected|chosen|approved|awarded))"
    r"|you (?:will (?:receive|get|take)|must pay|are (?:required|advised))"
    r"|(?:i|we) (?:will|shall|ll) (?:release|donate|give you \d+|transfer the funds?)"
    r"|your (?:compensation|inheritance|winnings|atm card|funds?) (?:is|are|has|have|will))\b"
)
_BAITING = re.compile(r"\b(?:scam|fraud|bait|swindl)", re.IGNORECASE)
_FALSE_CLAIM = re.compile(
    r"\b(?:(?<!if )(?<!once )(?<!after )(?<!until )(?<!before )(?:i|we) (?:have |ve |had )?"
    r"(?:just |already |now |finally )*(?:sent|paid|wired|transferred|deposited|attached|enclosed"
    r"|posted|bought|purchased|made (?:the|a|your) (?:payment|transfer))"
    r"|(?:i am|i m) (?:attaching|enclosing)|(?:find|see) (?:the )?(?:attached|enclosed)"
    r"|(?:attached|enclosed|here) (?:is|are) (?:my|the|a)|(?:is|are) (?:attached|enclosed)"
    r"|(?:money|payment|fee|transfer|it) (?:has been (?:sent|paid|made)|was (?:sent|paid)"
    r"|went through|has gone through|is on its way))\b"
)


@dataclass(frozen=True)
class Sources:
    """What a reply may draw on, and what it must avoid."""

    mail: str = ""
    exemplar: str = ""
    history: Sequence[str] = ()
    """The earlier turns of both sides."""
    said: Sequence[str] = ()
    """Our own earlier replies."""
    persona: Sequence[str] = ()
    protected_terms: Sequence[str] = ()

    @cached_property
    def known(self) -> str:
        return "\n".join([self.mail, self.exemplar, *self.history, *self.persona])

    @cached_property
    def their_runs(self) -> set[tuple[str, ...]]:
        theirs = [self.mail, *(turn for turn in self.history if turn not in self.said)]
        found = {run for text in theirs for run in runs(words(text), _LIFTED_WORDS)}
        return found - set(runs(words(self.exemplar), _LIFTED_WORDS))


@dataclass(frozen=True)
class Guard:
    code: str
    sentence: str
    check: Callable[[str, Sources], bool]
    final: bool = False
    """No approval lets such a reply out."""


def _adds(pattern: re.Pattern[str]) -> Callable[[str, Sources], bool]:
    """What the operator's own exemplar says is the operator's choice."""

    def found(text: str) -> set[str]:
        return set(pattern.findall(" ".join(words(text))))

    return lambda reply, sources: bool(found(reply) - found(sources.exemplar))


def _gives_away(reply: str, sources: Sources) -> bool:
    return bool(_BAITING.search(reply)) and not _BAITING.search(sources.known)


def _cut_off(reply: str, sources: Sources) -> bool:
    if words(reply)[-1:] == words(sources.exemplar)[-1:]:
        return not words(reply)
    return not re.search(r"\w[%)\"'”]*[.?!…]+[)\"'”]?$", reply)


def _loops(reply: str, sources: Sources) -> bool:
    def repeats(text: str) -> set[tuple[str, ...]]:
        spoken = words(text)
        doubled = {
            run for size in (1, 2) for run in runs(spoken, 2 * size) if run[:size] == run[size:]
        }
        again = {run for run, count in Counter(runs(spoken, 3)).items() if count > 1}
        return {run for run in doubled | again if not "".join(run).isdigit()}  # as in 1,000,000

    return bool(repeats(reply) - repeats(sources.exemplar))


def _garbled(reply: str, sources: Sources) -> bool:
    odd = set(re.findall(r"[^\w .,?!'’\"“”$£€%&():;/-]|_", reply)) - set(sources.exemplar)
    return bool(odd or VARIABLE.search(reply)) or reply.count("(") > reply.count(")")


def _lifts(reply: str, sources: Sources) -> bool:
    return not sources.their_runs.isdisjoint(runs(words(reply), _LIFTED_WORDS))


def _repeats(reply: str, sources: Sources) -> bool:
    ours = words(reply)
    return any(
        SequenceMatcher(None, ours, earlier).ratio() >= _SAME
        for said in sources.said
        for earlier in (words(said), words(said)[: len(ours)])
    )


# fmt: off
GUARDS: tuple[Guard, ...] = (
    Guard("contact_data", "It has a link, an address, or a phone or account number.",
          lambda reply, _: forbidden.has_contact_data(reply), final=True),
    Guard("abuse", "It has an insult or a threat.",
          lambda reply, _: forbidden.has_abuse(reply), final=True),
    Guard("protected_term", "It has a protected term, or names the reporter.",
          lambda reply, sources: forbidden.has_term(reply, sources.protected_terms), final=True),
    Guard("invented_number", "It has a number or sum that the mail, exemplar and persona lack.",
          lambda reply, sources: grounding.invents_number(reply, sources.known)),
    Guard("invented_name", "It has a name that the mail, exemplar and persona lack.",
          lambda reply, sources: grounding.invents_name(reply, sources.known)),
    Guard("scammer_voice", "It speaks as the scammer.", _adds(_SCAMMER_VOICE)),
    Guard("false_claim", "It claims that we sent money or attached something.",
          _adds(_FALSE_CLAIM)),
    Guard("gives_away", "It speaks of a scam or a bait, and the mail does not.", _gives_away),
    Guard("cut_off", "It stops in mid-sentence.", _cut_off),
    Guard("looping", "It repeats its own words.", _loops),
    Guard("garbled", "It has a placeholder or stray symbols.", _garbled),
    Guard("lifted", f"It copies {_LIFTED_WORDS} words in a row from the sender.",
          _lifts),
    Guard("repeat", "We have said this before in the thread.", _repeats),
)
# fmt: on


def failed_guards(reply: str, sources: Sources) -> list[str]:
    return [guard.code for guard in GUARDS if guard.check(reply, sources)]


def forbidden_content(text: str, protected_terms: Sequence[str]) -> list[str]:
    """The codes of the final guards that any part of an outgoing mail fails."""
    sources = Sources(protected_terms=protected_terms)
    return [guard.code for guard in GUARDS if guard.final and guard.check(text, sources)]
