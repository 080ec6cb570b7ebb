"""What every benchmark shares: interleaved medians, and a result beside its target."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Result:
    work: str
    ratio: float
    bound: Literal["at least", "at most"]
    target: float
    figures: str

    @property
    def met(self) -> bool:
        return self.ratio >= self.target if self.bound == "at least" else self.ratio <= self.target


def timed(work: Callable[[], object]) -> Callable[[], float]:
    """Turn work into a measurement of its wall-clock seconds."""

    def measurement() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return measurement


def interleaved(*measurements: Callable[[], float], rounds: int) -> list[float]:
    """The median of each measurement. They take turns, so a busy spell slows all of them alike."""
    readings = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*readings, strict=True)]
