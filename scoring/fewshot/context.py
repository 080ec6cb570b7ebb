"""The default sampler, and what every sampler shares: the pool, the checks and the context's layout."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Integral
from random import Random
from typing import Any

from scoring.errors import ScoringError

# Documents and tasks are lmms-eval's, which gives them no type.
Doc = Any
Task = Any


class ContextSampler:
    """Draws shots at random: for the same generator, the ones that lmms-eval draws.

    `docs` is a list or a dataset, and `fewshot_indices` narrows it. `task` has `doc_to_text`,
    `doc_to_target`, `doc_to_choice` and `_config`, as an lmms-eval task does. `rnd` is required.
    """

    def __init__(
        self, docs: Any, task: Task, fewshot_indices: Iterable[int] | None = None, rnd: Random | None = None
    ) -> None:
        if rnd is None:
            raise ScoringError("A few-shot sampler needs a seeded generator: pass rnd=random.Random(seed).")
        self.rnd = rnd
        self.task = task
        self.config = task._config
        self.target_delimiter: str = self.config.target_delimiter
        self.fewshot_delimiter: str = self.config.fewshot_delimiter
        if not isinstance(self.target_delimiter, str) or not isinstance(self.fewshot_delimiter, str):
            raise ScoringError("The target delimiter and the few-shot delimiter must be text.")
        if isinstance(docs, str | Mapping):
            raise ScoringError(
                f"The pool must be a list or one split of a dataset, not {type(docs).__name__}."
            )
        pool = docs if hasattr(docs, "__getitem__") and hasattr(docs, "__len__") else list(docs)
        narrowed = checked_indices(() if fewshot_indices is None else fewshot_indices, len(pool))
        self.docs = [pool[index] for index in narrowed] if narrowed else pool
        self._pool_size = len(pool)
        self._narrowed = narrowed

    def get_context(self, doc: Doc, num_fewshot: int) -> str:
        """Exactly `num_fewshot` examples with their targets, none of them equal to `doc`."""
        if self._overrides_sample():
            return self._context(self._sampled(doc, num_fewshot))
        return self._context(self.docs[place] for place in self._places(doc, num_fewshot))

    def sample(self, n: int) -> list[Doc]:
        """`n` documents, with no test document to leave out. A sampler of your own overrides this."""
        return [self.docs[place] for place in self._places(None, n)]

    def select(self, doc: Doc, num_fewshot: int) -> list[int]:
        """Draw as `get_context` does, but return the shots' indices in the whole pool."""
        if self._overrides_sample():
            places = list(map(list(self.docs).index, self._sampled(doc, num_fewshot)))
        else:
            places = self._places(doc, num_fewshot)
        return [self._narrowed[place] for place in places] if self._narrowed else places

    def _overrides_sample(self) -> bool:
        return type(self).sample is not ContextSampler.sample

    def _sampled(self, doc: Doc, count: int) -> list[Doc]:
        count = _checked_count(count)
        drawn = self.sample(self._with_spare(count)) if count else []
        shots = [shot for shot in drawn if shot != doc][:count]
        _check_enough(count, len(shots), f"{type(self).__name__}.sample gave", doc)
        return shots

    def _places(self, doc: Doc, count: int) -> list[int]:
        count = _checked_count(count)
        places = self._choose(doc, count) if count else []
        _check_enough(count, len(places), "the pool has", doc)
        return places

    def _choose(self, doc: Doc, count: int) -> list[int]:
        """Up to `count` places in `self.docs`, in the prompt's order. Each sampler has its own."""
        return self._first_usable(
            self._at_random(count if doc is None else self._with_spare(count)), doc, count
        )

    def _at_random(self, count: int) -> Iterator[int]:
        size = len(self.docs)
        drawn = self.rnd.sample(range(size), min(count, size))
        yield from drawn
        # Here lmms-eval falls short. A copy draws the rest, so that later contexts still equal its own.
        rest = sorted(set(range(size)).difference(drawn))
        copy.copy(self.rnd).shuffle(rest)
        yield from rest

    def _with_spare(self, count: int) -> int:
        same_split = getattr(self.config, "fewshot_split", None) == getattr(self.config, "test_split", None)
        return count + 1 if same_split else count

    def _usable(self, places: Iterable[int], doc: Doc) -> Iterator[int]:
        """Lazy, because reading a dataset's row may decode an image."""
        return (place for place in places if doc is None or self.docs[place] != doc)

    def _first_usable(self, places: Iterable[int], doc: Doc, count: int) -> list[int]:
        return list(islice(self._usable(places, doc), min(count, len(self.docs))))

    def _option(self, name: str, given: Any) -> Any:
        """lmms-eval passes a sampler no options, so they may stand in the task's `fewshot_config`."""
        return (getattr(self.config, "fewshot_config", None) or {}).get(name) if given is None else given

    def _context(self, shots: Iterable[Doc]) -> str:
        return "".join(
            f"{self._text(shot)}{self.target_delimiter}{self._target(shot)}{self.fewshot_delimiter}"
            for shot in shots
        )

    def _text(self, doc: Doc) -> str:
        return self._spelled_out(self.task.doc_to_text(doc), doc, "text")

    def _target(self, doc: Doc) -> str:
        target = self.task.doc_to_target(doc)
        if isinstance(target, list):
            return self._spelled_out(str(target[0]) if target else None, doc, "target")
        return self._spelled_out(target, doc, "target")

    def _spelled_out(self, value: object, doc: Doc, part: str) -> str:
        if value is None:
            raise ScoringError(f"An example has no {part}.")
        if isinstance(value, Integral) and getattr(self.config, "doc_to_choice", None) is not None:
            choices = self.task.doc_to_choice(doc)
            if not -len(choices) <= int(value) < len(choices):
                raise ScoringError(
                    f"An example's {part} is choice {value}, but it has {len(choices)} choices."
                )
            return str(choices[value])
        return str(value)


def checked_indices(indices: Iterable[int], size: int) -> list[int]:
    checked: list[int] = []
    for index in indices:
        if isinstance(index, bool) or not isinstance(index, Integral):
            raise ScoringError(f"An index must be a whole number, not {index!r:.40}.")
        if not 0 <= index < size:
            span = f"runs from 0 to {size - 1}" if size else "is empty"
            raise ScoringError(f"There is no item {index}: the pool {span}.")
        checked.append(int(index))
    return checked


def _checked_count(count: object) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral) or count < 0:
        raise ScoringError(f"The number of shots must be a whole number from 0 up, not {count!r:.40}.")
    return int(count)


def _check_enough(wanted: int, found: int, source: str, doc: Doc) -> None:
    if found < wanted:
        besides = "" if doc is None else " besides the test item and its copies"
        raise ScoringError(f"Can't give {wanted} shot{'s' * (wanted != 1)}: {source} only {found}{besides}.")
