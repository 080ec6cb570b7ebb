"""The parsed feed as columns. A Board never changes, so each column is computed once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import meta_data
from vlmboard.board.feed import Model
from vlmboard.board.uncertainty import Floats, Ints, standard_error

_DERIVED = "MMBench_V11"
_SIZE_BOUNDS = (4, 10, 20, 40)
_UNLISTED = meta_data.Benchmark()


@dataclass(frozen=True)
class Headline:
    """One benchmark, with a value for every model of the board. NaN is missing."""

    field: str
    scale: int
    raw: Floats
    scaled: Floats
    ranks: Floats
    count: int
    errors: Floats | None


class Board:
    def __init__(self, models: Sequence[Model], *, base: "Board | None" = None) -> None:
        """With `base`, its models come first and its columns are reused."""
        self._base = base
        self._own_scores = [_with_mmbench(model.scores) for model in models]
        self.models: tuple[Model, ...] = (*(base.models if base else ()), *models)
        self.position = {model.name: index for index, model in enumerate(self.models)}
        self._fields: dict[str, tuple[str, ...]] = {}
        self._columns: dict[tuple[str, str], Floats] = {}
        self._decimals: dict[tuple[str, str], int] = {}
        self._headlines: dict[str, Headline] = {}

    def with_entries(self, entries: Sequence[Model]) -> "Board":
        """This board plus a visitor's own models. None of them replaces or passes for a listed one."""
        if not entries:
            return self
        taken = {name.casefold() for name in self.position}
        added = []
        for entry in entries:
            name = entry.name
            while name.casefold() in taken:
                name += " (yours)"
            taken.add(name.casefold())
            added.append(replace(entry, name=name, self_reported=True, verified=False))
        return Board(added, base=self)

    @cached_property
    def benchmarks(self) -> tuple[str, ...]:
        """Those that some model has: the main ones in their usual order, then the rest by name."""
        present = {name for scores in self._own_scores for name in scores}
        present.update(self._base.benchmarks if self._base else ())
        main = [name for name in meta_data.MAIN_FIELDS if name in present]
        return (*main, *sorted(present.difference(main)))

    @cached_property
    def selectable(self) -> tuple[str, ...]:
        """What an average may include, in the order in which it is summed."""
        return tuple(dict.fromkeys([*meta_data.MAIN_FIELDS, *self.benchmarks]))

    @cached_property
    def published_benchmarks(self) -> int:
        return len({name for model in self.models for name in model.scores})

    def fields(self, benchmark: str) -> tuple[str, ...]:
        """Every score field that some model has, the headline and the other `Overall…` ones first."""
        if benchmark not in self._fields:
            found = dict.fromkeys(self._base._fields_if_known(benchmark) if self._base else ())
            for scores in self._own_scores:
                found.update(dict.fromkeys(scores.get(benchmark, ())))
            headline = described(benchmark).headline
            ordered = sorted(found, key=lambda field: (field != headline, not field.startswith("Overall")))
            self._fields[benchmark] = tuple(ordered)
        return self._fields[benchmark]

    def default_fields(self, benchmark: str) -> tuple[str, ...]:
        wanted = (self.headline(benchmark).field, *described(benchmark).also_shown)
        return tuple(f for f in self.fields(benchmark) if f in wanted or f.startswith("Overall"))

    def column(self, benchmark: str, field: str) -> Floats:
        if (benchmark, field) not in self._columns:
            own = np.array([scores.get(benchmark, {}).get(field) for scores in self._own_scores], float)
            if self._base is None:
                listed = np.zeros(0)
            elif field in self._base._fields_if_known(benchmark):
                listed = self._base.column(benchmark, field)
            else:
                listed = np.full(len(self._base.models), np.nan)
            self._columns[benchmark, field] = np.concatenate([listed, own])
        return self._columns[benchmark, field]

    def decimals(self, benchmark: str, field: str) -> int:
        """One as a rule, none for OCRBench's whole points, and two where the feed gives more than one."""
        if (benchmark, field) not in self._decimals:
            values = self.column(benchmark, field)
            tried = (0, 1) if benchmark == "OCRBench" else (1,)
            exact = (n for n in tried if not (np.abs(values - values.round(n)) > 1e-9).any())
            self._decimals[benchmark, field] = next(exact, 2)
        return self._decimals[benchmark, field]

    def having(self, benchmark: str) -> NDArray[np.bool_]:
        own = np.array([benchmark in scores for scores in self._own_scores], bool)
        return np.concatenate([self._base.having(benchmark), own]) if self._base else own

    def headline(self, benchmark: str) -> Headline:
        if benchmark not in self._headlines:
            self._headlines[benchmark] = self._compute_headline(benchmark)
        return self._headlines[benchmark]

    @cached_property
    def params(self) -> Floats:
        return np.array([model.params for model in self.models], float)

    @cached_property
    def size_classes(self) -> Ints:
        """Indexes into MODEL_SIZE."""
        classes = np.searchsorted(_SIZE_BOUNDS, self.params, side="right")
        return np.where(np.isnan(self.params), meta_data.MODEL_SIZE.index("Unknown"), classes)

    @cached_property
    def types(self) -> dict[str, NDArray[np.bool_]]:
        closed = np.array([model.open_source is False for model in self.models], bool)
        return {
            "API": closed,
            "OpenSource": np.array([model.open_source is True for model in self.models], bool),
            "Proprietary": closed & np.array([not model.verified for model in self.models], bool),
        }

    @cached_property
    def facts(self) -> dict[str, NDArray[Any]]:
        """The text columns. None is missing."""
        yes_no = {True: "Yes", False: "No", None: None}
        columns: dict[str, list[str | None]] = {
            "Method": [model.name for model in self.models],
            "Language Model": [model.language_model or None for model in self.models],
            "Vision Model": [model.vision_model or None for model in self.models],
            "OpenSource": [yes_no[model.open_source] for model in self.models],
            "Eval Date": [model.evaluated.isoformat() if model.evaluated else None for model in self.models],
            "Org": [model.org or None for model in self.models],
            "Verified": [yes_no[model.verified] for model in self.models],
        }
        return {title: np.array(values, object) for title, values in columns.items()}

    @cached_property
    def by_name(self) -> Ints:
        return np.argsort(self.facts["Method"])

    @cached_property
    def search_texts(self) -> list[str]:
        return [f"{m.name} {m.org} {m.language_model} {m.vision_model}".casefold() for m in self.models]

    def _fields_if_known(self, benchmark: str) -> tuple[str, ...]:
        """Names from a visitor's entries must stay out of the shared caches, which would grow for ever."""
        return self.fields(benchmark) if benchmark in self.selectable else ()

    def _compute_headline(self, benchmark: str) -> Headline:
        facts = described(benchmark)
        field = facts.headline
        if facts is _UNLISTED:
            # A benchmark that is new to us may have no Overall; its first field then orders it.
            listed = self._base._fields_if_known(benchmark) if self._base else ()
            field = (*listed, *self.fields(benchmark), field)[0]
        raw = self.column(benchmark, field)
        present = np.sort(raw[~np.isnan(raw)])
        higher = len(present) - np.searchsorted(present, raw, side="right")
        scaled = raw / facts.scale
        errors = standard_error(scaled, facts.questions) if facts.questions else None
        if errors is not None and benchmark == "HallusionBench":
            parts = meta_data.HALLUSION_PARTS.items()
            of_parts = np.mean([standard_error(self.column(benchmark, f), n) for f, n in parts], axis=0)
            errors = np.where(np.isnan(of_parts), errors, of_parts)
        ranks = np.where(np.isnan(raw), np.nan, higher + 1.0)
        return Headline(field, facts.scale, raw, scaled, ranks, len(present), errors)


def described(benchmark: str) -> meta_data.Benchmark:
    return meta_data.BENCHMARKS.get(benchmark, _UNLISTED)


def _with_mmbench(scores: Mapping[str, Mapping[str, float]]) -> Mapping[str, Mapping[str, float]]:
    """MMBench_V11 from its two splits. A paper gives only their mean, so a stated one stands otherwise."""
    overall = {part: scores.get(part, {}).get("Overall") for part in meta_data.MMBENCH_V11_PARTS}
    parts = {part: score for part, score in overall.items() if score is not None}
    if len(parts) < len(overall):
        return scores
    return {**scores, _DERIVED: {"Overall": float(f"{sum(parts.values()) / 2:.1f}"), **parts}}
