"""What scoring a run gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scoring import stats
from scoring.verdict import ReadingName
from vlmboard.runs.samples import Samples

__all__ = ["ALL_READINGS", "Breakdown", "Estimate", "Figures", "Group", "Note", "Report"]

ALL_READINGS = ("reference", "tolerant", "recorded")

_BYTES_A_FIGURE = 400


class Estimate(NamedTuple):
    """A figure on lmms-eval's scale, with its 95% interval where one can be given."""

    value: float
    interval: stats.Interval | None = None


Figures = dict[str, dict[str, Estimate]]
"""Metric -> reading -> estimate. A reading that has no value for a metric is absent."""


def share(hits: int, n: int) -> Estimate:
    return Estimate(hits / n, stats.wilson(hits, n))


@dataclass(frozen=True)
class Group:
    name: str
    n: int | None
    metrics: Figures


@dataclass(frozen=True)
class Breakdown:
    """Figures by topic, category, platform or element type. `metric` is the one to chart."""

    by: str
    metric: str
    groups: tuple[Group, ...]


class Note(NamedTuple):
    """Plain text, which may quote the user's file. A `warning` bears on whether to trust the figures."""

    text: str
    warning: bool = False


@dataclass(frozen=True)
class Report:
    name: str
    """The file's name."""
    task: str
    title: str
    """The task, in words."""
    n: int | None
    """None only for a results file that doesn't say."""
    headline: str
    metrics: Figures
    breakdowns: tuple[Breakdown, ...]
    notes: tuple[Note, ...]
    """The most important first."""
    samples: Samples
    """Empty for a results file."""
    columns: dict[str, str] = field(default_factory=dict)
    """The column that served for each role."""
    convention: str | None = None
    convention_chosen: bool = False
    """By the user, and so obeyed even by an answer that looks otherwise."""
    others: tuple["Report", ...] = ()
    """A results file's further tasks."""

    @property
    def totals_only(self) -> bool:
        return not len(self.samples)

    @property
    def readings(self) -> tuple[str, ...]:
        """The columns that a table of this report needs."""
        if self.totals_only:
            return ("recorded",)
        recorded = any("recorded" in readings for readings in self.metrics.values())
        return ALL_READINGS if recorded else ALL_READINGS[:2]

    @property
    def lead(self) -> ReadingName:
        """`reference`, unless lmms-eval's parser reads hardly any answer or can't be applied."""
        return self.samples.lead

    @property
    def unreadable(self) -> dict[str, int]:
        """For each reading, the answers in which it finds nothing, or nothing unambiguous."""
        count = self.samples.count
        return {"reference": count("unreadable", "reference"), "tolerant": count("unreadable", "tolerant")}

    @property
    def differing(self) -> int:
        return self.samples.count("differ")

    @property
    def memory_bytes(self) -> int:
        """Roughly what keeping this report costs."""
        tables = [self.metrics, *(group.metrics for part in self.breakdowns for group in part.groups)]
        figures = sum(len(readings) + 1 for table in tables for readings in table.values())
        own = (
            self.samples.memory_bytes + _BYTES_A_FIGURE * figures + sum(len(note.text) for note in self.notes)
        )
        return own + sum(other.memory_bytes for other in self.others)
