"""Counts of hits and misses, for a whole run and for its groups."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from vlmboard.runs.report import ALL_READINGS, Breakdown, Figures, Group, share
from vlmboard.runs.tasks.judge import Scores

Labels = tuple[tuple[str, str], ...]
"""A sample's groups, such as (("platform", "web"), ("element type", "icon"))."""

WHOLE_RUN = ("", "")


class Hits:
    """Samples fall into few distinct cases, so each costs one count however many metrics there are."""

    def __init__(self, metrics: Sequence[str]) -> None:
        self._metrics = metrics
        self.cases: Counter[tuple[Labels, tuple[Scores | None, ...]]] = Counter()

    def add(self, labels: Labels, reference: Scores, tolerant: Scores, recorded: Scores | None) -> None:
        self.cases[labels, (reference, tolerant, recorded)] += 1

    def groups(self) -> dict[tuple[str, str], Group]:
        sizes: Counter[tuple[str, str]] = Counter()
        counts: defaultdict[tuple[tuple[str, str], str, str], Counter[bool]] = defaultdict(Counter)
        for (labels, readings), n in self.cases.items():
            for label in (WHOLE_RUN, *labels):
                sizes[label] += n
                for reading, scores in zip(ALL_READINGS, readings, strict=True):
                    for metric, score in zip(self._metrics, scores or (), strict=False):
                        if score is not None:
                            counts[label, metric, reading][bool(score)] += n
        figures: dict[tuple[str, str], Figures] = {
            label: {metric: {} for metric in self._metrics} for label in sizes
        }
        for (label, metric, reading), count in counts.items():
            figures[label][metric][reading] = share(count[True], count.total())
        return {label: Group(label[1], n, figures[label]) for label, n in sizes.items()}


def breakdowns(groups: dict[tuple[str, str], Group], metric: str) -> list[Breakdown]:
    kinds = dict.fromkeys(by for by, _ in groups if by)
    return [
        Breakdown(by, metric, tuple(groups[label] for label in sorted(groups) if label[0] == by))
        for by in kinds
    ]
