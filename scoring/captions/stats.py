"""What is counted for each caption, and how the counts become scores."""

import math
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from scoring.errors import ScoringError

METRICS = ("CIDEr", "Bleu_1", "Bleu_2", "Bleu_3", "Bleu_4", "ROUGE_L")

# pycocoevalcap adds these to every fraction in BLEU, so a score without matches is tiny, not zero.
_ABOVE = 1e-15
_BELOW = 1e-9


class Stats(NamedTuple):
    """The statistics of one pair, or the field-by-field sum over several.

    Every field adds up, so `Stats(*column_sums).scores()` scores any subset or resample of a run.
    `possible_n` counts the answer's n-grams, and `matched_n` those that the reference has too.
    """

    pairs: float
    cider: float
    rouge_l: float
    reference_length: float
    possible_1: float
    possible_2: float
    possible_3: float
    possible_4: float
    matched_1: float
    matched_2: float
    matched_3: float
    matched_4: float

    def scores(self) -> dict[str, float]:
        """Each of `METRICS`. CIDEr and ROUGE-L are means; BLEU comes from the summed counts."""
        if not self.pairs:
            raise ScoringError("There are no captions to score.")
        length_ratio = (self.possible_1 + _ABOVE) / (self.reference_length + _BELOW)
        brevity = math.exp(min(0.0, 1 - 1 / length_ratio))
        scores = {"CIDEr": self.cider / self.pairs}
        possible = (self.possible_1, self.possible_2, self.possible_3, self.possible_4)
        matched = (self.matched_1, self.matched_2, self.matched_3, self.matched_4)
        precisions = 1.0
        for order, (hits, tries) in enumerate(zip(matched, possible, strict=True), start=1):
            precisions *= (hits + _ABOVE) / (tries + _BELOW)
            scores[f"Bleu_{order}"] = brevity * math.pow(precisions, 1 / order)
        scores["ROUGE_L"] = self.rouge_l / self.pairs
        return scores


def aggregate(samples: Iterable[Stats]) -> dict[str, float]:
    """The corpus scores of these samples, read once and in constant memory."""
    totals = [0.0] * len(Stats._fields)
    for sample in samples:
        totals = list(map(add, totals, sample))
    return Stats(*totals).scores()
