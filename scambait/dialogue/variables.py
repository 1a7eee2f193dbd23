"""A persona's facts in an exemplar: `Nobody in {{ town }} has heard of it.`"""

import re
from collections.abc import Mapping, Sequence

from scambait.dialogue.intents import Exemplar

VARIABLE = re.compile(r"\{\{\s*(?:facts\.)?(\w+)\s*\}\}")


def missing_facts(text: str, facts: Mapping[str, str]) -> list[str]:
    return [name for name in VARIABLE.findall(text) if name.lower() not in facts]


def with_facts(exemplars: Sequence[Exemplar], facts: Mapping[str, str]) -> list[Exemplar]:
    """Those that the facts can fill. If none, all as they are, for a guard to catch."""
    filled = [
        exemplar.model_copy(
            update={"text": VARIABLE.sub(lambda found: facts[found[1].lower()], exemplar.text)}
        )
        for exemplar in exemplars
        if not missing_facts(exemplar.text, facts)
    ]
    return filled or list(exemplars)
