"""The model's input: context, `<bof>`, frames, `<bor>`. The reply follows."""

import re
from collections.abc import Sequence
from typing import Any

BEGIN_FRAMES = "<bof>"
BEGIN_REPLY = "<bor>"
BEGIN_GUIDED_REPLY = "<bor-guided>"
"""Takes the place of `<bor>` when decoding leans towards an exemplar's words."""
BEGIN_OPENING = "<opening>"
"""Takes the place of `<bof>`, and asks for one sentence about the mail to put before a reply."""
BEGIN_TOPIC = "<topic>"
"""Comes before either, with a phrase of the mail that the reply is to name."""
BEGIN_KIND = "<kind>"
"""Follows an opening's topic, with a word for what it is, such as a fee or a trouble."""
MARKERS = (BEGIN_FRAMES, BEGIN_REPLY, BEGIN_GUIDED_REPLY, BEGIN_OPENING, BEGIN_TOPIC, BEGIN_KIND)

MAX_CONTEXT_TOKENS = 300
_TAIL_TOKENS = 80
MAX_FRAMES = 48
# Only a mail this short needs the earlier turns to be understood.
_SHORT_MAIL_WORDS = 45
_THEIR_TURN_WORDS = 60
_OUR_TURN_WORDS = 30
_TELLING_WORDS = 15
_SHOUTING = re.compile(r"\b[A-Z][A-Z']*\b(?:[^A-Za-z]{1,20}[A-Z][A-Z']*\b){2,}|\b[A-Z]{6,}\b")


class Prompts:
    """Frames and markers take the ids that follow the base model's own vocabulary."""

    def __init__(self, tokenizer: Any, first_id: int, vocabulary: Sequence[str]) -> None:
        self._tokenizer = tokenizer
        self._ids = {token: first_id + number for number, token in enumerate(vocabulary)}
        self.end: int = tokenizer.eos_token_id
        self.begin_frames = self._ids[BEGIN_FRAMES]
        self.begin_opening = self._ids.get(BEGIN_OPENING)
        """None for an adapter that was trained without openings."""
        self.begin_topic = self._ids.get(BEGIN_TOPIC)

    def context(self, mail: str, history: Sequence[str] = ()) -> list[int]:
        tokens = self._encode(context_text(mail, history))
        if len(tokens) > MAX_CONTEXT_TOKENS:
            tokens = tokens[: MAX_CONTEXT_TOKENS - _TAIL_TOKENS] + tokens[-_TAIL_TOKENS:]
        return [self.end, *tokens]

    def control(
        self, intent: str | None, frames: Sequence[str], *, guided: bool, topic: str = ""
    ) -> list[int]:
        known = [frame for frame in frames if frame in self._ids][:MAX_FRAMES]
        marked = [BEGIN_FRAMES, *known, BEGIN_GUIDED_REPLY if guided else BEGIN_REPLY]
        about = self._marked(BEGIN_TOPIC, topic)
        return self._label(intent) + about + [self._ids[token] for token in marked]

    def opening(self, intent: str | None, topic: str = "", kind: str = "") -> list[int]:
        about = self._marked(BEGIN_TOPIC, topic) + self._marked(BEGIN_KIND, kind)
        return [*self._label(intent), *about, self._ids[BEGIN_OPENING]]

    def control_start(self, prompt: Sequence[int]) -> int:
        """Where a prompt's mail and intent end. Openings share that much of it."""
        markers = (self.begin_topic, self.begin_frames)
        return next(place for place, token in enumerate(prompt) if token in markers)

    def reply(self, text: str) -> list[int]:
        return [*self._encode(" " + " ".join(text.replace("’", "'").split())), self.end]

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens), skip_special_tokens=True)).strip()

    def _label(self, intent: str | None) -> list[int]:
        return self._encode(intent.replace("_", " ")) if intent else []

    def _marked(self, marker: str, text: str) -> list[int]:
        """Nothing, for an adapter that was not taught the marker."""
        taught = text and marker in self._ids
        return [self._ids[marker], *self._encode(f" {text}")] if taught else []

    def _encode(self, text: str) -> list[int]:
        # A mail that spells out a special token must not be able to end the context.
        return list(
            self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        )


def is_short(mail: str) -> bool:
    return len(mail.split()) <= _SHORT_MAIL_WORDS


def context_text(mail: str, history: Sequence[str] = ()) -> str:
    """`history` holds the earlier turns, oldest first, and ends with our last reply."""
    lines = [f"Mail: {mail}"]
    if is_short(mail):
        theirs = history[-2::-2]
        # In a run of one-liners, the subject was last named further back.
        telling = [turn for turn in theirs if len(turn.split()) >= _TELLING_WORDS] or theirs
        speakers = (("Us", _OUR_TURN_WORDS), ("Them", _THEIR_TURN_WORDS))
        for turn, (speaker, words) in zip([*history[-1:], *telling], speakers, strict=False):
            lines.insert(0, f"{speaker}: {' '.join(turn.split()[:words])}")
    # Capitals cost several times the tokens, and the model would shout them back.
    return "".join(_SHOUTING.sub(lambda run: run[0].lower(), line) + "\n" for line in lines)


def split_context(text: str) -> tuple[str, str]:
    """The earlier turns and the mail of a `context_text`. Either may itself say "E-Mail: "."""
    label = re.search(r"^Mail: ", text, re.MULTILINE)
    return (text[: label.start()], text[label.end() :]) if label else ("", text)
