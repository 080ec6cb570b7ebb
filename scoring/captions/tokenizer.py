"""Split a caption into lower-cased Penn Treebank tokens, without punctuation."""

import re

from scoring.errors import ScoringError

_TOKEN = re.compile(
    r"\w+?(?=n't\b)|n't\b|'(?:s|m|d|re|ve|ll)\b|\d+(?:[.,:]\d+)+|\w+(?:[-/.]\w+)*|[^\s.,:;!?'\"`-]"
)
_BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}


def tokenize(text: str) -> list[str]:
    if not isinstance(text, str):
        raise ScoringError(f"A caption must be text, not {type(text).__name__}.")
    return [_BRACKETS.get(token, token) for token in _TOKEN.findall(text.lower())]
