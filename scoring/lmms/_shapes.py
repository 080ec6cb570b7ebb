"""The loose dictionaries that lmms-eval passes around."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from scoring.errors import ScoringError

Doc = Mapping[str, Any]
Results = Sequence[Mapping[str, Any]]


def field(doc: Doc, name: str) -> Any:
    if name not in doc:
        raise ScoringError(f"The document has no {name!r} field.")
    return doc[name]


def first_answer(results: Sequence[str]) -> str:
    if not results:
        raise ScoringError("There is no answer to score.")
    return results[0]


def count(results: Collection[object]) -> int:
    if not len(results):
        raise ScoringError("There are no results to aggregate.")
    return len(results)
