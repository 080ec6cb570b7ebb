"""Check and tokenize the captions that the metrics are given."""

from collections.abc import Iterable, Iterator

from scoring.captions.tokenizer import tokenize
from scoring.errors import ScoringError


def tokenize_each(captions: Iterable[str], name: str) -> Iterator[list[str]]:
    if isinstance(captions, str) or not isinstance(captions, Iterable):
        raise ScoringError(f"The {name}s must be a list of texts, not {type(captions).__name__}.")
    for number, caption in enumerate(captions, start=1):
        if not isinstance(caption, str):
            raise ScoringError(f"The {name} of pair {number} is {type(caption).__name__}, not text.")
        yield tokenize(caption)


def check_paired(references: int, answers: int) -> None:
    if references != answers:
        raise ScoringError(f"Each answer needs one reference, but there are {answers} and {references}.")
    if not answers:
        raise ScoringError("There are no captions to score.")
