"""Tells what the sender wrote from what they quote, above, below or in between."""

import re

from scambait.mail.addresses import IN_TEXT
from scambait.mail.introductions import (
    TIME,
    Pasted,
    announces,
    attribution,
    pasted_headers,
    says_wrote,
    split_lines,
)
from scambait.mail.plain import tidy

# ">From " is how mbox files escape a line of the sender's own.
_MARKED = re.compile(r" {0,4}>(?!From [^:])")
# Every introduction has one of these, and most lines of prose have none.
_MAY_INTRODUCE = re.compile(r"[:：@\d_=-]")
_RULED = re.compile(r"\s{0,20}(?:[-_=*]{2,200}\s{0,20})?")
_LIST_FOOTER = re.compile(
    r"^(?:_{2,}|-- ?)\n(?:\S+ mailing list$|To unsubscribe from this list)", re.M
)


def split_quotes(text: str) -> tuple[str, str]:
    """The new text, and everything else."""
    footer = _LIST_FOOTER.search(text, max(0, len(text) - 500))
    lines = split_lines(text[: footer.start()] if footer else text)
    new: list[str] = []
    old: list[str] = []
    index, written = 0, False
    while index < len(lines):
        line = lines[index]
        if not line.strip():
            new.append(line)
            taken = 1
        elif taken := _quoted_lines(lines, index, written):
            while new and _RULED.fullmatch(new[-1]):
                new.pop()
            old += lines[index : index + taken]
            new.append("")
        else:
            new.append(line[1:] if line.startswith(">From ") else line)
            taken, written = 1, True
        index += taken
    return tidy("\n".join(new)), tidy("\n".join([*old, text[footer.start() :] if footer else ""]))


def is_marked(line: str) -> bool:
    return bool(_MARKED.match(line))


def unmarked(line: str) -> str:
    return line.lstrip()[1:].removeprefix(" ") if is_marked(line) else line


def marked_next(lines: list[str], start: int) -> bool:
    return next((is_marked(line) for line in lines[start : start + 5] if line.strip()), False)


def _quoted_lines(lines: list[str], index: int, written: bool) -> int:
    """How many lines from here are not the sender's."""
    line, rest = lines[index], len(lines) - index
    if is_marked(line):
        return 1
    if not _MAY_INTRODUCE.search(line):
        return 0
    if length := attribution(lines, index) or int(announces(line)):
        # Marked lines show where the quote ends, so a reply below them is kept.
        return length if marked_next(lines, index + length) else rest
    if says_wrote(line) and marked_next(lines, index + 1):
        return 1
    pasted = pasted_headers(lines, index)
    return rest if pasted and not _is_letterhead(pasted, written) else 0


def _is_letterhead(pasted: Pasted, written: bool) -> bool:
    """Letters open with "From: The Desk of..." too, but lack a time of day or two addresses."""
    fields = pasted.fields
    if TIME.search(fields.get("date", "")) and len(fields) > 2:
        return False
    if IN_TEXT.search(fields["from"]):
        return not (IN_TEXT.search(fields.get("to", "")) or (written and "subject" in fields))
    return not (written and {"to", "date", "subject"} <= fields.keys())
