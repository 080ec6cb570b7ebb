"""The other ways to choose shots, and the registry of them all."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from random import Random
from typing import Any

from scoring.errors import ScoringError
from scoring.fewshot.context import ContextSampler, Doc, Task, checked_indices
from scoring.fewshot.tfidf import TextIndex


class FirstNSampler(ContextSampler):
    """Takes the first documents of the pool, in order."""

    def _choose(self, doc: Doc, count: int) -> list[int]:
        return self._first_usable(range(len(self.docs)), doc, count)


class BalancedSampler(ContextSampler):
    """Draws from each class in turn, then shuffles. Counts differ by at most one until a class runs out.

    `label` is the field that holds a document's class, or a function of the document. By default the
    class is the target.
    """

    def __init__(
        self,
        docs: Any,
        task: Task,
        fewshot_indices: Iterable[int] | None = None,
        rnd: Random | None = None,
        *,
        label: str | Callable[[Doc], object] | None = None,
    ) -> None:
        super().__init__(docs, task, fewshot_indices, rnd)
        self._label = self._option("label", label)

    def _choose(self, doc: Doc, count: int) -> list[int]:
        classes = self.rnd.sample(self._classes, len(self._classes))
        turns = deque(self._usable(self._shuffled(members), doc) for members in classes)
        chosen: list[int] = []
        while turns and len(chosen) < count:
            members = turns.popleft()
            if (place := next(members, None)) is not None:
                chosen.append(place)
                turns.append(members)
        self.rnd.shuffle(chosen)
        return chosen

    def _shuffled(self, members: list[int]) -> Iterator[int]:
        """Shuffles only as far as it is read."""
        left = list(members)
        while left:
            pick = self.rnd.randrange(len(left))
            left[pick], left[-1] = left[-1], left[pick]
            yield left.pop()

    @cached_property
    def _classes(self) -> list[list[int]]:
        classes = defaultdict(list)
        for place in range(len(self.docs)):
            classes[self._class_of(place)].append(place)
        return list(classes.values())

    def _class_of(self, place: int) -> str:
        doc = self.docs[place]
        if self._label is None:
            return self._target(doc)
        if callable(self._label):
            return str(self._label(doc))
        if doc.get(self._label) is None:
            index = self._narrowed[place] if self._narrowed else place
            raise ScoringError(f"Item {index} has no {self._label!r:.40} to balance by.")
        return str(doc[self._label])


class ManualSampler(ContextSampler):
    """Takes the documents that you list, in your order. List a spare if one may be the test document.

    `examples` are indices in the whole pool. By default they are `fewshot_indices`.
    """

    def __init__(
        self,
        docs: Any,
        task: Task,
        fewshot_indices: Iterable[int] | None = None,
        rnd: Random | None = None,
        *,
        examples: Iterable[int] | None = None,
    ) -> None:
        super().__init__(docs, task, fewshot_indices, rnd)
        given = self._option("examples", examples)
        listed = self._narrowed if given is None else checked_indices(given, self._pool_size)
        places = {index: place for place, index in enumerate(self._narrowed)}
        for index, times in Counter(listed).items():
            if times > 1:
                raise ScoringError(f"Example {index} is listed more than once.")
            if places and index not in places:
                raise ScoringError(f"Example {index} isn't among fewshot_indices.")
        self._listed = [places[index] for index in listed] if places else listed

    def _choose(self, doc: Doc, count: int) -> list[int]:
        if not self._listed:
            raise ScoringError("The manual sampler needs examples: list their indices, such as 2,5.")
        chosen = self._first_usable(self._listed, doc, count)
        if len(chosen) < count:
            why = " besides the test item and its copies" if len(chosen) < len(self._listed) else ""
            raise ScoringError(
                f"Can't give {count} shot{'s' * (count != 1)}: the examples list only {len(chosen)}{why}."
            )
        return chosen


class _TextSampler(ContextSampler):
    @cached_property
    def _index(self) -> TextIndex:
        return TextIndex(self._text(self.docs[place]) for place in range(len(self.docs)))


class SimilaritySampler(_TextSampler):
    """Takes the documents whose words are most like the test document's, and puts the closest last.

    Of two that are equally close, the earlier wins. `sample` has no test document, so it takes those
    most like the pool as a whole.
    """

    def _choose(self, doc: Doc, count: int) -> list[int]:
        query = self._index.centre() if doc is None else self._index.vector(self._text(doc))
        closeness = self._index.similarities(query)
        ranked = sorted(range(len(closeness)), key=closeness.__getitem__, reverse=True)
        return self._first_usable(ranked, doc, count)[::-1]


class DiversitySampler(_TextSampler):
    """Starts at random, then always takes the document whose words are least like any taken so far."""

    def _choose(self, doc: Doc, count: int) -> list[int]:
        size = len(self.docs)
        left = self.rnd.sample(range(size), size)
        if count > size:
            return self._first_usable(left, doc, count)  # Only their number matters, for the error.
        closeness = [0.0] * size
        chosen: list[int] = []
        while len(chosen) < count and (place := next(self._usable(left, doc), None)) is not None:
            chosen.append(place)
            closeness = list(map(max, closeness, self._index.similarities(self._index.vectors[place])))
            left = sorted(left[left.index(place) + 1 :], key=closeness.__getitem__)
        return chosen


SAMPLER_REGISTRY: dict[str, type[ContextSampler]] = {
    "default": ContextSampler,
    "first_n": FirstNSampler,
    "balanced": BalancedSampler,
    "manual": ManualSampler,
    "similarity": SimilaritySampler,
    "diversity": DiversitySampler,
}


def get_sampler(name: str) -> type[ContextSampler]:
    """The sampler class that is registered under this name."""
    if name not in SAMPLER_REGISTRY:
        raise ScoringError(f"There is no sampler {name!r:.40}. Choose from {', '.join(SAMPLER_REGISTRY)}.")
    return SAMPLER_REGISTRY[name]
