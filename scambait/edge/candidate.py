from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    text: str
    finished: bool
    """False when the length limit ended it."""
    guided: tuple[float, ...]
    """Each token's log-probability with the guide's help."""
    unguided: tuple[float, ...]
    """The same from the frames alone."""
