"""Bounds on the shape of a file. With `vlmboard.limits`, they keep memory and time in check."""

from vlmboard.errors import InputError

FILES = 10_000
ROW_CHARS = 2_000_000
COLUMNS = 2_000
NESTING = 200
TOPICS = 1_000
SCORE_TABLE_ROWS = 1_000
POOL_ROWS = 100_000


def past_limit(name: str, limit: str) -> InputError:
    return LimitError(f"{name} is past the limit of {limit}.")


class LimitError(InputError):
    """Unlike a file that is merely unreadable, this stops an import of many files."""
