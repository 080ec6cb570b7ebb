"""The one error that scoring raises for bad input."""


class ScoringError(ValueError):
    """Input that can't be scored. The message is one line that names the cause."""
