"""Small feeds for tests."""

import json

from hypothesis import strategies as st

from vlmboard.board.board import Board
from vlmboard.board.feed import parse_feed
from vlmboard.board.source import Source
from vlmboard.resources import asset


def record(name, size="7B", url="https://example.org/model", meta=(), **benchmarks):
    """A number for a benchmark stands for its Overall."""
    facts = {
        "Method": [name, url],
        "Parameters": size,
        "Time": "2025/02/02",
        "Verified": "Yes",
        "OpenSource": "Yes",
    }
    scores = {
        key: value if isinstance(value, dict) else {"Overall": value} for key, value in benchmarks.items()
    }
    return {"META": {**facts, **dict(meta)}, **scores}


def feed_bytes(*records, time="20250917132916"):
    return json.dumps({"time": time, "results": {r["META"]["Method"][0]: r for r in records}}).encode()


def board_of(*records):
    return Board(parse_feed(feed_bytes(*records)).models)


def source_of(path=None):
    return Source(str(path or asset("starter-feed.json")), offline=True, warn=print)


def json_values():
    scalars = st.none() | st.booleans() | st.integers() | st.floats()
    return st.recursive(
        scalars | st.text(max_size=12),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
        max_leaves=6,
    )
