"""A run's judged samples: to filter, page through, download and open in the playground."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TextIO

import numpy as np

from scoring.verdict import READINGS, ReadingName, Status
from vlmboard.errors import InputError, unknown_name
from vlmboard.formats import Cell, csv_cell
from vlmboard.runs.spool import Spool

__all__ = ["FILTERS", "Mark", "Page", "Sample", "Samples"]

FILTERS = ("all", "wrong", "unreadable", "differ", "disputed")
"""`differ`: the two readings give different credit. `disputed`: the file's own verdict is another."""

_WRONG = {"reference": 1, "tolerant": 2}
_UNREADABLE = {"reference": 4, "tolerant": 8}
_DIFFER = 16
_DISPUTED = {"reference": 32, "tolerant": 64}
_SAME_SCORE = 1e-6


class Mark(NamedTuple):
    """One reading of one answer. `scores` follow `Samples.metrics`, with None where one is unknown."""

    text: str
    status: Status
    scores: tuple[float | None, ...]

    @property
    def score(self) -> float | None:
        """In the headline metric."""
        return self.scores[0]


class Sample(NamedTuple):
    position: int
    """Counted from 0 in the run; `Samples[position]` gives this sample again."""
    task: str
    number: int
    """Its line, row or record in the file."""
    id: str
    prompt: str
    answer: str
    truth: str
    bias: str
    topic: str
    box: tuple[float, float, float, float] | None
    """A grounding target as 0..1 corners. None where the image's size would be needed and is unknown."""
    size: tuple[float, float] | None
    convention: str | None
    """How the answer's coordinates were read: `unit`, `thousand` or `pixel`."""
    unsized: tuple[tuple[float, ...], tuple[float, ...] | None] | None
    """Where `box` is None: the target's corners in pixels, and the harness's point if that was judged."""
    reason: str
    """Why the readings part, or why the answer couldn't be read. Empty where all is plain."""
    recorded: tuple[float | None, ...] | None
    """The file's own scores, in the order of `Samples.metrics`."""
    reference: Mark
    tolerant: Mark

    @property
    def label(self) -> str:
        return self.id or f"#{self.number}"

    def scores(self, reading: str) -> tuple[float | None, ...] | None:
        if reading == "recorded":
            return self.recorded
        return self.reference.scores if reading == "reference" else self.tolerant.scores


@dataclass(frozen=True)
class Page:
    samples: list[Sample]
    total: int
    """How many samples pass the filter, on all pages."""


class Samples:
    """`wrong` is a headline score of 0. Filters apply to the `lead` reading unless another is named."""

    def __init__(self, task: str, metrics: Sequence[str] = ()) -> None:
        self.task = task
        self.metrics = tuple(metrics)
        self.lead: ReadingName = "reference"
        self._spool = Spool()
        self._flags = bytearray()

    def __len__(self) -> int:
        return len(self._flags)

    def __iter__(self) -> Iterator[Sample]:
        return map(self._sample, range(len(self)), self._spool)

    def __getitem__(self, position: int) -> Sample:
        if not 0 <= position < len(self):
            raise InputError(f"There is no sample {position}: the run has {len(self):,}, counted from 0.")
        return next(self.take([position]))

    @property
    def memory_bytes(self) -> int:
        return self._spool.memory_bytes + len(self._flags)

    def take(self, positions: Sequence[int]) -> Iterator[Sample]:
        return map(self._sample, positions, self._spool.take(positions))

    def count(self, only: str = "all", reading: ReadingName | None = None) -> int:
        return int(np.count_nonzero(self._passing(only, reading)))

    def page(
        self, only: str = "all", start: int = 0, size: int = 50, reading: ReadingName | None = None
    ) -> Page:
        positions = np.flatnonzero(self._passing(only, reading))
        start = max(start, 0)
        return Page(list(self.take(positions[start : start + max(size, 0)].tolist())), len(positions))

    def write_csv(self, out: TextIO, only: str = "all", reading: ReadingName | None = None) -> None:
        """Write the verdicts, with no cell that a spreadsheet would run. Open a file with newline=""."""
        passing = self._passing(only, reading)
        titles = ["line", "id", "prompt", "answer", "truth", "expected_bias", "topic"]
        for name in READINGS:
            titles += [f"{name}_read", f"{name}_status", *(f"{name}_{metric}" for metric in self.metrics)]
        titles += [*(f"recorded_{metric}" for metric in self.metrics), "reason"]
        write_rows(out, titles, (self._cells(sample) for sample in self if passing[sample.position]))

    def add(
        self,
        facts: tuple[Any, ...],
        recorded: tuple[float | None, ...] | None,
        marks: tuple[Mark, Mark],
        differs: bool,
    ) -> None:
        """For the scorer's use. `facts` are a Sample's fields from `number` to `reason`."""
        flags = _DIFFER * differs
        own = None if recorded is None else recorded[0]
        for name, (_, status, scores) in zip(READINGS, marks, strict=True):
            flags |= _WRONG[name] * (scores[0] == 0) | _UNREADABLE[name] * (status != "read")
            if own is not None and scores[0] is not None and abs(own - scores[0]) > _SAME_SCORE:
                flags |= _DISPUTED[name]
        self._flags.append(flags)
        self._spool.append((*facts, recorded, tuple(marks[0]), tuple(marks[1])))

    def seal(self) -> None:
        """For the scorer's use, after the last `add`."""
        self._spool.seal()

    def _sample(self, position: int, stored: tuple[Any, ...]) -> Sample:
        return Sample._make(
            (position, self.task, *stored[:-2], Mark._make(stored[-2]), Mark._make(stored[-1]))
        )

    def _cells(self, sample: Sample) -> list[Cell]:
        cells: list[Cell] = [
            sample.number,
            sample.id,
            sample.prompt,
            sample.answer,
            sample.truth,
            sample.bias,
            sample.topic,
        ]
        for mark in (sample.reference, sample.tolerant):
            cells += [mark.text, mark.status, *mark.scores]
        return [*cells, *(sample.recorded or [None] * len(self.metrics)), sample.reason]

    def _passing(self, only: str, reading: ReadingName | None) -> "np.ndarray[Any, np.dtype[np.bool_]]":
        name = reading or self.lead
        if only not in FILTERS:
            raise unknown_name("filter", only, FILTERS)
        if name not in READINGS:
            raise unknown_name("reading", name, READINGS)
        if only == "all":
            return np.ones(len(self), dtype=bool)
        bits = {
            "wrong": _WRONG[name],
            "unreadable": _UNREADABLE[name],
            "differ": _DIFFER,
            "disputed": _DISPUTED[name],
        }
        return (np.frombuffer(self._flags, dtype=np.uint8) & bits[only]).astype(bool)


def write_rows(out: TextIO, titles: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    writer = csv.writer(out)
    writer.writerow(titles)
    writer.writerows(map(csv_cell, row) for row in rows)
