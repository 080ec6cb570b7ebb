"""Pair a run's references with its answers."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from scoring.errors import ScoringError

_Tokens = list[str]


def paired(references: Iterable[_Tokens], answers: Iterable[_Tokens]) -> Iterator[tuple[_Tokens, _Tokens]]:
    """Like `zip`, but it ends in an error if there is no pair, or a caption is left over."""
    reference_count = answer_count = 0
    for reference, answer in zip_longest(references, answers):
        reference_count += reference is not None
        answer_count += answer is not None
        if reference is not None and answer is not None:
            yield reference, answer
    check_paired(reference_count, answer_count)


def check_paired(references: int, answers: int) -> None:
    if references != answers:
        raise ScoringError(f"Each answer needs one reference (references: {references}, answers: {answers}).")
    if not answers:
        raise ScoringError("There are no captions to score.")
