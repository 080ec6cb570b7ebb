"""Bounds on the shape of a file. With `vlmboard.limits`, they keep memory and time in check."""

from vlmboard.errors import InputError
from vlmboard.limits import MB

FILES = 10_000
ROW_CHARS = 2_000_000
COLUMNS = 2_000
NESTING = 200
TOPICS = 1_000

# These two kinds of file are held in memory whole.
SCORE_TABLE_ROWS = 1_000
SCORE_TABLE_BYTES = 4 * MB
POOL_CELLS = 500_000
POOL_BYTES = 20 * MB


def past_limit(name: str, limit: str) -> InputError:
    return LimitError(f"{name} is past the limit of {limit}.")


class LimitError(InputError):
    """Unlike a file that is merely unreadable, this stops an import of many files."""
