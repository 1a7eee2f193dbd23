class ModelError(Exception):
    """A model could not be loaded. Trying again later may work."""


class DataError(Exception):
    """Training or evaluation data is missing or malformed."""
