"""Seeded captions for comparing with pycocoevalcap."""

import random
import string

from tests.scoring.captions.cases import CASES

_PIECES = [piece for text in CASES for piece in text.split() if "Σ" not in piece]
_CHARACTERS = [*string.ascii_letters, *string.digits, *string.punctuation, *"\t\xad’‘“”…‐é你\u0301٣²、👍"]
_WORDS = [
    "open",
    "close",
    "the",
    "menu",
    "tab",
    "top-right",
    "B.",
    "The",
    "No.",
    "5",
    "1 1/2",
    "(x)",
    ":)",
    ".",
]


def jumbles(count, *, seed):
    """Bits of every kind of token, run together."""
    rng = random.Random(seed)
    sources = [_PIECES, _PIECES, _CHARACTERS, _CHARACTERS, [" ", ".", ". ", ", ", "'", "-"]]
    return ["".join(rng.choice(rng.choice(sources)) for _ in range(rng.randint(1, 7))) for _ in range(count)]


def sentences(count, *, seed):
    """Few words, so that long n-grams repeat and match. Some captions are empty."""
    rng = random.Random(seed)
    return [" ".join(rng.choices(_WORDS[: rng.choice([3, 14])], k=rng.randint(0, 9))) for _ in range(count)]
