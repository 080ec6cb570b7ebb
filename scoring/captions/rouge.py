"""ROUGE-L: an F-measure of the longest common subsequence."""

from collections.abc import Sequence

_RECALL_WEIGHT = 1.2**2


def rouge_l(reference: Sequence[str], answer: Sequence[str]) -> float:
    if not reference and not answer:
        # pycocoevalcap sees one empty word in an empty caption, and the two match.
        return 1.0
    common = _common_subsequence_length(reference, answer)
    return (1 + _RECALL_WEIGHT) * common / (len(answer) + _RECALL_WEIGHT * len(reference))


def _common_subsequence_length(first: Sequence[str], second: Sequence[str]) -> int:
    """A row of the usual table is one integer, with a zero bit wherever the length steps up."""
    shared = set(first).intersection(second)
    across = [token for token in first if token in shared]
    places = dict.fromkeys(shared, 0)
    for place, token in enumerate(across):
        places[token] |= 1 << place
    row = full = (1 << len(across)) - 1
    for token in second:
        if token in shared:
            hits = row & places[token]
            row = ((row + hits) | (row - hits)) & full
    return len(across) - row.bit_count()
